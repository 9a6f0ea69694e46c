import { type Affine, apply, determinant, type Point, point } from './affine.js';

/** A convex part of a picture, by its corners, clockwise as seen. */
export type Polygon = readonly Point[];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** `[a, b, c]`: a point is `a·x + b·y + c` inside the side's line. */
export type Side = readonly [number, number, number];

export function polygonOf({ left, top, right, bottom }: Box): Polygon {
  return [point(left, top), point(right, top), point(right, bottom), point(left, bottom)];
}

/** All of a picture that spans 0 to 1 in both directions. */
export const WHOLE = polygonOf({ left: 0, top: 0, right: 1, bottom: 1 });

export function boxAround(polygon: Polygon): Box {
  const xs = polygon.map((corner) => corner[0]);
  const ys = polygon.map((corner) => corner[1]);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export function mapped(polygon: Polygon, m: Affine): Polygon {
  const corners: Point[] = [];
  for (let i = 0; i < polygon.length; i++) corners.push(apply(m, polygon[i]![0], polygon[i]![1]));
  return determinant(m) < 0 ? corners.reverse() : corners;
}

export function areaWithin(polygon: Polygon): number {
  let twice = 0;
  for (let i = 0; i < polygon.length; i++) {
    const corner = polygon[i]!;
    const next = polygon[(i + 1) % polygon.length]!;
    twice += corner[0] * next[1] - next[0] * corner[1];
  }
  return twice / 2;
}

/** The line through two points, with the inside on its right. */
export function sideThrough(from: Point, to: Point): Side {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const length = Math.sqrt(dx * dx + dy * dy);
  // Clipping can leave two corners in one place, and such a side must bound nothing.
  if (length < 1e-6) return [0, 0, Number.MAX_SAFE_INTEGER];
  return [-dy / length, dx / length, (dy * from[0] - dx * from[1]) / length];
}

export function sidesOf(polygon: Polygon): Side[] {
  return polygon.map((corner, i) => sideThrough(corner, polygon[(i + 1) % polygon.length]!));
}

function depthOf(side: Side, x: number, y: number): number {
  return side[0] * x + side[1] * y + side[2];
}

/** Whether a point is at least `margin` inside all the sides. */
export function isWithin(sides: readonly Side[], x: number, y: number, margin = 0): boolean {
  for (let i = 0; i < sides.length; i++) if (depthOf(sides[i]!, x, y) < margin) return false;
  return true;
}

/** The part of a polygon inside a side. */
export function clipped(polygon: Polygon, side: Side): Polygon {
  const kept: Point[] = [];
  for (let i = 0; i < polygon.length; i++) {
    const corner = polygon[i]!;
    const next = polygon[(i + 1) % polygon.length]!;
    const here = depthOf(side, corner[0], corner[1]);
    const there = depthOf(side, next[0], next[1]);
    if (here >= 0) kept.push(corner);
    if (here * there >= 0) continue;
    const along = here / (here - there);
    kept.push(point(corner[0] + along * (next[0] - corner[0]), corner[1] + along * (next[1] - corner[1])));
  }
  return kept;
}

export function intersection(a: Polygon, b: Polygon): Polygon {
  return b.length < 3 ? [] : sidesOf(b).reduce(clipped, a);
}

/** How much of a part of the first picture, and of a part of the second, both show. */
export function sharesOf(m: Affine, first: Polygon = WHOLE, second: Polygon = WHOLE): [number, number] {
  const laid = mapped(first, m);
  const shared = areaWithin(intersection(laid, second));
  return [shared / areaWithin(laid), shared / areaWithin(second)];
}
