// What never moves: the ground, its places and its portals.
import type { MapPlace } from "@proto/inspect_world";

import { palette } from "../../ui/palette";
import { spaced } from "../../ui/text";
import type { Brush, Painter } from "../brush";
import { centreOf, grown, overlap, rectOf, type Rect } from "../geometry";

/** Open space has no ground, so a grid gives it scale. */
function paintSpace(brush: Brush, bounds: Rect) {
  brush.draw({ fill: "#10162a" }, () => brush.rect(bounds));
  const shown = overlap(bounds, brush.visible);
  if (!shown) return;
  const step = 10 ** Math.ceil(Math.log10(30 / brush.scale));
  const { x, z, width, depth } = shown;
  brush.draw({ stroke: "#1b2440" }, () => {
    for (let at = Math.ceil(x / step) * step; at < x + width; at += step) {
      brush.line([z, z + depth].map((end) => ({ x: at, z: end })));
    }
    for (let at = Math.ceil(z / step) * step; at < z + depth; at += step) {
      brush.line([x, x + width].map((end) => ({ x: end, z: at })));
    }
  });
}

export const terrain: Painter = {
  still: true,
  paint(brush, { ground, bounds }) {
    const { context } = brush;
    const tilePx = (ground?.map.ground?.tileM ?? 1) * brush.scale;
    if (ground?.tiles) {
      context.save();
      context.translate(brush.x(0), brush.y(0));
      context.scale(tilePx, tilePx);
      context.imageSmoothingEnabled = tilePx < 1.5;
      context.drawImage(ground.tiles, 0, 0);
      if (ground.walls && tilePx >= 4) {
        context.lineWidth = 1 / tilePx;
        context.strokeStyle = "#76829680";
        context.stroke(ground.walls);
      }
      context.restore();
    } else if (ground) paintSpace(brush, bounds);
    brush.draw({ stroke: "#465366" }, () => brush.rect(bounds));
  },
};

export const title: Painter = {
  still: true,
  paint(brush, { name, bounds }) {
    const lettering = { colour: palette.text, size: 13, weight: 650, always: true };
    brush.label(spaced(name), bounds, -11, { ...lettering, align: "left" });
  },
};

function tracePlace(brush: Brush, place: MapPlace) {
  const region = rectOf(place.region);
  if (place.outline.length > 0) brush.polygon(place.outline);
  else if (place.radiusM > 0)
    brush.circle(centreOf(region), Math.max(4, place.radiusM * brush.scale));
  else brush.rect(region, 3);
}

export const places: Painter = {
  still: true,
  paint(brush, { ground }) {
    const shown = (ground?.map.places ?? []).filter(({ region }) =>
      overlap(grown(rectOf(region), 1), brush.visible),
    );
    brush.draw({ fill: "#d9c8a012", stroke: "#d9c8a040" }, () => {
      for (const place of shown) tracePlace(brush, place);
    });
    for (const { name, region, radiusM } of shown) {
      const rect = rectOf(region);
      const top = { x: centreOf(rect).x, z: rect.z };
      if (radiusM > 0 || rect.width * brush.scale > name.length * 4.6) {
        brush.label(spaced(name), top, radiusM > 0 ? -12 : -6, { colour: "#cbbf9f", size: 10.5 });
      }
    }
  },
};

const portalColours = { gate: "#c79bff", door: "#7ee0d6" };

export const portals: Painter = {
  still: true,
  paint(brush, { ground, bounds }) {
    for (const { region, gate, toMap } of ground?.map.portals ?? []) {
      const rect = grown(rectOf(region), 2 / brush.scale);
      const colour = gate ? portalColours.gate : portalColours.door;
      brush.draw({ fill: `${colour}66`, stroke: colour, width: 1.5 }, () => brush.rect(rect, 3));
      if (brush.scale * bounds.width < 260) continue;
      // A portal is often at the edge, and its label stays on the map.
      const text = `to ${spaced(toMap)}`;
      const halfM = (text.length * 3.2 + 4) / brush.scale;
      const x = Math.min(
        Math.max(centreOf(rect).x, bounds.x + halfM),
        bounds.x + bounds.width - halfM,
      );
      const lettering = { colour, weight: 600, always: true };
      if (rect.z + rect.depth + 20 / brush.scale < bounds.z + bounds.depth) {
        brush.label(text, { x, z: rect.z + rect.depth }, 9, lettering);
      } else brush.label(text, { x, z: rect.z }, -9, lettering);
    }
  },
};
