import { useEffect, useMemo, useState } from "preact/hooks";

import { rectOf } from "../stage/geometry";
import { figures } from "../stage/painters/figures";
import { portals, terrain, title } from "../stage/painters/terrain";
import { Sheet } from "../stage/sheet";
import type { Stage } from "../stage/stage";
import { world } from "../world/world";
import { layOut } from "./atlas";
import { AtlasFeed } from "./atlas_feed";
import { overlays } from "./overlays";
import type { Overlay } from "./overlays/overlay";

/** Shows a sector's maps on a stage, live, with these overlays and this entity marked. */
export function useAtlas(
  stage: Stage | undefined,
  sector: string,
  chosen: Overlay[],
  focusId: bigint,
  side = "",
) {
  const { maps } = world();
  const sheets = useMemo(() => {
    const own = maps.filter((map) => map.sector === sector);
    const made = own.map(({ name, bounds }) => new Sheet(name, rectOf(bounds)));
    layOut(made);
    return made;
  }, [maps, sector]);

  const [feed, setFeed] = useState<AtlasFeed>();
  useEffect(() => {
    const made = stage && new AtlasFeed(stage, sheets);
    setFeed(made);
    return () => made?.stop();
  }, [stage, sheets]);

  const names = chosen.map(({ name }) => name).join(".");
  useEffect(() => {
    const isChosen = ({ name }: Overlay) => names.split(".").includes(name);
    const drawn = overlays.filter((each) => isChosen(each) || each.forSelected);
    if (stage) stage.selectedId = focusId;
    feed?.wish({
      painters: [terrain, title, portals, ...drawn, figures],
      needs: new Set(overlays.filter(isChosen).map(({ needs }) => needs)),
      focusId,
      side,
    });
  }, [stage, feed, names, focusId, side]);

  return { sheets, census: feed?.census };
}
