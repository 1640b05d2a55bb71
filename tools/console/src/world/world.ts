// What every view knows: the content that runs, the time, and whether the server answers.
import { ConnectError } from "@connectrpc/connect";
import { batch, computed, signal } from "@preact/signals";
import type { DescribeWorldResponse, MapSummary } from "@proto/inspect_world";

import { api } from "../api/clients";
import { refreshAll } from "../api/poll";
import { duration } from "../ui/text";
import { dayOf, minuteMs } from "./calendar";

export type World = DescribeWorldResponse;

/** It changes only when the content does. */
export const described = signal<World>();
/** Why the latest call for it failed. */
export const outage = signal<ConnectError>();
/** The calendar's time, to the minute. */
export const nowMs = signal(0);
export const today = computed(() => dayOf(nowMs.value));

/** For views, which are shown only once the world is known. */
export function world(): World {
  if (!described.value) throw new Error("the world is not known yet");
  return described.value;
}

export function mapNamed(name: string): MapSummary | undefined {
  return world().maps.find((map) => map.name === name);
}

export function placeNames(): string[] {
  return world()
    .maps.flatMap((map) => map.places)
    .sort();
}

export function ticksAsTime(ticks: number | bigint): string {
  return duration((Number(ticks) * 1000) / world().ticksPerSecond);
}

/** Keeps the signals above up to date. Returns what stops it. */
export function followWorld(): () => void {
  const abort = new AbortController();
  let heard = { timeMs: 0, at: 0, rate: 0 };
  let timer: number | undefined;

  function turnClock() {
    const ms = heard.timeMs + (performance.now() - heard.at) * heard.rate;
    const minute = ms - (ms % minuteMs);
    // An answer is a little stale, and must not turn the clock back by the last minute.
    if (!outage.peek() && minute !== nowMs.peek() - minuteMs) nowMs.value = minute;
  }

  function take(answer: World) {
    if (answer.timeMs > 0n) {
      const rate = answer.calendar?.rate ?? 0;
      heard = { timeMs: Number(answer.timeMs), at: performance.now(), rate };
    }
    const before = described.peek();
    const changed = before?.fingerprint !== answer.fingerprint || before.dev !== answer.dev;
    if (changed) described.value = answer;
    if (before && (changed || outage.peek())) refreshAll();
    outage.value = undefined;
    turnClock();
  }

  async function ask() {
    try {
      const answer = await api.inspect.describeWorld({}, { signal: abort.signal, timeoutMs: 8000 });
      batch(() => take(answer));
    } catch (reason) {
      if (!abort.signal.aborted) outage.value = ConnectError.from(reason);
    }
    if (!abort.signal.aborted) timer = window.setTimeout(() => void ask(), 1500);
  }

  void ask();
  const clock = setInterval(turnClock, 250);
  return () => {
    abort.abort();
    clearTimeout(timer);
    clearInterval(clock);
  };
}
