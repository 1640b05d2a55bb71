import type { DaySpan } from "@proto/society_days";

export interface Level {
  fromMs: number;
  toMs: number;
  count: number;
}

/** How many are present over time, as stretches with somebody there. Travellers count once they arrive. */
export function occupancy(spans: Pick<DaySpan, "arrivesMs" | "toMs">[]): Level[] {
  const changes = new Map<number, number>();
  const change = (ms: bigint, by: number) =>
    changes.set(Number(ms), (changes.get(Number(ms)) ?? 0) + by);
  for (const { arrivesMs, toMs } of spans) {
    change(arrivesMs, 1);
    change(toMs, -1);
  }
  const steps = [...changes].filter(([, by]) => by !== 0).sort(([a], [b]) => a - b);
  let count = 0;
  return steps.flatMap(([fromMs, by], at) => {
    count += by;
    return count > 0 ? { fromMs, toMs: steps[at + 1]?.[0] ?? fromMs, count } : [];
  });
}
