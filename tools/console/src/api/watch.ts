import type { DescMessage, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";

import { denial, token } from "./access";
import { isPassing, retryDelayMs } from "./errors";
import { openCall, type Call, type Method } from "./socket";

export interface Watcher<Response> {
  /** `first` marks the first message of each connection. */
  message(response: Response, first: boolean): void;
  trouble(error: ConnectError): void;
}

/** Follows an admin stream, and opens it again whenever it breaks. Returns what stops it. */
export function watch<I extends DescMessage, O extends DescMessage>(
  method: Method<I, O>,
  request: MessageInitShape<I>,
  watcher: Watcher<MessageShape<O>>,
): () => void {
  let call: Call<MessageInitShape<I>>;
  let timer: number | undefined;
  let failures = 0;

  function open() {
    let first = true;
    call = openCall(method, token.peek(), {
      message(response) {
        watcher.message(response, first);
        first = false;
        failures = 0;
      },
      end(error = new ConnectError("the stream ended", Code.Unavailable)) {
        if (error.code === Code.Unauthenticated) denial.value = error.rawMessage;
        watcher.trouble(error);
        if (isPassing(error)) timer = window.setTimeout(open, retryDelayMs(failures++));
      },
    });
    call.send(request);
  }

  open();
  return () => {
    clearTimeout(timer);
    call.cancel();
  };
}
