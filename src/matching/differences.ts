import { blur } from './blur.js';
import type { Overlay } from './overlay.js';
import { areaOf, type FinePlane, LEVEL, scratchPlane } from './plane.js';
import { matchTone } from './tone.js';

/** Slopes are summed in cells of two by two pixels, at two of them, and judged over each spot of two by two cells. */
const CELL = 2;
const SLOPES_PER_SPOT = 8;

/** A slope over two pixels that differs by less, in grey levels, is rounding. */
const ROUNDING = 1.5 * LEVEL;

/** Resampling leaves a difference of about this share of the slopes that are there. */
const RESAMPLING_SHARE = 0.07;

/** A change of colour may make an edge this much stronger or weaker than the tone curve says. */
const LARGEST_GAIN = 1.5;

/** The sharper picture is blurred to match the other if they differ by this variance, but by no more than the second. */
const LEAST_EXTRA_BLUR = 0.12;
const MOST_EXTRA_BLUR = 2.4;

/** In a cell's sums: part of it is `OUTSIDE`. */
const UNSEEN = -1;

/** What is left between two overlaid pictures once tone and sharpness are matched. */
export interface Differences {
  /** The worst spot, as a multiple of what noise and resampling would leave there. */
  worst: number;
  /** All that differs, as a share of all the detail. */
  overall: number;
}

const [tonedScratch, filledScratch, blurredScratch, cellScratch, spotScratch] = Array.from({ length: 5 }, scratchPlane);
const histogram = new Int32Array(256);
const totals = new Float64Array(2);

/**
 * Looks for what one picture shows and the other does not. A tone curve can only be followed one way, since it may
 * clip, so the other way is tried too if the first leaves a worst spot between the two given sizes.
 */
export function differencesBetween({ base, warped }: Overlay, [low, high]: readonly [number, number]): Differences {
  const first = differencesOf(warped, base);
  if (first.worst <= low || first.worst > high) return first;
  const second = differencesOf(base, warped);
  return second.worst < first.worst ? second : first;
}

function differencesOf(source: FinePlane, target: FinePlane): Differences {
  const toned = matchTone(source, target, tonedScratch!(source));
  const extraBlur = extraBlurOf(target, toned);
  const variance = Math.min(Math.abs(extraBlur), MOST_EXTRA_BLUR);
  if (variance < LEAST_EXTRA_BLUR) return judgeCells(sumCells(toned, target, toned, 2));
  const [sharper, softer] = extraBlur > 0 ? [toned, target] : [target, toned];
  const blurred = blur(filledFrom(sharper, softer), blurredScratch!(source), variance);
  return judgeCells(sumCells(blurred, softer, toned, 2 + Math.round(Math.sqrt(variance) * 1.5)));
}

/** By what variance `target` is more blurred than `toned`. To first order a blur adds half of it times the Laplacian. */
function extraBlurOf({ data: target }: FinePlane, { width, height, data: toned }: FinePlane): number {
  let along = 0;
  let energy = 0.5;
  const step = width * height > 4000 ? 3 : 1;
  for (let y = 1; y < height - 1; y += step) {
    for (let at = y * width + 1, end = at + width - 2; at < end; at += step) {
      if ((toned[at - 1]! | toned[at + 1]! | toned[at - width]! | toned[at + width]!) < 0) continue;
      const curve = laplacianAt(toned, at, width) + laplacianAt(target, at, width);
      along += curve * (target[at]! - toned[at]!);
      energy += curve * curve;
    }
  }
  return (4 * along) / energy;
}

function laplacianAt(data: Int32Array, at: number, width: number): number {
  return data[at - 1]! + data[at + 1]! + data[at - width]! + data[at + width]! - 4 * data[at]!;
}

/** What is `OUTSIDE` would bleed into a blur, so it is taken from the other picture first. */
function filledFrom(plane: FinePlane, other: FinePlane): FinePlane {
  const filled = filledScratch!(plane);
  const from = plane.data;
  const spare = other.data;
  const to = filled.data;
  for (let i = 0, area = areaOf(plane); i < area; i++) {
    const value = from[i]!;
    to[i] = value < 0 ? Math.max(0, spare[i]!) : value;
  }
  return filled;
}

