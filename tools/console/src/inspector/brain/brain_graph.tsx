import type { DebugState } from "@proto/debug_service";
import type { EntitySummary } from "@proto/inspect_entity";
import { Sunrise } from "lucide-preact";
import { useState } from "preact/hooks";

import { quietly } from "../../acts/act";
import { mayAct } from "../../api/access";
import { api } from "../../api/clients";
import { param, setParams } from "../../app/route";
import { Button } from "../../ui/controls";
import { capitalised } from "../../ui/text";
import { isDead, isNear } from "../../world/entities";
import { mapNamed } from "../../world/world";
import { Diagram } from "./diagram";
import type { Brain } from "./use_brain";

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
  const { note } = brain.report;
  const breakpoints = (debugging?.breakpoints ?? [])
    .filter(({ entityId }) => entityId === entity.id)
    .map(({ node }) => node);
  const path = param("node");
  return (
    <div class="scene brain">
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
    </div>
  );
}
