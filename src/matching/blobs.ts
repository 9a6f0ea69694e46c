import { areaOf, type FinePlane, LEVEL, scratchPlane } from './plane.js';
import { depthOf, mapped, type Polygon, type Side, sidesOf } from './polygon.js';

/** A spot that is brighter or darker than all around it, in the pixels of the pyramid's level where it was found. */
export interface Blob {
  level: FinePlane;
  x: number;
  y: number;
  isBright: boolean;
  strength: number;
}

/** A blob with less curvature, in grey levels, is noise. */
const WEAKEST_CURVATURE = 0.3 * LEVEL;

/** Larger blobs survive more edits, so they rank a little higher: by this power of their size. */
const SIZE_BONUS = 0.25;

/** In pixels. Nearer the border, too little is seen of a blob's surroundings. */
const MARGIN = 3;

/** 1 for a round blob and 0 for a straight edge, which looks the same in every picture. */
const LEAST_ROUNDNESS = 0.45;

/** Blobs compete within the cells of a grid of this side: the nth of a cell has its strength divided by n. */
const GRID = 4;

/** A blob with less than this share of the strength that would get it in on its own is not worth ranking. */
const WEAKEST_CONTENDER = 0.4;

const [responseScratch, maximaScratch] = [scratchPlane(), scratchPlane()];

/** The strongest maxima of the Hessian determinant, away from the border of the picture's `content`. */
export function findBlobs(levels: readonly FinePlane[], count: number, content?: Polygon): Blob[] {
  const blobs: Blob[] = [];
  // From the smallest level up, so that the largest, which has most of the maxima, meets the highest bar.
  for (const level of levels.toReversed()) {
    addBlobs(level, blobs.length < count ? 0 : WEAKEST_CONTENDER * strengthAt(blobs, count), content, blobs);
  }
  // Each counts for less the more stronger ones lie near it, so that a crop of a quiet part still has some.
  const taken = new Uint16Array(GRID * GRID);
  for (const blob of blobs.sort((a, b) => b.strength - a.strength)) {
    const cell =
      Math.floor((blob.y / blob.level.height) * GRID) * GRID + Math.floor((blob.x / blob.level.width) * GRID);
    blob.strength /= ++taken[cell]!;
  }
  const bar = blobs.length > count ? strengthAt(blobs, count) : 0;
  return blobs.filter(({ strength }) => strength >= bar).slice(0, count);
}

/** The strength of the blob that has this rank, from 1. */
function strengthAt(blobs: readonly Blob[], rank: number): number {
  const strengths = new Float64Array(blobs.length);
  for (let i = 0; i < blobs.length; i++) strengths[i] = blobs[i]!.strength;
  return strengths.sort()[blobs.length - rank]!;
}

function addBlobs(level: FinePlane, leastStrength: number, content: Polygon | undefined, blobs: Blob[]): void {
  const { width, height, data } = level;
  const [response, maxima] = [responseScratch(level).data, maximaScratch(level).data];
  const gain = areaOf(level) ** (-SIZE_BONUS / 2);
  const weakest = (Math.max(4 * WEAKEST_CURVATURE, leastStrength / gain) ** 2) | 0;
  const sides = content && sidesOf(mapped(content, [width, 0, 0, 0, height, 0]));
  hessianDeterminant(data, width, height, response);
  for (let i = 0, count = findMaxima(response, width, height, weakest, maxima); i < count; i++) {
    const at = maxima[i]!;
    const here = response[at]!;
    const trace = data[at - 1]! + data[at + 1]! + data[at - width]! + data[at + width]! - 4 * data[at]!;
    if (here < LEAST_ROUNDNESS * 4 * trace * trace) continue;
    const x = (at % width) + 0.5 + peakOffset(response[at - 1]!, here, response[at + 1]!);
    const y = Math.floor(at / width) + 0.5 + peakOffset(response[at - width]!, here, response[at + width]!);
    if (sides && !isWellInside(sides, x, y)) continue;
    blobs.push({ level, x, y, isBright: trace < 0, strength: Math.sqrt(here) * gain });
  }
}

/** Writes the pixels that exceed `weakest` and their neighbours to `maxima`. @returns how many. */
function findMaxima(response: Int32Array, width: number, height: number, weakest: number, maxima: Int32Array): number {
  let count = 0;
  for (let y = MARGIN; y < height - MARGIN; y++) {
    for (let at = y * width + MARGIN, end = (y + 1) * width - MARGIN; at < end; at++) {
      const here = response[at]!;
      if (here <= weakest || here < response[at + 1]! || here <= response[at - 1]!) continue;
      const above = at - width;
      const below = at + width;
      if (here <= response[above]! || here < response[below]!) continue;
      if (here <= response[above - 1]! || here <= response[above + 1]!) continue;
      if (here >= response[below - 1]! && here >= response[below + 1]!) maxima[count++] = at;
    }
  }
  return count;
}

function isWellInside(sides: readonly Side[], x: number, y: number): boolean {
  return sides.every((side) => depthOf(side, x, y) >= MARGIN);
}

/** Sixteen times the determinant, which keeps it whole. The outermost pixels are left as they were. */
function hessianDeterminant(data: Int32Array, width: number, height: number, response: Int32Array): void {
  const { imul } = Math;
  for (let y = 1; y < height - 1; y++) {
    const start = y * width;
    let left = data[start]!;
    let here = data[start + 1]!;
    let slopeLeft = data[start + width]! - data[start - width]!;
    let above = data[start + 1 - width]!;
    let below = data[start + 1 + width]!;
    for (let at = start + 1, end = start + width - 1; at < end; at++) {
      const right = data[at + 1]!;
      const aboveRight = data[at + 1 - width]!;
      const belowRight = data[at + 1 + width]!;
      const cross = belowRight - aboveRight - slopeLeft;
      response[at] = (imul(left + right - 2 * here, above + below - 2 * here) << 4) - imul(cross, cross);
      slopeLeft = below - above;
      left = here;
      here = right;
      above = aboveRight;
      below = belowRight;
    }
  }
}

/** Where the parabola through three samples peaks. */
function peakOffset(before: number, here: number, after: number): number {
  return (after - before) / (2 * (2 * here - before - after));
}
