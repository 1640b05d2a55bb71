// What stands beside the graph.
import type { DebugState } from "@proto/debug_service";
import { NodeStatus } from "@proto/inspect_brain";
import { X } from "lucide-preact";

import { quietly } from "../../acts/act";
import { mayAct } from "../../api/access";
import { api } from "../../api/clients";
import { setParams } from "../../app/route";
import { IconButton } from "../../ui/controls";
import { Badge, Panel } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { counted, wordOf } from "../../ui/text";
import { Values } from "../panels/record";
import type { Brain } from "./use_brain";

const mostLogged = 60;

/** The end of a path says the most, so it is the start that is cut off. */
function NodeLink({ path }: { path: string }) {
  return (
    <button
      type="button"
      class="node-link grow clipped"
      title={path}
      onClick={() => setParams({ node: path })}
    >
      <bdi>{path}</bdi>
    </button>
  );
}

export function Plans({ brain: { own, interruption } }: { brain: Brain }) {
  const graphs = [own, interruption].flatMap((drawn) => drawn ?? []);
  if (!graphs.some(({ layout }) => layout.boxes.some(({ family }) => family === "plan")))
    return null;
  const plans = graphs.flatMap(({ run }) => run.plans);
  return (
    <Panel title="Plan">
      {plans.length === 0 && <Empty>It is following none just now.</Empty>}
      {plans.map(({ path, tasks, done }) => (
        <ol key={path} class="plan-steps" title={path}>
          {tasks.map((task, at) => (
            <li
              key={at}
              class={at < done ? "done" : undefined}
              aria-current={at === done ? "step" : undefined}
            >
              {task}
            </li>
          ))}
        </ol>
      ))}
    </Panel>
  );
}

export function Blackboard({ brain: { report } }: { brain: Brain }) {
  const own = [...(report.brain?.blackboard ?? []), ...(report.interruption?.blackboard ?? [])];
  return (
    <Panel title="Blackboard">
      {own.length === 0 && <Empty>It has no variables of its own.</Empty>}
      <Values of={own} />
      {report.shared.length > 0 && <h3>Shared</h3>}
      <Values of={report.shared} />
    </Panel>
  );
}

export function BrainLog({ brain: { report } }: { brain: Brain }) {
  return (
    <Panel title="Log">
      {report.log.length === 0 && <Empty>It fills as the graph runs.</Empty>}
      <ol class="brain-log">
        {report.log
          .slice(-mostLogged)
          .reverse()
          .map(({ tick, path, status }, at) => (
            <li key={at} data-status={wordOf(NodeStatus, status)}>
              <small>{tick.toString()}</small>
              <span class="toned">
                {status === NodeStatus.RUNNING ? "entered" : wordOf(NodeStatus, status)}
              </span>
              <NodeLink path={path} />
            </li>
          ))}
      </ol>
    </Panel>
  );
}

export function Breakpoints({ entityId, debugging }: { entityId: bigint; debugging?: DebugState }) {
  if (!debugging?.breakpoints.length) return null;
  const { sector, breakpoints, hold } = debugging;
  return (
    <Panel title="Breakpoints">
      {breakpoints.map((point) => (
        <div key={`${point.entityId.toString()} ${point.node}`} class="row">
          {point.entityId === entityId ? (
            <NodeLink path={point.node} />
          ) : (
            <small class="grow clipped">Another's: {point.node}</small>
          )}
          <Badge tone={hold?.hit?.node === point.node ? "warn" : "plain"}>
            {counted(point.hits, "hit")}
          </Badge>
          {mayAct.value && (
            <IconButton
              icon={X}
              label="Remove the breakpoint"
              onClick={() =>
                quietly(
                  api.debug.clearBreakpoints({
                    sector,
                    entityId: point.entityId,
                    node: point.node,
                  }),
                )
              }
            />
          )}
        </div>
      ))}
    </Panel>
  );
}
