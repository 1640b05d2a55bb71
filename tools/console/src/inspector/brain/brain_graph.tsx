import type { DebugState } from "@proto/debug_service";
import { NodeStatus } from "@proto/inspect_brain";
import type { EntitySummary } from "@proto/inspect_entity";
import { CircleDot, Sunrise, X } from "lucide-preact";
import { useState } from "preact/hooks";

import { quietly } from "../../acts/act";
import { mayAct } from "../../api/access";
import { api } from "../../api/clients";
import { param, setParams } from "../../app/route";
import { Button, IconButton } from "../../ui/controls";
import { Facts } from "../../ui/layout";
import { capitalised, wordOf } from "../../ui/text";
import { isDead, isNear } from "../../world/entities";
import { mapNamed, ticksAsTime } from "../../world/world";
import { Values } from "../panels/record";
import { Diagram } from "./diagram";
import type { Brain, Drawn } from "./use_brain";

function NodeCard(props: {
  drawn: Drawn;
  path: string;
  tick: bigint;
  entity: EntitySummary;
  breaks: boolean;
}) {
  const { drawn, path, tick, entity, breaks } = props;
  const node = drawn.layout.boxes.find((box) => drawn.prefix + box.node.path === path)?.node;
  if (!node) return null;
  const run = drawn.run.nodes.find(({ id }) => id === node.id);
  const point = { sector: entity.sector, entityId: entity.id, node: path };
  return (
    <section class="float south west node-card" aria-label="Node">
      <div class="row top-aligned">
        <code class="grow">{path}</code>
        <IconButton icon={X} label="Close" onClick={() => setParams({ node: undefined })} />
      </div>
      <Facts
        of={[
          ["Kind", node.kind],
          ["Written at", `${node.file}:${node.line}`],
          ["Last status", run?.status ? wordOf(NodeStatus, run.status) : "none yet"],
          ["Its condition", run?.tested.case && String(run.tested.value)],
          ["Last looked at", run && `${ticksAsTime(tick - run.tick)} ago`],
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
    </section>
  );
}

function Idle({ note, entity }: { note: string; entity: EntitySummary }) {
  const { map, position } = entity;
  const radiusM = (mapNamed(map)?.cellM ?? 0) / 2;
  return (
    <div class="float north middle notice" role="status">
      {capitalised(note)}
      {mayAct.value && !isNear(entity) && !isDead(entity) && (
        <Button
          small
          tone="primary"
          icon={Sunrise}
          title="For ten minutes"
          onClick={() => quietly(api.admin.pinCells({ map, position, radiusM }))}
        >
          Wake its cell
        </Button>
      )}
    </div>
  );
}

export function BrainGraph(props: {
  brain: Brain | undefined;
  entity: EntitySummary;
  debugging?: DebugState;
}) {
  const { brain, entity, debugging } = props;
  const [showsOwn, setShowsOwn] = useState(false);
  const drawn = showsOwn ? brain?.own : (brain?.interruption ?? brain?.own);
  if (!brain || !drawn) return null;
  const { note, tick } = brain.report;
  const breakpoints = (debugging?.breakpoints ?? [])
    .filter(({ entityId }) => entityId === entity.id)
    .map(({ node }) => node);
  const path = param("node");
  return (
    <div class={`scene brain ${note === "" ? "" : "idle"}`}>
      <Diagram
        key={drawn.prefix + drawn.run.graph}
        drawn={drawn}
        chosen={path}
        breakpoints={breakpoints}
        onChoose={(node) => setParams({ node })}
      />
      <div class="graph-name row">
        <small>Graph</small> <strong>{drawn.run.graph}</strong>
        {brain.interruption && (
          <Button small onClick={() => setShowsOwn(!showsOwn)}>
            {showsOwn ? "Interrupted: show by what" : "An interruption: show its own"}
          </Button>
        )}
      </div>
      {note !== "" && <Idle note={note} entity={entity} />}
      <NodeCard
        drawn={drawn}
        path={path}
        tick={tick}
        entity={entity}
        breaks={breakpoints.includes(path)}
      />
    </div>
  );
}
