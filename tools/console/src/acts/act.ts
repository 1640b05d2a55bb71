import type { DescMessage, DescMethodUnary, MessageShape } from "@bufbuild/protobuf";

import { transport } from "../api/clients";
import { sentenceOf } from "../api/errors";
import { refreshAll } from "../api/poll";
import { toast } from "../ui/toasts";
import { requestFrom, type Texts } from "./request";

/** An RPC that changes something, as the console offers it. Its form comes from its request. */
export interface Act {
  title: string;
  about: string;
  danger?: boolean;
  request: DescMessage;
  /** A hint under a field. */
  help?: Texts;
  /** What a fresh form holds. */
  defaults?: () => Texts;
  /** Resolves to a sentence about what came of it. */
  run(texts: Texts): Promise<string>;
}

/** Orders such as moving a sector wait for fights to end. */
const patienceMs = 120_000;

export function act<I extends DescMessage, O extends DescMessage>(
  method: DescMethodUnary<I, O>,
  words: Omit<Act, "request" | "run"> & { done?: (response: MessageShape<O>) => string },
): Act {
  return {
    ...words,
    request: method.input,
    async run(texts) {
      const request = requestFrom(method.input, texts);
      const { message } = await transport.unary(method, undefined, patienceMs, undefined, request);
      refreshAll();
      return words.done?.(message) ?? `Done: ${words.title.toLowerCase()}.`;
    },
  };
}

/** For a call with no form, whose success shows by itself. */
export async function quietly(call: Promise<unknown>): Promise<void> {
  try {
    await call;
  } catch (reason) {
    toast(sentenceOf(reason), "bad");
  }
  refreshAll();
}
