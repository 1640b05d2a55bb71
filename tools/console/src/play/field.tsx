// The world around the character.
import { useEffect, useState } from "preact/hooks";

import { usePoll } from "../api/poll";
import type { Painter } from "../stage/brush";
import { centreOf, rectOf } from "../stage/geometry";
import { loadGround } from "../stage/ground";
import { figures } from "../stage/painters/figures";
import { places, portals, terrain } from "../stage/painters/terrain";
import type { Hit, Stage } from "../stage/stage";
import { StageView } from "../stage/stage_view";
import { interact, pass } from "./deeds";
import type { Playing } from "./game";
import type { Picture } from "./picture";

function ownPath(picture: Picture): Painter {
  return {
    paint(brush, sheet) {
      const path = picture.own.peek()?.path ?? [];
      const figure = sheet.find(picture.welcome.peek().characterId);
      const end = path.at(-1);
      if (!figure || !end) return;
      brush.draw({ stroke: "#5cd0ff70", dash: [3, 5], width: 1.5 }, () =>
        brush.line([...path].reverse().concat({ ...end, x: figure.x, z: figure.z })),
      );
      brush.draw({ stroke: "#5cd0ff", width: 1.5 }, () => brush.circle(end, 5));
    },
  };
}

function click(playing: Playing, hit: Hit) {
  const { game, picture } = playing;
  const entity = picture.find(hit.figure?.id ?? 0n);
  // The ground comes from the admin API, which knows a portal by another name.
  const middle = hit.portal && centreOf(rectOf(hit.portal.region));
  const portal = picture.map.peek()?.portals.find(({ region }) => {
    const { x, z } = centreOf(rectOf(region));
    return x === middle?.x && z === middle.z;
  });
  if (entity) interact(playing, entity);
  else if (portal) pass(playing, portal);
  else {
    const goal = { ...hit.point, y: picture.own.peek()?.position?.y };
    game.move({ case: "moveTo", value: { goal } });
  }
}

export function Field({ game, picture }: Playing) {
  const [stage, setStage] = useState<Stage>();
  const scene = picture.scene.value;
  const targetId = game.targetId.value;
  const viewM = picture.map.value?.viewM;
  const { data: ground } = usePoll(async () => scene && loadGround(scene.name), [scene]);

  useEffect(() => {
    if (!stage || !scene) return;
    scene.ground = ground;
    stage.followedId = picture.welcome.peek().characterId;
    stage.onClick = (hit) => hit && click({ game, picture }, hit);
    stage.show([scene], [terrain, places, portals, ownPath(picture), figures]);
  }, [stage, scene, ground, game, picture]);

  useEffect(() => {
    if (!stage || !viewM) return;
    const { camera } = stage;
    camera.lookAt(centreOf(camera.visible), Math.max(camera.width, camera.height) / (1.3 * viewM));
  }, [stage, viewM]);

  useEffect(() => {
    if (stage) stage.selectedId = targetId;
  }, [stage, targetId]);

  return <StageView label="The world. Click to move." pans={false} onStage={setStage} />;
}
