import { useEffect, useState } from "preact/hooks";

import { go } from "../../app/route";
import { placesOverlay } from "../../map/overlays/ground";
import { pointQuery } from "../../map/overlays/tactics";
import { useAtlas } from "../../map/use_atlas";
import { moved } from "../../stage/geometry";
import type { Stage } from "../../stage/stage";
import { StageView } from "../../stage/stage_view";
import { mapNamed } from "../../world/world";
import type { Subject } from "../subject";

/** A small map that follows the entity. */
export function Surroundings({ entity }: Subject) {
  const { id, sector, map, position } = entity;
  const [stage, setStage] = useState<Stage>();
  const { sheets } = useAtlas(stage, sector, [placesOverlay, pointQuery], id);

  useEffect(() => {
    if (!stage) return;
    stage.followedId = id;
    stage.onClick = (hit) => hit?.figure && go("inspector", { id: hit.figure.id });
    stage.camera.lookAt({ x: 0, z: 0 }, stage.camera.width / (0.55 * (mapNamed(map)?.viewM ?? 40)));
  }, [stage, id, map]);

  // The stage can follow only whom it shows, and it shows only the maps that it looks at.
  useEffect(() => {
    const sheet = sheets.find(({ name }) => name === map);
    if (sheet && position && !sheet.find(id)) stage?.camera.lookAt(moved(position, sheet.offset));
  }, [stage, sheets, id, map, position]);

  return (
    <div class="scene surroundings">
      <StageView label="Its surroundings" pans={false} onStage={setStage} />
    </div>
  );
}
