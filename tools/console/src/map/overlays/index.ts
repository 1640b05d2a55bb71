import { param, setParams } from "../../app/route";
import { leashes, paths, threat } from "./bodies";
import { cells, navmesh, placesOverlay, spawns } from "./ground";
import type { Overlay } from "./overlay";
import { influence, pointQuery, reservations, vision } from "./tactics";

/** From the bottom up. */
export const overlays: Overlay[] = [
  placesOverlay,
  cells,
  navmesh,
  spawns,
  ...influence,
  vision,
  paths,
  leashes,
  reservations,
  pointQuery,
  threat,
];

export function chosenOverlays(): Overlay[] {
  const names = param("show");
  return overlays.filter((each) =>
    names === "" ? each.shownAtFirst : names.split(".").includes(each.name),
  );
}

export function chooseOverlay(overlay: Overlay, shown: boolean): void {
  const others = chosenOverlays().filter((each) => each !== overlay);
  const names = (shown ? [...others, overlay] : others).map(({ name }) => name);
  setParams({ show: names.join(".") || "none" });
}
