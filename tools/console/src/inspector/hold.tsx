// Pausing and stepping a sector.
import type { DebugState } from "@proto/debug_service";
import { FastForward, Pause, Play, StepForward } from "lucide-preact";

import { quietly } from "../acts/act";
import { mayAct } from "../api/access";
import { api } from "../api/clients";
import { usePoll } from "../api/poll";
import { Button } from "../ui/controls";
import { Badge } from "../ui/layout";
import { duration } from "../ui/text";
import { world } from "../world/world";

export function useDebugState(sector: string): DebugState | undefined {
  return usePoll((options) => api.debug.getDebugState({ sector }, options), [sector], 600).data
    ?.state;
}

export function HoldButtons({ state }: { state: DebugState | undefined }) {
  if (!state || (!state.hold && !mayAct.value)) return null;
  const { sector, hold, tick } = state;
  const step = (ticks: number) => () => quietly(api.debug.stepSector({ sector, ticks }));
  return (
    <div class="float row" role="group" aria-label="Debugger">
      {hold && (
        <Badge
          tone="warn"
          title={`${hold.reason}. It goes on by itself in ${duration(hold.leftMs)}.`}
        >
          {hold.hit ? "At a breakpoint" : "Paused"}, tick {tick.toString()}
        </Badge>
      )}
      {mayAct.value && hold && (
        <>
          <Button small icon={StepForward} title="Run one tick" onClick={step(1)}>
            Step
          </Button>
          <Button
            small
            icon={FastForward}
            title="Run a second's ticks"
            onClick={step(world().ticksPerSecond)}
          >
            1 s
          </Button>
        </>
      )}
      {mayAct.value && (
        <Button
          key="toggle"
          small
          tone={hold && "primary"}
          icon={hold ? Play : Pause}
          title={hold ? undefined : "Holds the whole sector still, for its players too"}
          onClick={() =>
            quietly(hold ? api.debug.resumeSector({ sector }) : api.debug.pauseSector({ sector }))
          }
        >
          {hold ? "Resume" : "Pause"}
        </Button>
      )}
    </div>
  );
}

export function HoldControls({ sector }: { sector: string }) {
  return <HoldButtons state={useDebugState(sector)} />;
}
