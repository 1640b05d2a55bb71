import { Maximize, Minus, Plus } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

import { go, idParam, param, setParams } from "../app/route";
import { HoldControls } from "../inspector/hold";
import { contains, grown, rectOf, type Point } from "../stage/geometry";
import type { Sheet } from "../stage/sheet";
import type { Hit, Stage } from "../stage/stage";
import { StageView } from "../stage/stage_view";
import { IconButton } from "../ui/controls";
import { toast } from "../ui/toasts";
import { mapNamed, world } from "../world/world";
import { fitAll, useAim } from "./aim";
import { Directory } from "./directory";
import { Legend, Status, WakeControls } from "./furniture";
import { chosenOverlays } from "./overlays";
import { noSelection, Selection } from "./selection";
import { useAtlas } from "./use_atlas";

function shownSector(): string {
  const { sectors, startMap } = world();
  const named = mapNamed(param("map"))?.sector ?? sectors.find((name) => name === param("sector"));
  return named ?? mapNamed(startMap)?.sector ?? sectors[0] ?? "";
}

function placeAt(sheet: Sheet, point: Point): string | undefined {
  const holding = (sheet.ground?.map.places ?? [])
    .map(({ name, region }) => ({ name, rect: grown(rectOf(region), 0.25) }))
    .filter(({ rect }) => contains(rect, point));
  return holding.sort((a, b) => a.rect.width * a.rect.depth - b.rect.width * b.rect.depth)[0]?.name;
}

function select(hit: Hit | undefined) {
  if (!hit) setParams(noSelection);
  else if (hit.figure) setParams({ ...noSelection, map: hit.sheet.name, id: hit.figure.id });
  else if (hit.portal) go("map", { map: hit.portal.toMap, show: param("show") });
  else {
    const point = `${hit.point.x.toFixed(1)}_${hit.point.z.toFixed(1)}`;
    setParams({ ...noSelection, map: hit.sheet.name, place: placeAt(hit.sheet, hit.point), point });
  }
}

export function MapView() {
  const [stage, setStage] = useState<Stage>();
  const sector = shownSector();
  const id = idParam("id");
  const follows = param("follow") !== "";
  const { sheets, census } = useAtlas(stage, sector, chosenOverlays(), id, param("side"));
  useAim(stage, sheets);
  useEffect(() => {
    if (!stage) return;
    stage.followedId = follows ? id : 0n;
    stage.onClick = select;
    stage.camera.onPan = () => follows && setParams({ follow: undefined });
  }, [stage, id, follows]);
  const map = param("map");
  useEffect(() => {
    if (map !== "" && !mapNamed(map)) toast(`This world has no map called “${map}”.`, "bad");
  }, [map]);

  return (
    <div class="split">
      <Directory sector={sector} />
      <div class="scene">
        <StageView
          label={`The sector ${sector}. Arrow keys pan, and + and - zoom.`}
          pans
          onStage={setStage}
        />
        {stage && census && (
          <>
            <div class="toolbar">
              <WakeControls stage={stage} census={census} />
              <HoldControls sector={sector} />
            </div>
            <Status census={census} />
            <Legend census={census} />
            <div class="float south east row">
              <IconButton
                icon={Minus}
                label="Zoom out"
                onClick={() => stage.camera.zoomBy(1 / 1.5)}
              />
              <IconButton icon={Plus} label="Zoom in" onClick={() => stage.camera.zoomBy(1.5)} />
              <IconButton
                icon={Maximize}
                label="Show the whole sector"
                onClick={() => fitAll(stage, sheets)}
              />
            </div>
          </>
        )}
      </div>
      <Selection sector={sector} />
    </div>
  );
}
