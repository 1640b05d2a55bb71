import { around, type Rect } from "../stage/geometry";
import type { Sheet } from "../stage/sheet";

/** The shape of a window, which the maps together should fill. */
const aspect = 1.15;

/** Puts each sheet as high as it fits, and then as far left, within `width`. */
function pack(sheets: Sheet[], width: number, gap: number): Rect[] {
  const placed: Rect[] = [];
  for (const { bounds } of sheets) {
    const lefts = [0, ...placed.map((rect) => rect.x + rect.width + gap)];
    const options = lefts
      .filter((x) => x === 0 || x + bounds.width <= width)
      .map((x) => {
        const above = placed.filter(
          (rect) => rect.x < x + bounds.width + gap && x < rect.x + rect.width + gap,
        );
        return { ...bounds, x, z: Math.max(0, ...above.map((rect) => rect.z + rect.depth + gap)) };
      });
    placed.push(
      options.reduce((best, each) => ((each.z - best.z || each.x - best.x) < 0 ? each : best)),
    );
  }
  return placed;
}

/** Each map has coordinates of its own. This lays a sector's side by side, as compactly as it can. */
export function layOut(sheets: Sheet[]): void {
  const area = ({ bounds }: Sheet) => bounds.width * bounds.depth;
  const largestFirst = [...sheets].sort((a, b) => area(b) - area(a));
  const side = Math.sqrt(sheets.reduce((sum, sheet) => sum + area(sheet), 0));
  const span = (rects: Rect[]) => Math.max(around(rects).width, around(rects).depth * aspect);
  const best = [1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.75, 2]
    .map((share) => pack(largestFirst, side * share, side * 0.06))
    .reduce((least, each) => (span(each) < span(least) ? each : least));
  largestFirst.forEach((sheet, at) => {
    const { x, z } = best[at] ?? sheet.bounds;
    sheet.offset = { x: x - sheet.bounds.x, z: z - sheet.bounds.z };
  });
}
