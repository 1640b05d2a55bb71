import { Area } from "@proto/welcome";

import { centreOf, overlap, pointsOf, rectOf, type Rect } from "../../stage/geometry";
import { places } from "../../stage/painters/terrain";
import { palette } from "../../ui/palette";
import { spaced } from "../../ui/text";
import type { Overlay } from "./overlay";

export const placesOverlay: Overlay = {
  ...places,
  name: "places",
  label: "Places",
  help: "The named regions that schedules send people to",
  shownAtFirst: true,
};

export const navmesh: Overlay = {
  name: "navmesh",
  label: "Navmesh",
  help: "The polygons that paths cross: blue on water, amber on safe ground",
  needs: "navmesh",
  still: true,
  paint(brush, { ground }) {
    const colourOf = (areas: Area[]) => {
      if (areas.includes(Area.WATER)) return palette.info;
      return areas.includes(Area.SAFE) ? palette.accent : palette.good;
    };
    for (const { corners, areas } of ground?.map.navmesh ?? []) {
      const colour = colourOf(areas);
      brush.draw({ fill: `${colour}12`, stroke: `${colour}60` }, () =>
        brush.polygon(pointsOf(corners)),
      );
    }
  },
};

export const spawns: Overlay = {
  name: "spawns",
  label: "Spawns",
  help: "Where monsters appear",
  still: true,
  paint(brush, { ground }) {
    for (const { region, kind, count } of ground?.map.spawns ?? []) {
      const rect = rectOf(region);
      brush.draw({ stroke: `${palette.bad}90`, dash: [3, 3] }, () => brush.rect(rect));
      const top = { x: centreOf(rect).x, z: rect.z };
      brush.label(`${count} × ${spaced(kind)}`, top, -8, { colour: palette.bad, size: 10.5 });
    }
  },
};

export const cells: Overlay = {
  name: "cells",
  label: "Near cells",
  help: "Bodies exist only in near cells, which are lit. Pinned ones have an amber edge.",
  shownAtFirst: true,
  paint(brush, { ground, watched, bounds }) {
    const side = ground?.map.map?.cellM;
    if (!side || !watched) return;
    const squares = (list: number[]) =>
      pointsOf(list).flatMap(
        ({ x, z }): Rect | [] =>
          overlap({ x: x * side, z: z * side, width: side, depth: side }, bounds) ?? [],
      );
    brush.draw({ fill: "#9fd0ff12", stroke: "#9fd0ff48" }, () => {
      for (const square of squares(watched.nearCells)) brush.rect(square);
    });
    brush.draw({ stroke: `${palette.accent}a0`, dash: [6, 5] }, () => {
      for (const square of squares(watched.pinnedCells)) brush.rect(square);
    });
  },
};
