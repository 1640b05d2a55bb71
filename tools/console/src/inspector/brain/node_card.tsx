import type { DebugState } from "@proto/debug_service";
import { NodeStatus } from "@proto/inspect_brain";
import type { EntitySummary } from "@proto/inspect_entity";
import { CircleDot, X } from "lucide-preact";

import { quietly } from "../../acts/act";
import { mayAct } from "../../api/access";
import { api } from "../../api/clients";
import { param, setParams } from "../../app/route";
import { Button, IconButton } from "../../ui/controls";
import { Facts, Panel } from "../../ui/layout";
import { wordOf } from "../../ui/text";
import { ticksAsTime } from "../../world/world";
import { Values } from "../panels/record";
import type { Brain } from "./use_brain";

/** All about the node that the URL names. */
export function NodeCard(props: { brain: Brain; entity: EntitySummary; debugging?: DebugState }) {
  const { brain, entity, debugging } = props;
  const path = param("node");
  const drawn =
    brain.interruption && path.startsWith(brain.interruption.prefix)
      ? brain.interruption
      : brain.own;
  const node = drawn?.layout.boxes.find((box) => drawn.prefix + box.node.path === path)?.node;
  if (!drawn || !node) return null;
  const run = drawn.run.nodes.find(({ id }) => id === node.id);
  const point = { sector: entity.sector, entityId: entity.id, node: path };
  const breaks =
    debugging?.breakpoints.some((each) => each.entityId === entity.id && each.node === path) ??
    false;
  return (
    <Panel
      title="Node"
      class="node-card"
      tools={<IconButton icon={X} label="Close" onClick={() => setParams({ node: undefined })} />}
    >
      <code>{path}</code>
      <Facts
        of={[
          ["Kind", node.kind],
          ["Source", `${node.file}:${node.line}`],
          ["Last status", run?.status ? wordOf(NodeStatus, run.status) : "none yet"],
          ["Its condition", run?.tested.case && String(run.tested.value)],
          ["Last looked at", run && `${ticksAsTime(brain.report.tick - run.tick)} ago`],
        ]}
      />
      <Values of={node.settings.map((setting) => ({ ...setting, name: setting.name || "with" }))} />
      {mayAct.value && (
        <Button
          small
          icon={CircleDot}
          pressed={breaks}
          onClick={() =>
            quietly(breaks ? api.debug.clearBreakpoints(point) : api.debug.setBreakpoint(point))
          }
        >
          Break when entered
        </Button>
      )}
    </Panel>
  );
}
