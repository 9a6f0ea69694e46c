import { type Point, point, scaling } from './affine.js';
import type { Plane } from './plane.js';
import {
  areaWithin,
  type Box,
  clipped,
  isWithin,
  mapped,
  type Polygon,
  polygonOf,
  sidesOf,
  sideThrough,
} from './polygon.js';

/** In grey levels: how far padding strays from its colour after compression. */
const FILL_TOLERANCE = 5;

/** Just past the end of padding, at least this share of the pixels differ from it by this many grey levels. */
const LEAST_EDGE_SHARE = 0.6;
const EDGE_CONTRAST = 14;
const EDGE_WIDTH = 2.5;

/** The points tried along a line. */
const PROBES = 24;

/** Between its letters a caption shows this much of its bar, and it takes no more than this share of the picture. */
const LEAST_FILL_AMONG_LETTERS = 0.15;
const THICKEST_CAPTION = 0.25;

/** A bar hides something if the other picture differs from it by this many grey levels, in most places. */
const HIDDEN_CONTRAST = 30;

/** A wedge with less area, in pixels, is lost in the border anyway. */
const SMALLEST_WEDGE = 12;

/** What is left must be this share of the picture, or the flat part is more likely its background. */
const LEAST_CONTENT_SHARE = 0.2;

/**
 * The part of a view, from 0 to 1, that is not padding: bars from letterboxing or a caption, and flat corners from a turn or a
 * shear. Padding ends in a straight edge, which a plain background does not. Nothing if there is none.
 */
export function findContent(view: Plane): Polygon | undefined {
  const box = withoutBars(view);
  if (box.right - box.left < PROBES / 2 || box.bottom - box.top < PROBES / 2) return undefined;
  const corners = polygonOf(box);
  let content = corners;
  for (const [i, corner] of corners.entries()) {
    const wedge = wedgeAt(view, corners.at(i - 1)!, corner, corners[(i + 1) % 4]!);
    if (wedge) content = clipped(content, sideThrough(...wedge));
  }
  const share = areaWithin(content) / (view.width * view.height);
  if (share === 1 || share < LEAST_CONTENT_SHARE) return undefined;
  return mapped(content, scaling(1 / view.width, 1 / view.height));
}

/** Whether what is outside a view's content hides something that another view of the same framing shows. */
export function hidesSomething(view: Plane, content: Polygon, other: Plane): boolean {
  const sides = sidesOf(content);
  let balance = 0;
  for (let y = 0.5 / PROBES; y < 1; y += 1 / PROBES) {
    for (let x = 0.5 / PROBES; x < 1; x += 1 / PROBES) {
      if (isWithin(sides, x, y)) continue;
      const mine = valueAt(view, x * view.width, y * view.height);
      balance += Math.abs(mine - valueAt(other, x * other.width, y * other.height)) > HIDDEN_CONTRAST ? 1 : -1;
    }
  }
  return balance > 0;
}

function valueAt({ width, height, data }: Plane, x: number, y: number): number {
  return data[Math.min(Math.max(y | 0, 0), height - 1) * width + Math.min(Math.max(x | 0, 0), width - 1)]!;
}

/** The share of the line between two points that has this value. */
function filledShare(view: Plane, fill: number, from: Point, to: Point, tolerance = FILL_TOLERANCE): number {
  let filled = 0;
  for (let i = 0.5; i < PROBES; i++) {
    const value = valueAt(view, from[0] + ((to[0] - from[0]) * i) / PROBES, from[1] + ((to[1] - from[1]) * i) / PROBES);
    filled += +(Math.abs(value - fill) <= tolerance);
  }
  return filled / PROBES;
}

function isEdge(view: Plane, fill: number, line: [Point, Point]): boolean {
  return filledShare(view, fill, ...line, EDGE_CONTRAST) <= 1 - LEAST_EDGE_SHARE;
}

function withoutBars(view: Plane): Box {
  const { width, height } = view;
  const thickness = (most: number, lineAt: (depth: number) => [Point, Point]): number => {
    const fill = valueAt(view, ...lineAt(0.5)[0]);
    const filledAt = (depth: number): number => filledShare(view, fill, ...lineAt(depth + 0.5));
    if (filledAt(0) < 1) return 0;
    let plain = 1;
    for (let depth = 1; depth < most; depth++) {
      const filled = filledAt(depth);
      if (filled === 1) plain = depth + 1;
      // A caption is a bar with a line of letters, and plain again beyond them.
      else if (filled < LEAST_FILL_AMONG_LETTERS || depth > most * THICKEST_CAPTION) break;
    }
    return plain >= 2 && isEdge(view, fill, lineAt(plain + EDGE_WIDTH)) ? plain : 0;
  };
  const row = (y: number): [Point, Point] => [point(0, y), point(width, y)];
  const column = (x: number): [Point, Point] => [point(x, 0), point(x, height)];
  return {
    left: thickness(width, column),
    top: thickness(height, row),
    right: width - thickness(width, (depth) => column(width - depth)),
    bottom: height - thickness(height, (depth) => row(height - depth)),
  };
}

/** The two ends of the long side of a flat triangle in a corner, which lies between two others. */
function wedgeAt(view: Plane, before: Point, corner: Point, after: Point): [Point, Point] | undefined {
  const unit = (to: Point): Point => point(Math.sign(to[0] - corner[0]), Math.sign(to[1] - corner[1]));
  const back = unit(before);
  const on = unit(after);
  const inward = (i: number, j: number): Point =>
    point(corner[0] + i * back[0] + j * on[0], corner[1] + i * back[1] + j * on[1]);
  const { 0: x, 1: y } = inward(0.5, 0.5);
  const fill = valueAt(view, x, y);
  const run = (end: Point, { 0: dx, 1: dy }: Point): number => {
    const most = Math.abs(end[0] - corner[0] + end[1] - corner[1]);
    let length = 1;
    while (length < most && Math.abs(valueAt(view, x + length * dx, y + length * dy) - fill) <= FILL_TOLERANCE)
      length++;
    return length;
  };
  const runBack = run(before, back);
  const runOn = run(after, on);
  if (runBack * runOn < 2 * SMALLEST_WEDGE) return undefined;
  // Scales the triangle so that its long side moves outwards by one pixel.
  const onePixel = Math.hypot(runBack, runOn) / (runBack * runOn);
  const longSide = (outwards: number): [Point, Point] => {
    const scale = Math.max(0, 1 + outwards * onePixel);
    return [inward(runBack * scale, 0), inward(0, runOn * scale)];
  };
  const isFlat =
    filledShare(view, fill, ...longSide(-1)) > 0.9 && filledShare(view, fill, ...longSide(-0.5 / onePixel)) > 0.9;
  return isFlat && isEdge(view, fill, longSide(EDGE_WIDTH)) ? longSide(1) : undefined;
}
