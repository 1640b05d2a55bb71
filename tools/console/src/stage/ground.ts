// A map's fixed geometry, made ready for drawing.
import type { DescribeMapResponse, MapGround } from "@proto/inspect_world";
import { Area } from "@proto/welcome";

import { api } from "../api/clients";
import { world } from "../world/world";

export interface Ground {
  map: DescribeMapResponse;
  /** A pixel to a tile. Open space has none. */
  tiles?: HTMLCanvasElement;
  /** The edges between tiles that nobody can enter and the rest, in tiles. */
  walls?: Path2D;
}

type Colour = [red: number, green: number, blue: number];

const colours: Record<number, Colour> = {
  [Area.UNSPECIFIED]: [62, 69, 82],
  [Area.GROUND]: [30, 48, 39],
  [Area.WATER]: [26, 60, 92],
  [Area.SAFE]: [44, 47, 41],
  [Area.LOW]: [92, 74, 50],
};

const impassable: (Area | undefined)[] = [Area.UNSPECIFIED, Area.LOW];

function areasOf({ columns, rows, runAreas, runLengths }: MapGround): Uint8Array {
  const areas = new Uint8Array(columns * rows);
  let at = 0;
  runLengths.forEach((length, run) => areas.fill(runAreas[run] ?? 0, at, (at += length)));
  return areas;
}

function tilesOf({ columns, rows }: MapGround, areas: Uint8Array): HTMLCanvasElement {
  const image = new ImageData(columns, rows);
  areas.forEach((area, at) => {
    const [red, green, blue] = colours[area] ?? [0, 0, 0];
    // A faint grain lets the eye see the ground go by.
    const grain = (Math.imul(at ^ (at >> 3), 0x9e3779b1) >>> 30) - 1;
    image.data.set([red + grain, green + grain, blue + grain, 255], 4 * at);
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

function wallsOf({ columns, rows }: MapGround, areas: Uint8Array): Path2D {
  const path = new Path2D();
  const blocked = (x: number, z: number) => impassable.includes(areas[z * columns + x]);
  const runs = (length: number, isEdge: (at: number) => boolean) => {
    const found: [number, number][] = [];
    for (let from = 0, at = 0; at <= length; at++) {
      if (at < length && isEdge(at)) continue;
      if (at > from) found.push([from, at]);
      from = at + 1;
    }
    return found;
  };
  for (let z = 1; z < rows; z++) {
    for (const [from, to] of runs(columns, (x) => blocked(x, z) !== blocked(x, z - 1))) {
      path.moveTo(from, z);
      path.lineTo(to, z);
    }
  }
  for (let x = 1; x < columns; x++) {
    for (const [from, to] of runs(rows, (z) => blocked(x, z) !== blocked(x - 1, z))) {
      path.moveTo(x, from);
      path.lineTo(x, to);
    }
  }
  return path;
}

function prepare(map: DescribeMapResponse): Ground {
  if (!map.ground) return { map };
  const areas = areasOf(map.ground);
  return { map, tiles: tilesOf(map.ground, areas), walls: wallsOf(map.ground, areas) };
}

const kept = new Map<string, Ground>();

/** A map is fetched once for each version of the content. */
export async function loadGround(map: string, withNavmesh = false): Promise<Ground> {
  const key = `${map} ${String(withNavmesh)}`;
  let ground = kept.get(key);
  if (ground?.map.fingerprint !== world().fingerprint) {
    ground = prepare(await api.inspect.describeMap({ map, withNavmesh }));
    kept.set(key, ground);
  }
  return ground;
}
