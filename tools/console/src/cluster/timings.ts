// The server keeps no history of its timings, so the console keeps what it has seen.
import type { InspectSectorResponse } from "@proto/inspect_world";

import { api } from "../api/clients";
import { usePoll } from "../api/poll";

export interface Sample {
  /** By the wall clock, in seconds. */
  at: number;
  /** One that did not answer is missing. */
  sectors: Map<string, InspectSectorResponse>;
}

const keptSeconds = 180;
let samples: Sample[] = [];

export function meanTickMs({ phases }: InspectSectorResponse): number {
  return phases.reduce((sum, { meanUs }) => sum + meanUs, 0) / 1000;
}

export function commitLagMs({ commitLagUs }: InspectSectorResponse): number {
  return Number(commitLagUs) / 1000;
}

/** Asks those sectors once a second. Oldest first. */
export function useSamples(names: string[]): Sample[] {
  const key = names.join("\n");
  const { data } = usePoll(
    async (options) => {
      const asked = key.split("\n").map((sector) => api.inspect.inspectSector({ sector }, options));
      const answers = (await Promise.allSettled(asked)).flatMap((each) =>
        each.status === "fulfilled" ? [{ ...each.value, cells: [] }] : [],
      );
      const at = Date.now() / 1000;
      if (options.signal?.aborted) return samples;
      samples = [
        ...samples.filter((old) => old.at > at - keptSeconds),
        { at, sectors: new Map(answers.map((each) => [each.sector, each])) },
      ];
      return samples;
    },
    [key],
    1000,
  );
  return data ?? [];
}
