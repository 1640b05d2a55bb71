// What NPCs see, what they believe of the ground, and where they mean to stand.
import { ChoiceVerdict } from "@proto/inspect_choices";
import type { MapInfluence } from "@proto/inspect_map";

import { pointsOf } from "../../stage/geometry";
import { palette } from "../../ui/palette";
import { spaced } from "../../ui/text";
import { world } from "../../world/world";
import type { Overlay } from "./overlay";

export const vision: Overlay = {
  name: "vision",
  label: "Vision",
  help: "Where each NPC would notice an enemy. Walls cut it short.",
  needs: "vision",
  forSelected: true,
  paint(brush, { watched, figures }) {
    for (const { handle, degrees, rim } of watched?.vision ?? []) {
      const figure = figures.get(handle);
      if (!figure) continue;
      const ink =
        figure === brush.selected
          ? { fill: "#fff3b01c", stroke: "#fff3b090" }
          : { fill: "#fff3b00c", stroke: "#fff3b040" };
      brush.draw(ink, () => brush.polygon([...(degrees < 360 ? [figure] : []), ...pointsOf(rim)]));
    }
  },
};

/** Squares of one shade are drawn in one stroke. */
const shades = 8;

/** `shareOf` turns a square's value into how dark it is, from 0 to 1. */
function influenceOverlay(
  layer: keyof MapInfluence & ("danger" | "friends" | "enemies"),
  words: Pick<Overlay, "label" | "help">,
  colour: string,
  shareOf: (value: number) => number,
): Overlay {
  return {
    ...words,
    name: layer,
    needs: "influence",
    paint(brush, { watched }) {
      for (const { squares, squareM, [layer]: values } of watched?.influence ?? []) {
        const shadeOf = values.map((value) => Math.ceil(shareOf(value) * shades));
        const corners = pointsOf(squares);
        for (let shade = 1; shade <= shades; shade++) {
          const alpha = (16 * shade).toString(16);
          brush.draw({ fill: colour + alpha }, () =>
            corners.forEach(({ x, z }, at) => {
              if (shadeOf[at] !== shade) return;
              brush.rect({ x: x * squareM, z: z * squareM, width: squareM, depth: squareM });
            }),
          );
        }
      }
    },
  };
}

/** Strength has no top. That of three levels is half dark. */
const shareOfStrength = (strength: number) => strength / (strength + 3);

export const influence = [
  influenceOverlay(
    "friends",
    { label: "Friends' strength", help: "Where a side's own fighters are strong" },
    palette.info,
    shareOfStrength,
  ),
  influenceOverlay(
    "enemies",
    { label: "Enemies' strength", help: "Where the enemies whom a side sees are strong" },
    "#d2a8ff",
    shareOfStrength,
  ),
  influenceOverlay(
    "danger",
    { label: "Danger", help: "Where a side has been attacked from, or hit" },
    "#ff4d40",
    (danger) => danger,
  ),
];

export const reservations: Overlay = {
  name: "reserved",
  label: "Reserved points",
  help: "Where each NPC means to stand, which the others keep clear of",
  needs: "reservations",
  forSelected: true,
  paint(brush, { watched, figures }) {
    brush.draw({ stroke: `${palette.good}c0`, dash: [3, 3] }, () => {
      for (const { handle, point, radiusM } of watched?.reservations ?? []) {
        const holder = figures.get(handle);
        if (!point || !holder) continue;
        brush.circle(point, radiusM * brush.scale);
        brush.line([point, holder]);
      }
    });
  },
};

const scored = [ChoiceVerdict.CHOSEN, ChoiceVerdict.OUTSCORED, ChoiceVerdict.UNTRIED];
const shownSeconds = 10;
/** Pixels to a metre, below which only the winner's score is written. */
const roomForScores = 24;

export const pointQuery: Overlay = {
  name: "query",
  label: "Point query",
  help: "The selected NPC's latest: greener points scored more, and grey ones were ruled out",
  needs: "pointQuery",
  paint(brush, { watched }) {
    const query = watched?.pointQuery;
    if (!query || Number(watched.tick - query.tick) > shownSeconds * world().ticksPerSecond) return;
    const points = pointsOf(query.points).map((point, at) => ({
      ...point,
      verdict: query.verdicts[at] ?? ChoiceVerdict.UNSPECIFIED,
      score: query.scores[at] ?? 0,
    }));
    const ranked = points.filter(({ verdict }) => scored.includes(verdict));
    ranked.sort((a, b) => b.score - a.score);
    const [best = 0, worst = 0] = [ranked[0]?.score, ranked.at(-1)?.score];
    const radius = Math.min(5, Math.max(1.5, brush.scale / 5));
    brush.draw({ stroke: `${palette.muted}90` }, () => {
      for (const point of points) if (!scored.includes(point.verdict)) brush.circle(point, radius);
    });
    for (const point of ranked) {
      const share = best > worst ? (point.score - worst) / (best - worst) : 1;
      const colour = `hsl(${20 + 120 * share} 75% 60%)`;
      const won = point.verdict === ChoiceVerdict.CHOSEN;
      const ink = won ? { fill: colour, stroke: "#fff", width: 2 } : { fill: colour };
      brush.draw(ink, () => brush.circle(point, won ? radius + 2 : radius));
      if (!won && brush.scale < roomForScores) continue;
      const text = `${won ? `${spaced(query.name)} ` : ""}${point.score.toFixed(2)}`;
      brush.label(text, point, -radius - 9, { colour, size: 10 });
    }
  },
};
