import { setTimeout as pause } from "node:timers/promises";

/** Only a failing test waits this long. */
export const patienceMs = 60_000;

type Falsy = false | undefined | null | "" | 0;

/** Looks until `look` gives something, and returns that. While it throws, it has not. */
export async function eventually<T>(
  what: string,
  look: () => T | Falsy | Promise<T | Falsy>,
  withinMs = patienceMs,
): Promise<T> {
  const deadline = Date.now() + withinMs;
  let cause: unknown;
  while (Date.now() < deadline) {
    try {
      const found = await look();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    await pause(100);
  }
  throw new Error(`gave up waiting for ${what}`, { cause });
}
