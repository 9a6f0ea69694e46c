import type { Pixels } from '../model/pixels.js';
import type { Point } from './affine.js';
import { distance } from './integers.js';
import { type Box, type Polygon, polygonOf } from './polygon.js';

/** Where a picture that was put together from others is cut, from 0 to 1, in order. */
export interface Seams {
  xs: number[];
  ys: number[];
}

/** A picture jumps at a point if it changes there by this many grey levels more than to either side. */
const LEAST_JUMP = 4;

/** A seam is a whole row or column of which this share jumps. In a photograph a fifth does by chance. */
const LEAST_SEAM_SHARE = 0.55;

/** Every line is tried at a few points, and one where the given share of those jump is tried at more, and then at many. */
const FEW_PROBES = 20;
const MORE_PROBES = 37;
const PROMISING_SHARE = 0.35;
const MANY_PROBES = 96;

/** Beside a plain seam, a line that is much less plain is an edge within a panel. */
const LEAST_SHARE_OF_PLAINEST = 0.85;

/** No panel is a smaller share of the width or height. What is, is a frame, a bar or a gutter. */
const NARROWEST_PANEL = 0.17;

/** More than a three by three grid has is a pattern. A seam with a gutter is two lines. */
const MOST_SEAMS = 2;
const MOST_LINES = 4;

/** Whether a picture jumps in the middle of four values along a line across it. */
export function jumps(farBefore: number, before: number, after: number, farAfter: number): boolean {
  const excess = distance(after, before) - LEAST_JUMP;
  return ((distance(before, farBefore) - excess) & (distance(farAfter, after) - excess)) < 0;
}

/**
 * The seams of a mosaic, or nothing for a picture without one in each direction. It reads the full picture, where a
 * seam is far sharper than what it cuts through. Green stands in for luma.
 */
export function findSeams({ width, height, channels, data }: Pixels): Seams | undefined {
  const green = data.subarray(channels >> 1);
  const xs = seamsAcross(green, width, channels, height, width * channels);
  const ys = xs.length > 0 ? seamsAcross(green, height, width * channels, width, channels) : [];
  return ys.length > 0 ? { xs, ys } : undefined;
}

/** `across` and `along` are the steps in `data` from one line to the next, and from one pixel of a line to the next. */
function seamsAcross(data: Uint8Array, lines: number, across: number, length: number, along: number): number[] {
  const shareAt = (line: number, probes: number, isCrisp: boolean): number =>
    countJumps(data, line * across, across, length, along, probes, isCrisp) / probes;
  const border = Math.max(3, Math.round(lines * NARROWEST_PANEL));
  const found: { line: number; share: number }[] = [];
  // A jump is measured over two pixels, so every other line meets it.
  for (let line = border; line < lines - border; line += 2) {
    if (shareAt(line, FEW_PROBES, false) < PROMISING_SHARE || shareAt(line, MORE_PROBES, false) < PROMISING_SHARE)
      continue;
    const best = { line, share: 0 };
    for (let near = line - 1; near <= line + 1; near++) {
      const share = Math.max(shareAt(near, MANY_PROBES, true), shareAt(near, MANY_PROBES, false));
      if (share > best.share) Object.assign(best, { line: near, share });
    }
    if (best.share < LEAST_SEAM_SHARE) continue;
    found.push(best);
    line += 2;
  }
  if (found.length > MOST_LINES) return [];
  const seams: number[] = [];
  for (const { line, share } of found.sort((a, b) => b.share - a.share)) {
    const isApart = seams.every((seam) => Math.abs(seam - line) >= border);
    if (isApart && share >= found[0]!.share * LEAST_SHARE_OF_PLAINEST) seams.push(line);
  }
  return seams.length > MOST_SEAMS ? [] : seams.sort((a, b) => a - b).map((line) => (line + 0.5) / lines);
}

/** A seam that was never resampled lies between two pixels, and shows there however busy the panels are: it is crisp. */
function countJumps(
  data: Uint8Array,
  start: number,
  across: number,
  length: number,
  along: number,
  probes: number,
  isCrisp: boolean,
): number {
  const farBefore = Math.imul(across, isCrisp ? 2 : 3);
  const after = isCrisp ? 0 : across;
  const farAfter = Math.imul(across, isCrisp ? 1 : 3);
  const step = length / probes;
  let count = 0;
  for (let place = step / 2; place < length; place += step) {
    const at = (start + Math.imul(place | 0, along)) | 0;
    count += +jumps(data[at - farBefore]!, data[at - across]!, data[at + after]!, data[at + farAfter]!);
  }
  return count;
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
