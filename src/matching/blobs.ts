import { selectRank } from '../model/select-rank.js';
import { scaling } from './affine.js';
import { areaOf, type FinePlane, LEVEL, scratchPlane } from './plane.js';
import { isWithin, mapped, type Polygon, sidesOf } from './polygon.js';

/** A spot that is brighter or darker than all around it, in the pixels of the pyramid's level where it was found. */
export interface Blob {
  level: FinePlane;
  x: number;
  y: number;
  isBright: boolean;
  /** How many of the blobs that were found with it are stronger, as a share of how many were wanted. */
  rank: number;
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

/** Candidates are ranked as single numbers: their strength in whole parts of this, and below it their index. */
const STRENGTH_UNIT = 1 / 64;
const INDEX_BITS = 12;
const MOST_CANDIDATES = 1 << INDEX_BITS;

const [responseScratch, maximaScratch] = [scratchPlane(), scratchPlane()];

/** The candidates of one search, in columns. */
const xs = new Float64Array(MOST_CANDIDATES);
const ys = new Float64Array(MOST_CANDIDATES);
const levelIndexes = new Uint8Array(MOST_CANDIDATES);
const cells = new Uint8Array(MOST_CANDIDATES);
const areBright = new Uint8Array(MOST_CANDIDATES);
const ranks = new Int32Array(MOST_CANDIDATES);
const takenInCell = new Int32Array(GRID * GRID);

/** The strongest maxima of the Hessian determinant, away from the border of the picture's `content`. */
export function findBlobs(levels: readonly FinePlane[], count: number, content?: Polygon): Blob[] {
  let found = 0;
  // From the smallest level up, so that the largest, which has most of the maxima, meets the highest bar.
  for (let index = levels.length - 1; index >= 0; index--) {
    const bar = found < count ? 0 : (selectRank(ranks, found, found - count) >> INDEX_BITS) * STRENGTH_UNIT;
    found = addCandidates(levels[index]!, index, WEAKEST_CONTENDER * bar, content, found);
  }
  // Each counts for less the more stronger ones lie near it, so that a crop of a quiet part still has some.
  ranks.subarray(0, found).sort();
  takenInCell.fill(0);
  for (let at = found - 1; at >= 0; at--) {
    const i = ranks[at]! & (MOST_CANDIDATES - 1);
    ranks[at] = (((ranks[at]! >> INDEX_BITS) / ++takenInCell[cells[i]!]!) << INDEX_BITS) | i;
  }
  const first = Math.max(0, found - count);
  if (first > 0) selectRank(ranks, found, first);
  ranks.subarray(first, found).sort();
  const blobs: Blob[] = [];
  for (let at = first; at < found; at++) {
    const i = ranks[at]! & (MOST_CANDIDATES - 1);
    blobs.push({
      level: levels[levelIndexes[i]!]!,
      x: xs[i]!,
      y: ys[i]!,
      isBright: areBright[i] === 1,
      rank: (found - 1 - at) / count,
    });
  }
  return blobs;
}

/** Adds one level's candidates to the `before` that there are. @returns how many there are then. */
function addCandidates(
  level: FinePlane,
  levelIndex: number,
  leastStrength: number,
  content: Polygon | undefined,
  before: number,
): number {
  const { width, height, data } = level;
  const response = responseScratch(level).data;
  const maxima = maximaScratch(level).data;
  const gain = areaOf(level) ** (-SIZE_BONUS / 2);
  const weakest = (Math.max(4 * WEAKEST_CURVATURE, leastStrength / gain) ** 2) | 0;
  const sides = content && sidesOf(mapped(content, scaling(width, height)));
  hessianDeterminant(data, width, height, response);
  let found = before;
  for (let i = 0, count = findMaxima(response, width, height, weakest, maxima); i < count; i++) {
    const at = maxima[i]!;
    const here = response[at]!;
    const trace = data[at - 1]! + data[at + 1]! + data[at - width]! + data[at + width]! - 4 * data[at]!;
    if (here < LEAST_ROUNDNESS * 4 * trace * trace) continue;
    const x = (at % width) + 0.5 + peakOffset(response[at - 1]!, here, response[at + 1]!);
    const y = ((at / width) | 0) + 0.5 + peakOffset(response[at - width]!, here, response[at + width]!);
    if (found === MOST_CANDIDATES || (sides && !isWithin(sides, x, y, MARGIN))) continue;
    xs[found] = x;
    ys[found] = y;
    levelIndexes[found] = levelIndex;
    cells[found] = (((y / height) * GRID) | 0) * GRID + (((x / width) * GRID) | 0);
    areBright[found] = +(trace < 0);
    ranks[found] = (((Math.sqrt(here) * gain) / STRENGTH_UNIT) << INDEX_BITS) | found;
    found++;
  }
  return found;
}

/** Writes the pixels that exceed `weakest` and their neighbours to `maxima`. @returns how many. */
function findMaxima(response: Int32Array, width: number, height: number, weakest: number, maxima: Int32Array): number {
  // Along rows first and without branches, since whether a pixel passes cannot be predicted.
  let passed = 0;
  for (let y = MARGIN; y < height - MARGIN; y++) {
    let at = (Math.imul(y, width) + MARGIN) | 0;
    let left = response[at - 1]!;
    let here = response[at]!;
    for (const end = (at + width - 2 * MARGIN) | 0; at < end; at = (at + 1) | 0) {
      const right = response[(at + 1) | 0]!;
      maxima[passed] = at;
      passed = (passed + (((weakest - here) & (left - here) & ~(here - right)) >>> 31)) | 0;
      left = here;
      here = right;
    }
  }
  let count = 0;
  for (let i = 0; i < passed; i++) {
    const at = maxima[i]!;
    const here = response[at]!;
    const above = (at - width) | 0;
    const below = (at + width) | 0;
    const overAbove = (response[above - 1]! - here) & (response[above]! - here) & (response[above + 1]! - here);
    const underBelow = (here - response[below - 1]!) | (here - response[below]!) | (here - response[below + 1]!);
    maxima[count] = at;
    count = (count + ((overAbove & ~underBelow) >>> 31)) | 0;
  }
  return count;
}

/** Sixteen times the determinant, which keeps it whole. Pixels that no maximum is beside are left as they were. */
function hessianDeterminant(data: Int32Array, width: number, height: number, response: Int32Array): void {
  const { imul } = Math;
  for (let y = MARGIN - 1; y <= height - MARGIN; y++) {
    const start = y * width + MARGIN - 2;
    let left = data[start]!;
    let here = data[start + 1]!;
    let slopeLeft = data[start + width]! - data[start - width]!;
    let above = data[start + 1 - width]!;
    let below = data[start + 1 + width]!;
    for (let at = start + 1, end = start + width - 2 * MARGIN + 3; at < end; at = (at + 1) | 0) {
      const right = data[(at + 1) | 0]!;
      const aboveRight = data[(at + 1 - width) | 0]!;
      const belowRight = data[(at + 1 + width) | 0]!;
      const cross = (belowRight - aboveRight - slopeLeft) | 0;
      response[at] = (imul(left + right - (here << 1), above + below - (here << 1)) << 4) - imul(cross, cross);
      slopeLeft = (below - above) | 0;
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
