import { ConnectError, type CallOptions } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";

import { isPassing, retryDelayMs } from "./errors";

/** After a passing failure it has both: the last answer, and why there is no newer one. */
export interface Polled<T> {
  data?: T;
  error?: ConnectError;
}

const revision = signal(0);

/** Has every poll ask again at once, as after an act or a reload. */
export function refreshAll(): void {
  revision.value++;
}

const patienceMs = 15_000;

/**
 * Asks now, and again `everyMs` after each answer; with no `everyMs`, until it has an answer. Calls
 * never overlap, and a hidden tab makes none. A change of `inputs` forgets the last answer.
 */
export function usePoll<T>(
  ask: (options: CallOptions) => Promise<T>,
  inputs: unknown[],
  everyMs?: number,
): Polled<T> {
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the caller's inputs are checked instead
  const question = useMemo(() => ({ ask }), inputs);
  const [answer, setAnswer] = useState<Polled<T> & { question?: object }>({});
  const wanted = revision.value;

  useEffect(() => {
    const abort = new AbortController();
    let timer: number | undefined;
    let failures = 0;

    async function turn() {
      if (document.hidden) {
        const once = { once: true, signal: abort.signal };
        document.addEventListener("visibilitychange", () => void turn(), once);
        return;
      }
      let waitMs = everyMs;
      try {
        const data = await question.ask({ signal: abort.signal, timeoutMs: patienceMs });
        if (abort.signal.aborted) return;
        failures = 0;
        setAnswer({ question, data });
      } catch (reason) {
        if (abort.signal.aborted) return;
        const error = ConnectError.from(reason);
        const keeps = isPassing(error);
        setAnswer((last) => ({
          ...(keeps && last.question === question && last),
          question,
          error,
        }));
        if (keeps) waitMs = retryDelayMs(failures++);
      }
      if (waitMs !== undefined) timer = window.setTimeout(() => void turn(), waitMs);
    }

    void turn();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [question, everyMs, wanted]);

  return answer.question === question ? answer : {};
}
