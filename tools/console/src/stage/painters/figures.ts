// Entities. Their shape tells their type as well as their colour does, and the far are hollow.
import { EntityType } from "@proto/entity";

import { palette } from "../../ui/palette";
import type { Brush, Painter } from "../brush";
import type { Figure } from "../figure";
import { contains } from "../geometry";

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
const mostNamed = 120;

export function radiusAt(scale: number): number {
  return Math.min(11, Math.max(3, 0.42 * scale));
}

function colourOf({ dead, type }: Figure): string {
  return dead ? deadColour : (typeColours[type] ?? palette.text);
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
  const solid = figure.near && !figure.dead && !figure.hidden;
  const ink = solid
    ? { fill: colour, stroke: figure.fighting ? "#fff" : palette.background, width: 1.25 }
    : { fill: `${colour}55`, stroke: colour, width: figure.dead ? 2 : 1.25 };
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

function name(brush: Brush, figure: Figure, radius: number, always: boolean) {
  const down = 1.3 * radius + 9;
  const colour = always ? "#fff" : colourOf(figure);
  if (brush.label(figure.name, figure, down, { colour, always }) && figure.caption !== "") {
    brush.label(figure.caption, figure, down + 12, { colour: palette.muted, size: 10, always });
  }
}

export const figures: Painter = {
  paint(brush, sheet) {
    const radius = radiusAt(brush.scale);
    const shown: Figure[] = [];
    for (const figure of sheet.figures.values()) {
      if (contains(brush.visible, figure)) shown.push(figure);
    }
    if (shown.length > mostInDetail) paintSpecks(brush, shown);
    else {
      const level = ({ dead, isBody }: Figure) => (dead ? 0 : isBody ? 2 : 1);
      shown.sort((a, b) => level(a) - level(b));
      for (const figure of shown) paintFigure(brush, figure, radius);
    }

    const marked = shown.filter((each) => each === brush.selected || each === brush.hovered);
    for (const figure of marked) {
      const stroke = figure === brush.selected ? "#fff" : "#ffffff80";
      brush.draw({ stroke, width: 1.5 }, () => brush.circle(figure, 1.45 * radius + 3));
      name(brush, figure, radius + 2, true);
    }
    if (shown.length > mostNamed) return;
    const close = brush.scale >= 13 || sheet.ground?.map.map?.openSpace;
    const isPlayer = ({ type }: Figure) => Number(type === EntityType.PLAYER);
    for (const figure of shown.reverse().sort((a, b) => isPlayer(b) - isPlayer(a))) {
      const wanted = isPlayer(figure) || (close && !figure.dead);
      if (wanted && !marked.includes(figure)) name(brush, figure, radius, false);
    }
  },
};
