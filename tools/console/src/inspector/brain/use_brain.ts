import type { GraphRun, InspectBrainResponse } from "@proto/inspect_brain";

import { api } from "../../api/clients";
import { usePoll, type Polled } from "../../api/poll";
import { world } from "../../world/world";
import { layOut, type Layout } from "./layout";

/** A graph that a brain runs, laid out. */
export interface Drawn {
  run: GraphRun;
  layout: Layout;
  /** What the paths of its nodes begin with. */
  prefix: string;
}

export interface Brain {
  report: InspectBrainResponse;
  own?: Drawn;
  interruption?: Drawn;
}

const layouts = new Map<string, Layout>();
let layoutsFingerprint = "";

/** A graph is fetched and laid out once for each version of the content. */
async function drawn(run: GraphRun | undefined, prefix: string): Promise<Drawn | undefined> {
  if (!run?.graph) return undefined;
  if (layoutsFingerprint !== world().fingerprint) layouts.clear();
  layoutsFingerprint = world().fingerprint;
  let layout = layouts.get(run.graph);
  if (!layout) {
    const { graph } = await api.inspect.describeGraph({ graph: run.graph });
    layout = layOut(graph?.nodes ?? []);
    layouts.set(run.graph, layout);
  }
  return { run, layout, prefix };
}

export function useBrain(entityId: bigint, hasOne: boolean): Polled<Brain | undefined> {
  return usePoll(
    async (options) => {
      if (!hasOne) return undefined;
      const report = await api.inspect.inspectBrain({ entityId }, options);
      return {
        report,
        own: await drawn(report.brain, ""),
        interruption: await drawn(report.interruption, "interruption/"),
      };
    },
    [entityId, hasOne],
    hasOne ? 150 : undefined,
  );
}
