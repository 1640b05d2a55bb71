import { Code, ConnectError } from "@connectrpc/connect";

import { capitalised } from "../ui/text";

/** Whether the server could not be reached, as opposed to having answered with a refusal. */
export function isOutage(error: ConnectError): boolean {
  return error.code === Code.Unavailable || error.cause instanceof TypeError;
}

/** Whether asking again, unchanged, may succeed. */
export function isPassing(error: ConnectError): boolean {
  const passing = [Code.DeadlineExceeded, Code.ResourceExhausted, Code.Aborted];
  return isOutage(error) || passing.includes(error.code);
}

export function sentenceOf(reason: unknown): string {
  const error = ConnectError.from(reason);
  if (error.cause instanceof TypeError) return "The server cannot be reached.";
  const text = error.rawMessage || Code[error.code];
  const beginsWithFile = /^\S+\.\w/.test(text);
  return beginsWithFile ? text : capitalised(text);
}

/** Doubles from a quarter of a second to two, and is spread so that tabs do not return as one. */
export function retryDelayMs(failures: number): number {
  return Math.min(250 * 2 ** failures, 2000) * (0.75 + Math.random() / 4);
}
