import { EntityType } from "@proto/entity";
import type { LeashView } from "@proto/inspect_entity";

import type { Brush } from "../../stage/brush";
import { pointsOf } from "../../stage/geometry";
import { palette } from "../../ui/palette";
import type { Overlay } from "./overlay";

export const paths: Overlay = {
  name: "paths",
  label: "Paths",
  help: "Where each walker is going",
  needs: "paths",
  forSelected: true,
  paint(brush, { watched, figures }) {
    brush.draw({ stroke: `${palette.info}b0`, width: 1.25, dash: [4, 4] }, () => {
      for (const { handle, corners } of watched?.paths ?? []) {
        const walker = figures.get(handle);
        // Traced from the far end, so that the dashes stand still as the walker goes.
        if (walker) brush.line([...pointsOf(corners).reverse(), walker]);
      }
    });
  },
};

export const threat: Overlay = {
  name: "threat",
  label: "Threat",
  help: "A line to each enemy on a threat table. The target's is solid.",
  shownAtFirst: true,
  needs: "threat",
  forSelected: true,
  paint(brush, { watched, figures }) {
    for (const target of [false, true]) {
      const ink = target
        ? { stroke: palette.bad, width: 2 }
        : { stroke: `${palette.bad}a0`, dash: [2, 4] };
      brush.draw(ink, () => {
        for (const row of watched?.threat ?? []) {
          const from = figures.get(row.handle);
          const to = figures.get(row.enemyHandle);
          if (from && to && row.target === target) brush.line([from, to]);
        }
      });
    }
  },
};

/** Traces the leash's shape, `beyondM` further out. */
function traceBound(brush: Brush, { outline, centre, radiusM }: LeashView, beyondM: number) {
  if (outline.length === 0) {
    if (centre) brush.circle(centre, (radiusM + beyondM) * brush.scale);
    return;
  }
  const edges = outline.map((from, at) => ({
    from,
    to: outline[(at + 1) % outline.length] ?? from,
  }));
  const clockwise = edges.reduce((sum, { from, to }) => sum + from.x * to.z - to.x * from.z, 0) > 0;
  const outward = edges.map(
    ({ from, to }) => Math.atan2(to.z - from.z, to.x - from.x) + (clockwise ? -0.5 : 0.5) * Math.PI,
  );
  edges.forEach(({ to }, at) => {
    const [before = 0, after = 0] = [outward[at], outward[(at + 1) % edges.length]];
    const backward = Math.sin(after - before) < 0;
    brush.context.arc(brush.x(to.x), brush.y(to.z), beyondM * brush.scale, before, after, backward);
  });
  brush.context.closePath();
}

export const leashes: Overlay = {
  name: "leashes",
  label: "Leashes",
  help: "The ground that each fighter may fight on, its hard bound, and its home",
  needs: "leashes",
  forSelected: true,
  paint(brush, { watched, figures }) {
    for (const { handle, leash } of watched?.leashes ?? []) {
      // A person at peace goes where their schedule says, whatever their leash.
      const figure = figures.get(handle);
      if (!leash || (figure?.type === EntityType.PERSON && !figure.fighting)) continue;
      const { home, marginM, hardBeyondM } = leash;
      brush.draw({ stroke: `${palette.accent}b0`, width: 1.25 }, () =>
        traceBound(brush, leash, marginM),
      );
      brush.draw({ stroke: `${palette.accent}60`, dash: [2, 5] }, () =>
        traceBound(brush, leash, marginM + hardBeyondM),
      );
      if (home) brush.draw({ fill: palette.accent }, () => brush.circle(home, 2.5));
    }
  },
};
