import type { Point } from './affine.js';
import type { Plane } from './plane.js';
import { type Box, type Polygon, polygonOf } from './polygon.js';

/** Where a picture that was put together from others is cut, from 0 to 1, in order. */
export interface Seams {
  xs: number[];
  ys: number[];
}

/** A picture jumps at a point if it changes there by this many grey levels more than to either side. */
const LEAST_JUMP = 4;

/** A seam is a whole row or column of which this share jumps. In a photograph a fifth does by chance. */
const LEAST_SEAM_SHARE = 0.48;

/** Beside a plain seam, a line that is much less plain is an edge within a panel. */
const LEAST_SHARE_OF_PLAINEST = 0.85;

/** No panel is a smaller share of the width or height. What is, is a frame, a bar or a gutter. */
const NARROWEST_PANEL = 0.17;

/** More than a three by three grid has is a pattern. A seam with a gutter is two lines. */
const MOST_SEAMS = 2;
const MOST_LINES = 4;

/** Whether a picture jumps in the middle of four values along a line across it, two pixels apart. */
export function jumps(farBefore: number, before: number, after: number, farAfter: number): boolean {
  return Math.abs(after - before) > LEAST_JUMP + Math.max(Math.abs(before - farBefore), Math.abs(farAfter - after));
}

/** The seams of a mosaic, or nothing for a picture without one in each direction. */
export function findSeams({ width, height, data }: Plane): Seams | undefined {
  const xs = seamsAcross(data, width, 1, height, width);
  const ys = xs.length > 0 ? seamsAcross(data, height, width, width, 1) : [];
  return ys.length > 0 ? { xs, ys } : undefined;
}

function seamsAcross(data: Uint8Array, lines: number, across: number, length: number, along: number): number[] {
  const border = Math.max(3, Math.round(lines * NARROWEST_PANEL));
  const shares = new Float64Array(lines);
  for (let line = border; line < lines - border; line++) {
    shares[line] = jumpingShare(data, line * across, across, along, length);
  }
  const seamLike = shares.filter((share, line) => share >= LEAST_SEAM_SHARE && shares[line - 1]! < LEAST_SEAM_SHARE);
  if (seamLike.length > MOST_LINES) return [];
  const seams: number[] = [];
  for (let least = LEAST_SEAM_SHARE; seams.length <= MOST_SEAMS; ) {
    const share = Math.max(...shares);
    if (share < least) return seams.sort((a, b) => a - b);
    const line = shares.indexOf(share);
    seams.push((line + 0.5 + (shares[line + 1]! - shares[line - 1]!) / (2 * share)) / lines);
    shares.fill(0, line - border, line + border);
    least = Math.max(least, share * LEAST_SHARE_OF_PLAINEST);
  }
  return [];
}

function jumpingShare(data: Uint8Array, start: number, across: number, along: number, length: number): number {
  let [jumping, count] = [0, 0];
  for (let i = 1; i < length; i += 2, count++) {
    const at = start + i * along;
    jumping += +jumps(data[at - 3 * across]!, data[at - across]!, data[at + across]!, data[at + 3 * across]!);
    // Most lines show soon enough that they will not get there.
    if (count - jumping > ((1 - LEAST_SEAM_SHARE) * length) / 2 + 1) return 0;
  }
  return jumping / count;
}

export function panelsBetween({ xs, ys }: Seams): Box[] {
  return [0, ...ys].flatMap((top, row) =>
    [0, ...xs].map((left, column) => ({ left, top, right: xs[column] ?? 1, bottom: ys[row] ?? 1 })),
  );
}

/** The panel that holds a point. */
export function panelAt(seams: Seams, [x, y]: Point): Polygon {
  const panels = panelsBetween(seams);
  return polygonOf(panels.find(({ right, bottom }) => x < right && y < bottom) ?? panels.at(-1)!);
}
