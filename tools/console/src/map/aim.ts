// Where the map's camera looks, which the URL decides and then remembers.
import { useEffect } from "preact/hooks";

import { api } from "../api/clients";
import { idParam, param, route, setParams } from "../app/route";
import { around, centreOf, grown, moved, rectOf, type Point, type Rect } from "../stage/geometry";
import { loadGround } from "../stage/ground";
import type { Sheet } from "../stage/sheet";
import type { Stage } from "../stage/stage";
import { mapNamed } from "../world/world";

/** It leaves room for the boxes that float along the top and the bottom. */
function fit({ camera }: Stage, rect: Rect) {
  const scale = Math.min(40, (camera.width - 40) / rect.width, (camera.height - 140) / rect.depth);
  if (scale > 0) camera.lookAt(moved(centreOf(rect), { x: 0, z: -10 / scale }), scale);
}

export function fitAll(stage: Stage, sheets: Sheet[]): void {
  fit(stage, around(sheets.map(({ onStage }) => onStage)));
}

/** At about the scale at which a player sees. */
function closeIn({ camera }: Stage, sheet: Sheet, point: Point): void {
  const viewM = mapNamed(sheet.name)?.viewM ?? 40;
  camera.lookAt(moved({ x: point.x, z: point.z }, sheet.offset), camera.width / (1.2 * viewM));
}

async function aim(stage: Stage, sheets: Sheet[], isWanted: () => boolean) {
  const [x, z, scale] = param("at").split("_").map(parseFloat);
  if (x !== undefined && z !== undefined && scale && Number.isFinite(x + z + scale) && scale > 0) {
    stage.camera.lookAt({ x, z }, scale);
    return;
  }
  const sheet = sheets.find(({ name }) => name === param("map"));
  if (!sheet) {
    fitAll(stage, sheets);
    return;
  }
  fit(stage, sheet.onStage);
  const [entityId, placeName] = [idParam("id"), param("place")];
  if (entityId !== 0n) {
    const { entity } = await api.inspect.inspectEntity({ entityId });
    if (isWanted() && entity?.position && entity.map === sheet.name)
      closeIn(stage, sheet, entity.position);
  } else if (placeName !== "") {
    const place = (await loadGround(sheet.name)).map.places.find(({ name }) => name === placeName);
    const region = moved(rectOf(place?.region), sheet.offset);
    if (isWanted() && place) stage.camera.fit(grown(region, Math.max(10, region.width)), 0, 40);
  }
}

export function useAim(stage: Stage | undefined, sheets: Sheet[]): void {
  const { visit } = route.value;
  useEffect(() => {
    if (!stage) return undefined;
    let wanted = true;
    // The panel beside the map says why an entity or a place cannot be found.
    aim(stage, sheets, () => wanted).catch(() => undefined);

    const placing = () => {
      const { x, z } = centreOf(stage.camera.visible);
      return [x.toFixed(1), z.toFixed(1), stage.camera.scale.toPrecision(3)].join("_");
    };
    let noted = placing();
    const timer = setInterval(() => {
      if (placing() !== noted && route.peek().visit === visit)
        setParams({ at: (noted = placing()) });
    }, 1000);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [stage, sheets, visit]);
}
