import type { Point } from './affine.js';
import type { Plane } from './plane.js';
import { type Polygon, polygonOf } from './polygon.js';

/** Where a picture that was put together from others is cut, from 0 to 1. */
export interface Seams {
  xs: number[];
  ys: number[];
}

/** A seam is a step along at least this share of a whole row or column. */
const LEAST_SEAM_SHARE = 0.4;

/** Lines nearer the border are frames and bars. */
const BORDER_SHARE = 0.12;

/** A step stands out when it is this many grey levels, and this many times the slope beside it. */
const LEAST_STEP = 6;
const STEP_CONTRAST = 2;

/** More than a four by four grid has is a pattern. */
const MOST_SEAMS = 6;

/** The seams of a mosaic, or nothing for a picture without one in each direction. */
export function findSeams({ width, height, data }: Plane): Seams | undefined {
  const xs = seamsAcross(data, width, 1, height, width);
  const ys = xs.length > 0 ? seamsAcross(data, height, width, width, 1) : [];
  return ys.length > 0 && Math.max(xs.length, ys.length) <= MOST_SEAMS ? { xs, ys } : undefined;
}

function seamsAcross(data: Uint8Array, lines: number, across: number, length: number, along: number): number[] {
  const border = Math.max(3, Math.round(lines * BORDER_SHARE));
  const shares = new Float64Array(lines);
  for (let line = border; line < lines - border; line++) {
    shares[line] = steppedShare(data, line * across, across, along, length);
  }
  const seams: number[] = [];
  for (let line = border; line < lines - border; line++) {
    const share = shares[line]!;
    if (share < LEAST_SEAM_SHARE || share <= shares[line - 1]! || share < shares[line + 1]!) continue;
    seams.push((line + 0.5 + (shares[line + 1]! - shares[line - 1]!) / (2 * share)) / lines);
  }
  return seams;
}

/** The share of a line, from `start`, along which the pixels on its two sides differ far more than those beyond. */
function steppedShare(data: Uint8Array, start: number, across: number, along: number, length: number): number {
  let stepped = 0;
  let count = 0;
  for (let i = 1; i < length; i += 3, count++) {
    const at = start + i * along;
    const before = data[at - across]!;
    const after = data[at + across]!;
    const beside = Math.abs(before - data[at - 2 * across]!) + Math.abs(after - data[at + 2 * across]!);
    stepped += Number(Math.abs(after - before) > LEAST_STEP + STEP_CONTRAST * beside);
  }
  return stepped / count;
}

/** The panel between seams that holds a point. */
export function panelAt({ xs, ys }: Seams, [x, y]: Point): Polygon {
  return polygonOf({
    left: xs.findLast((seam) => seam <= x) ?? 0,
    right: xs.find((seam) => seam > x) ?? 1,
    top: ys.findLast((seam) => seam <= y) ?? 0,
    bottom: ys.find((seam) => seam > y) ?? 1,
  });
}