/** For each cell at least `margin` inside the mask: the energy of each picture's slopes, and their product. */
function sumCells({ data: a }: FinePlane, { data: b }: FinePlane, mask: FinePlane, margin: number): FinePlane {
  const { imul } = Math;
  const { width, height, data: seen } = mask;
  const columns = Math.max(0, Math.floor((width - 2 * margin) / CELL));
  const rows = Math.max(0, Math.floor((height - 2 * margin) / CELL));
  const cells = cellScratch!({ width: columns * 3, height: rows });
  const sums = cells.data;
  const up = margin * width;
  const down = (margin + 1) * width;
  for (let row = 0, to = 0; row < rows; row++) {
    for (let column = 0, at = (margin + row * CELL) * width + margin; column < columns; column++, at += CELL, to += 3) {
      const left = at - margin;
      const right = at + margin + 1;
      if ((seen[left - up]! | seen[right - up]! | seen[left + down]! | seen[right + down]!) < 0) {
        sums[to] = UNSEEN;
        continue;
      }
      // The slopes at the cell's first and last pixel, which share two neighbours.
      const last = at + width + 1;
      const aEast = a[at + 1]!;
      const aSouth = a[at + width]!;
      const bEast = b[at + 1]!;
      const bSouth = b[at + width]!;
      const a0 = aEast - a[at - 1]!;
      const a1 = aSouth - a[at - width]!;
      const a2 = a[last + 1]! - aSouth;
      const a3 = a[last + width]! - aEast;
      const b0 = bEast - b[at - 1]!;
      const b1 = bSouth - b[at - width]!;
      const b2 = b[last + 1]! - bSouth;
      const b3 = b[last + width]! - bEast;
      sums[to] = imul(a0, a0) + imul(a1, a1) + imul(a2, a2) + imul(a3, a3);
      sums[to + 1] = imul(b0, b0) + imul(b1, b1) + imul(b2, b2) + imul(b3, b3);
      sums[to + 2] = imul(a0, b0) + imul(a1, b1) + imul(a2, b2) + imul(a3, b3);
    }
  }
  return cells;
}

function judgeCells(cells: FinePlane): Differences {
  const spots = spotScratch!(cells).data;
  const count = sumSpots(cells, spots);
  return { worst: worstOf(spots, count), overall: Math.sqrt((2 * totals[0]!) / totals[1]!) };
}

/** Writes for each spot the slope that differs and the slope that both have, and their energies to `totals`. @returns how many. */
function sumSpots({ width, height, data: cells }: FinePlane, spots: Int32Array): number {
  histogram.fill(0);
  let count = 0;
  let differing = 0;
  let detail = 0.5;
  for (let row = 0; row < height - 1; row++) {
    let leftA = UNSEEN;
    let leftB = 0;
    let leftBoth = 0;
    for (let at = row * width, end = at + width; at < end; at += 3) {
      const upper = cells[at]!;
      const lower = cells[at + width]!;
      const rightA = (upper | lower) < 0 ? UNSEEN : upper + lower;
      const rightB = cells[at + 1]! + cells[at + width + 1]!;
      const rightBoth = cells[at + 2]! + cells[at + width + 2]!;
      if ((leftA | rightA) >= 0) {
        const energyA = leftA + rightA;
        const energyB = leftB + rightB;
        const weaker = Math.min(energyA, energyB);
        const left = residualEnergy(weaker, energyA + energyB - weaker, leftBoth + rightBoth);
        const residual = Math.sqrt(left / SLOPES_PER_SPOT) | 0;
        spots[2 * count] = residual;
        spots[2 * count++ + 1] = weaker;
        histogram[Math.min(residual, histogram.length - 1)]!++;
        differing += left;
        detail += energyA + energyB;
      }
      leftA = rightA;
      leftB = rightB;
      leftBoth = rightBoth;
    }
  }
  totals[0] = differing;
  totals[1] = detail;
  return count;
}

/** What is left of two sets of slopes once the weaker is raised, and the stronger lowered, as far as is allowed. */
function residualEnergy(weaker: number, stronger: number, product: number): number {
  const gain = Math.min(LARGEST_GAIN, Math.sqrt((stronger + 1) / (weaker + 1)));
  const both = weaker * gain + stronger / gain;
  return Math.abs(both - 2 * product);
}

function worstOf(spots: Int32Array, count: number): number {
  let medianResidual = 0;
  for (let seen = 0; seen < count / 2; medianResidual++) seen += histogram[medianResidual]!;
  const noise = ROUNDING + medianResidual;
  let worst = count > 0 ? 0 : Number.POSITIVE_INFINITY;
  for (let at = 0; at < 2 * count; at += 2) {
    const residual = spots[at]!;
    if (residual <= worst * noise) continue;
    worst = Math.max(worst, residual / (noise + RESAMPLING_SHARE * Math.sqrt(spots[at + 1]! / SLOPES_PER_SPOT)));
  }
  return worst;
}
