// The boxes that float over the map.
import type { ReadonlySignal } from "@preact/signals";
import { EntityType } from "@proto/entity";
import { Moon, Sunrise } from "lucide-preact";
import { useRef } from "preact/hooks";

import { quietly } from "../acts/act";
import { mayAct } from "../api/access";
import { api } from "../api/clients";
import { isOutage, sentenceOf } from "../api/errors";
import { centreOf } from "../stage/geometry";
import { typeColours } from "../stage/painters/figures";
import type { Stage } from "../stage/stage";
import { Button } from "../ui/controls";
import { counted, number, wordOf } from "../ui/text";
import type { Census } from "./atlas_feed";

interface Props {
  census: ReadonlySignal<Census | undefined>;
}

function statusOf({
  error,
  absent,
  loading,
  truncated,
  unwatchedMaps,
}: Census): string | undefined {
  if (error) return isOutage(error) ? undefined : sentenceOf(error);
  if (absent) return "This sector is not running just now.";
  if (truncated) return "There are too many here to show at once. Zoom in to see them all.";
  if (unwatchedMaps > 0) return `Zoom in to see the ${counted(unwatchedMaps, "other map")}.`;
  return loading ? "Loading…" : undefined;
}

export function Status({ census }: Props) {
  const text = census.value && statusOf(census.value);
  if (text === undefined) return null;
  return (
    <div class="float middle notice map-status" role="status">
      {text}
    </div>
  );
}

export function Legend({ census }: Props) {
  const { near = 0, far = 0 } = census.value ?? {};
  const types = [EntityType.PLAYER, EntityType.PERSON, EntityType.MONSTER, EntityType.CONTAINER];
  return (
    <div class="float south west legend" role="group" aria-label="Legend">
      {types.map((type) => (
        <span key={type}>
          <i class="swatch" style={{ background: typeColours[type] }} />
          {wordOf(EntityType, type)}
        </span>
      ))}
      <span title="They have bodies, which think and move in every tick">
        <i class="swatch near" />
        {number(near)} near
      </span>
      <span title="They have only records, and their positions are derived from the calendar">
        <i class="swatch far" />
        {number(far)} far
      </span>
    </div>
  );
}

export function WakeControls({ stage, census }: Props & { stage: Stage }) {
  const waking = useRef<Promise<unknown>>(Promise.resolve());
  if (!mayAct.value) return <span />;
  const pinnedMaps = census.value?.pinnedMaps ?? [];
  function wake() {
    const pins = stage.sheets.flatMap((sheet) => {
      const part = sheet.watched && stage.visiblePart(sheet);
      if (!part) return [];
      const radiusM = Math.max(part.width, part.depth) / 2;
      return api.admin.pinCells({ map: sheet.name, position: centreOf(part), radiusM });
    });
    waking.current = Promise.allSettled(pins);
    return quietly(Promise.all(pins));
  }
  // Every map, since the census may not show the latest pins yet.
  async function free() {
    await waking.current;
    await quietly(Promise.all(stage.sheets.map(({ name }) => api.admin.freeCells({ map: name }))));
  }
  return (
    <div class="float row">
      <Button
        small
        icon={Sunrise}
        title="Watching wakes nothing. This gives bodies to all in view, for ten minutes."
        onClick={wake}
      >
        Wake what is in view
      </Button>
      {pinnedMaps.length > 0 && (
        <Button small icon={Moon} onClick={free}>
          Let it sleep
        </Button>
      )}
    </div>
  );
}
