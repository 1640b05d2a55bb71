// Entities. Their shape tells their type as well as their colour does, and the far are hollow.
import { EntityType } from "@proto/entity";

import { palette } from "../../ui/palette";
import type { Brush, Ink, Painter } from "../brush";
import type { Figure } from "../figure";
import { contains } from "../geometry";
import type { Sheet } from "../sheet";

export const typeColours: Record<number, string> = {
  [EntityType.PLAYER]: "#5cd0ff",
  [EntityType.PERSON]: "#f6d488",
  [EntityType.MONSTER]: "#ff8178",
  [EntityType.MINION]: "#d2a8ff",
  [EntityType.CONTAINER]: "#8fd6a0",
};
const deadColour = "#8a94a3";

/** Beyond these numbers on the screen, detail would cost frames and could not be read. */
const mostInDetail = 500;
const mostNamed = 150;

/** In pixels. Bodies have no size, so theirs is taken from how far players see. */
export function radiusAt(scale: number, { ground }: Sheet): number {
  return Math.min(11, Math.max(3.5, (scale * (ground?.map.map?.viewM ?? 0)) / 90));
}

function colourOf({ dead, type }: Figure): string {
  return dead ? deadColour : (typeColours[type] ?? palette.text);
}

/** Players are on top, so that nobody loses their character under an NPC. */
function layerOf({ dead, isBody, type }: Figure): number {
  if (dead) return 0;
  if (!isBody) return 1;
  return type === EntityType.PLAYER ? 3 : 2;
}

function paintSpecks(brush: Brush, figures: Figure[]) {
  const { context } = brush;
  const side = Math.min(6, Math.max(2.5, 0.8 * brush.scale));
  const byColour = new Map<string, Figure[]>();
  for (const figure of figures) {
    const colour = colourOf(figure);
    const group = byColour.get(colour);
    if (group) group.push(figure);
    else byColour.set(colour, [figure]);
  }
  for (const [colour, group] of byColour) {
    context.fillStyle = colour;
    for (const { x, z } of group) {
      context.fillRect(brush.x(x) - side / 2, brush.y(z) - side / 2, side, side);
    }
  }
}

function traceBody(brush: Brush, figure: Figure, radius: number) {
  const { context } = brush;
  const x = brush.x(figure.x);
  const y = brush.y(figure.z);
  if (!figure.isBody) {
    context.roundRect(x - 0.75 * radius, y - 0.6 * radius, 1.5 * radius, 1.2 * radius, 2);
  } else if (figure.dead) {
    for (const lean of [-0.7 * radius, 0.7 * radius]) {
      context.moveTo(x - lean, y - 0.7 * radius);
      context.lineTo(x + lean, y + 0.7 * radius);
    }
  } else {
    // Both shapes point the way that the body faces.
    const facing = Math.PI / 2 - (figure.heading * Math.PI) / 128;
    const corner = (turn: number, reach: number) =>
      context.lineTo(x + Math.cos(facing + turn) * reach, y + Math.sin(facing + turn) * reach);
    if (figure.type === EntityType.MONSTER || figure.type === EntityType.MINION) {
      corner(0, 1.45 * radius);
      corner(2.35, 1.3 * radius);
      corner(Math.PI, 0.45 * radius);
      corner(-2.35, 1.3 * radius);
    } else if (figure.near) {
      context.arc(x, y, radius, facing + 0.75, facing - 0.75);
      corner(0, 1.45 * radius);
    } else context.arc(x, y, radius, 0, 2 * Math.PI);
    context.closePath();
  }
}

function paintFigure(brush: Brush, figure: Figure, radius: number) {
  const { context } = brush;
  const colour = colourOf(figure);
  let ink: Ink = { fill: `${colour}55`, stroke: colour, width: figure.dead ? 2 : 1.25 };
  if (figure.minor) ink = { fill: `${colour}60` };
  else if (figure.near && !figure.dead && !figure.hidden) {
    ink = {
      fill: colour,
      stroke: figure.fighting ? "#fff" : palette.background,
      width: radius / 8,
    };
  }
  brush.draw(ink, () => traceBody(brush, figure, radius));

  if (figure.health >= 1 || figure.dead || !figure.isBody) return;
  const width = Math.max(14, 2.8 * radius);
  const left = brush.x(figure.x) - width / 2;
  const top = brush.y(figure.z) - 1.45 * radius - 6;
  context.fillStyle = palette.background;
  context.fillRect(left - 1, top - 1, width + 2, 5);
  context.fillStyle = figure.health < 0.35 ? palette.bad : palette.good;
  context.fillRect(left, top, width * figure.health, 3);
}

/** Says whether there was room for it. */
function name(brush: Brush, figure: Figure, downPx: number, always = false): boolean {
  const colour = figure === brush.selected ? "#fff" : colourOf(figure);
  if (!brush.label(figure.name, figure, downPx, { colour, always })) return false;
  if (figure.caption !== "") {
    brush.label(figure.caption, figure, downPx + 12, { colour: palette.muted, size: 10 });
  }
  return true;
}

/** Where names would overlap, players' win, then those pointed at, and then the rest of the bodies'. */
function paintNames(brush: Brush, shown: Figure[], downPx: number, withAll: boolean) {
  const isMarked = (figure: Figure) => figure === brush.selected || figure === brush.hovered;
  const plain = shown.filter((figure) => !figure.minor && !figure.dead && !isMarked(figure));
  const named = plain.length > mostNamed ? [] : plain.reverse();
  for (const figure of named) if (figure.type === EntityType.PLAYER) name(brush, figure, downPx);
  for (const figure of shown.filter(isMarked)) {
    if (!name(brush, figure, downPx + 4)) name(brush, figure, downPx + 16, true);
  }
  if (!withAll) return;
  for (const figure of named) if (figure.type !== EntityType.PLAYER) name(brush, figure, downPx);
}

export const figures: Painter = {
  paint(brush, sheet) {
    const radius = radiusAt(brush.scale, sheet);
    const shown: Figure[] = [];
    for (const figure of sheet.figures.values()) {
      if (contains(brush.visible, figure)) shown.push(figure);
    }
    if (shown.length > mostInDetail) paintSpecks(brush, shown);
    else {
      shown.sort((a, b) => layerOf(a) - layerOf(b));
      for (const figure of shown) paintFigure(brush, figure, radius);
    }
    for (const [figure, stroke] of [
      [brush.hovered, "#ffffff80"],
      [brush.selected, "#fff"],
    ] as const) {
      if (!figure || !shown.includes(figure)) continue;
      brush.draw({ stroke, width: 1.5 }, () => brush.circle(figure, 1.45 * radius + 3));
    }
    const close = brush.scale * (sheet.ground?.map.map?.viewM ?? 0) >= 520;
    paintNames(brush, shown, 1.3 * radius + 9, close);
  },
};
