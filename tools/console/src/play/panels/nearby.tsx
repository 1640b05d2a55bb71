// All that a click on the field can reach, as lists that the keyboard can reach too.
import type { Entity } from "@proto/entity";
import { PortalType } from "@proto/update";
import { DoorOpen, Milestone } from "lucide-preact";

import { typeColours } from "../../stage/painters/figures";
import { Button } from "../../ui/controls";
import { Panel } from "../../ui/layout";
import { Empty } from "../../ui/states";
import { spaced } from "../../ui/text";
import { shownName } from "../../world/entities";
import { nearestFirst, pass } from "../deeds";
import type { Playing } from "../game";
import { describe } from "./target";

const mostListed = 60;

export function Nearby({ game, picture }: Playing) {
  const around = nearestFirst(picture.watched()).slice(0, mostListed);
  const aside = (entity: Entity) => {
    const description = describe(picture, entity);
    return description === shownName(entity) ? "" : description;
  };
  return (
    <Panel
      title="Nearby"
      tools={
        <small>
          <kbd>Q</kbd> next, <kbd>E</kbd> use
        </small>
      }
    >
      <ul class="nearby">
        {around.length === 0 && <Empty>Nobody is in sight.</Empty>}
        {around.map(({ entity, distanceM }) => (
          <li key={entity.id}>
            <button
              type="button"
              aria-pressed={entity.id === game.targetId.value}
              onClick={() => (game.targetId.value = entity.id)}
            >
              <i class="swatch" style={{ background: typeColours[entity.type] }} />
              <span class="grow clipped">
                <bdi>{shownName(entity)}</bdi> <small>{aside(entity)}</small>
              </span>
              <small>{distanceM.toFixed(0)} m</small>
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function WaysOut(playing: Playing) {
  const portals = playing.picture.map.value?.portals ?? [];
  if (portals.length === 0) return null;
  return (
    <Panel title="Ways out">
      <div class="row">
        {portals.map((portal) => (
          <Button
            key={portal.id}
            small
            icon={portal.type === PortalType.GATE ? Milestone : DoorOpen}
            title={portal.label}
            onClick={() => pass(playing, portal)}
          >
            To {spaced(portal.toMap)}
          </Button>
        ))}
      </div>
    </Panel>
  );
}
