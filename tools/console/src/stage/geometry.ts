// The ground plane, in metres. Height is not drawn.
import type { Box } from "@proto/geometry";

export interface Point {
  x: number;
  z: number;
}

export interface Rect extends Point {
  width: number;
  depth: number;
}

export function rectOf(box: Box | undefined): Rect {
  const { x, z } = box?.min ?? { x: 0, z: 0 };
  return { x, z, width: (box?.max?.x ?? x) - x, depth: (box?.max?.z ?? z) - z };
}

export function centreOf({ x, z, width, depth }: Rect): Point {
  return { x: x + width / 2, z: z + depth / 2 };
}

export function grown({ x, z, width, depth }: Rect, by: number): Rect {
  return { x: x - by, z: z - by, width: width + 2 * by, depth: depth + 2 * by };
}

export function moved<Shape extends Point>(shape: Shape, by: Point): Shape {
  return { ...shape, x: shape.x + by.x, z: shape.z + by.z };
}

export function contains(rect: Rect, { x, z }: Point): boolean {
  return x >= rect.x && x <= rect.x + rect.width && z >= rect.z && z <= rect.z + rect.depth;
}

export function overlap(a: Rect, b: Rect): Rect | undefined {
  const x = Math.max(a.x, b.x);
  const z = Math.max(a.z, b.z);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const depth = Math.min(a.z + a.depth, b.z + b.depth) - z;
  return width > 0 && depth > 0 ? { x, z, width, depth } : undefined;
}

export function around(rects: Rect[]): Rect {
  const x = Math.min(...rects.map((rect) => rect.x));
  const z = Math.min(...rects.map((rect) => rect.z));
  const width = Math.max(...rects.map((rect) => rect.x + rect.width)) - x;
  return { x, z, width, depth: Math.max(...rects.map((rect) => rect.z + rect.depth)) - z };
}

/** From a list of each corner's x and z in turn. */
export function pointsOf(corners: number[]): Point[] {
  return Array.from({ length: corners.length >> 1 }, (_, at) => ({
    x: corners[2 * at] ?? 0,
    z: corners[2 * at + 1] ?? 0,
  }));
}
