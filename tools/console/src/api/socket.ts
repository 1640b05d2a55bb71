// A streaming call over a WebSocket. Browsers allow a host only six HTTP connections, over all tabs,
// and WebSockets do not count toward those.
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import type { DescMessage, DescMethod, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";

export type Method<I extends DescMessage, O extends DescMessage> = DescMethod & {
  input: I;
  output: O;
};

export interface Listener<Response> {
  message(response: Response): void;
  /** With no error, the call ended as OK. */
  end(error?: ConnectError): void;
}

export interface Call<Request> {
  send(request: Request): void;
  /** Closes this side, and leaves the server to end the call. */
  finish(): void;
  /** The listener hears nothing more. */
  cancel(): void;
}

const normalClosure = 1000;
const firstStatusCode = 4000;

function errorOf({ code, reason }: CloseEvent): ConnectError | undefined {
  if (code === normalClosure) return undefined;
  const status = code - firstStatusCode;
  return status in Code
    ? new ConnectError(reason, status)
    : new ConnectError("the connection was lost", Code.Unavailable);
}

export function openCall<I extends DescMessage, O extends DescMessage>(
  method: Method<I, O>,
  token: string,
  listener: Listener<MessageShape<O>>,
): Call<MessageInitShape<I>> {
  const address = new URL(`${method.parent.typeName}/${method.name}`, location.href);
  address.protocol = address.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";

  const early: (string | Uint8Array)[] = [JSON.stringify(token === "" ? {} : { token })];
  const write = (frame: string | Uint8Array) => {
    if (socket.readyState === WebSocket.CONNECTING) early.push(frame);
    else if (socket.readyState === WebSocket.OPEN) socket.send(frame);
  };
  socket.onopen = () => early.splice(0).forEach(write);
  socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
    listener.message(fromBinary(method.output, new Uint8Array(data)));
  socket.onclose = (event) => listener.end(errorOf(event));

  return {
    send: (request) => write(toBinary(method.input, create(method.input, request))),
    finish: () => write("end"),
    cancel() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
