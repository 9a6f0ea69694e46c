import { blur } from './blur.js';
import type { Overlay } from './overlay.js';
import { type FinePlane, LEVEL, scratchPlane } from './plane.js';
import { matchTone } from './tone.js';

/** Differences are summed in cells of this side, and judged over each two by two cells. */
const CELL = 2;

/** A slope over two pixels that differs by less, in grey levels, is rounding. */
const ROUNDING = 1.5 * LEVEL;

/** Resampling leaves a difference of about this share of the slopes that are there. */
const RESAMPLING_SHARE = 0.06;

/** A change of colour may make an edge this much stronger or weaker than the tone curve says. */
const LARGEST_GAIN = 1.5;

/** What is left between two overlaid pictures once tone and sharpness are matched. */
export interface Differences {
  /** The worst spot, as a multiple of what noise and resampling would leave there. */
  worst: number;
  /** Where that is, in pixels. */
  x: number;
  y: number;
  /** All that differs, as a share of all the detail. */
  overall: number;
  noise: number;
  softness: number;
}

const [tonedScratch, residualScratch] = [scratchPlane(), scratchPlane()];
let cells = new Float32Array(0);

/**
 * Looks for what one picture shows and the other does not. A tone curve can only be followed one way, since it may
 * clip, so the other way is tried too unless the first leaves no spot worse than `goodEnough`.
 */
export function differencesBetween({ base, warped }: Overlay, goodEnough: number): Differences {
  const first = differencesOf(warped, base);
  if (first.worst <= goodEnough) return first;
  const second = differencesOf(base, warped);
  return second.worst < first.worst ? second : first;
}

function differencesOf(source: FinePlane, target: FinePlane): Differences {
  const toned = matchTone(source, target, tonedScratch(source));
  const softness = softnessOf(toned, target);
  const size = sumCells(toned, target, softness, residualScratch(source));
  return { ...judgeCells(size.columns, size.rows), softness };
}

/** The `k` for which `target` is most like `toned + k·∇²mean`: to first order, half the variance of its extra blur. */
function softnessOf({ width, height, data: toned }: FinePlane, { data: target }: FinePlane): number {
  let along = 0;
  let energy = 1;
  for (let y = 1; y < height - 1; y += 2) {
    for (let at = y * width + 1, end = at + width - 2; at < end; at += 2) {
      if ((toned[at - 1]! | toned[at + 1]! | toned[at - width]! | toned[at + width]!) < 0) continue;
      const curveToned = toned[at - 1]! + toned[at + 1]! + toned[at - width]! + toned[at + width]! - 4 * toned[at]!;
      const curveTarget =
        target[at - 1]! + target[at + 1]! + target[at - width]! + target[at + width]! - 4 * target[at]!;
      const curve = (curveToned + curveTarget) / 2;
      along += curve * (target[at]! - toned[at]!);
      energy += curve * curve;
    }
  }
  return along / energy;
}

/** Per cell: the energy of the slopes of each picture, and their product. */
function sumCells(
  toned: FinePlane,
  target: FinePlane,
  softness: number,
  spare: FinePlane,
): { columns: number; rows: number } {
  const { width, height } = toned;
  let a = toned.data;
  let b = target.data;
  const mask = toned.data;
  let margin = 1;
  if (Math.abs(softness) > 0.03) {
    const variance = Math.min(2 * Math.abs(softness), 2.5);
    // Pixels that are outside would bleed into the blur, so they borrow from the other picture first.
    const sharper = softness > 0 ? a : b;
    const filled = fillScratch(toned);
    for (let i = 0; i < width * height; i++) filled.data[i] = sharper[i]! < 0 ? Math.max(0, a[i]!, b[i]!) : sharper[i]!;
    blur(filled, spare, variance);
    if (softness > 0) a = spare.data;
    else b = spare.data;
    margin = 1 + Math.round(Math.sqrt(variance) * 1.5);
  }
  margin += 1;
  const columns = Math.max(0, Math.floor((width - 2 * margin) / CELL));
  const rows = Math.max(0, Math.floor((height - 2 * margin) / CELL));
  if (cells.length < columns * rows * 3) cells = new Float32Array(columns * rows * 4);
  const reach = margin;
  for (let row = 0, to = 0; row < rows; row++) {
    for (let column = 0, at = (margin + row * CELL) * width + margin; column < columns; column++, at += CELL, to += 3) {
      const up = at - reach * width;
      const down = at + (reach + 1) * width;
      if ((mask[up - reach]! | mask[up + reach + 1]! | mask[down - reach]! | mask[down + reach + 1]!) < 0) {
        cells[to] = -1;
        continue;
      }
      let aa = 0;
      let bb = 0;
      let ab = 0;
      for (let k = 0; k < 4; k++) {
        const i = at + (k & 1) + (k >> 1) * width;
        const ax = a[i + 1]! - a[i - 1]!;
        const ay = a[i + width]! - a[i - width]!;
        const bx = b[i + 1]! - b[i - 1]!;
        const by = b[i + width]! - b[i - width]!;
        aa = (aa + Math.imul(ax, ax) + Math.imul(ay, ay)) | 0;
        bb = (bb + Math.imul(bx, bx) + Math.imul(by, by)) | 0;
        ab = (ab + Math.imul(ax, bx) + Math.imul(ay, by)) | 0;
      }
      cells[to] = aa;
      cells[to + 1] = bb;
      cells[to + 2] = ab;
    }
  }
  return { columns, rows };
}
const fillScratch = scratchPlane();

let windows = new Float32Array(0);
const histogram = new Int32Array(256);

function judgeCells(columns: number, rows: number): Omit<Differences, 'softness'> {
  if (windows.length < columns * rows * 2) windows = new Float32Array(columns * rows * 3);
  histogram.fill(0);
  let [count, left, detail] = [0, 0, 1];
  const below = columns * 3;
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0, at = row * below; column < columns - 1; column++, at += 3) {
      const to = (row * columns + column) * 2;
      windows[to] = 0;
      windows[to + 1] = 0;
      if (cells[at]! < 0 || cells[at + 3]! < 0 || cells[at + below]! < 0 || cells[at + below + 3]! < 0) continue;
      const aa = cells[at]! + cells[at + 3]! + cells[at + below]! + cells[at + below + 3]! + 1;
      const bb = cells[at + 1]! + cells[at + 4]! + cells[at + below + 1]! + cells[at + below + 4]! + 1;
      const ab = cells[at + 2]! + cells[at + 5]! + cells[at + below + 2]! + cells[at + below + 5]!;
      const ratio = Math.sqrt(bb / aa);
      const gain = ratio > LARGEST_GAIN ? LARGEST_GAIN : ratio < 1 / LARGEST_GAIN ? 1 / LARGEST_GAIN : ratio;
      const energy = Math.max(0, gain * aa + bb / gain - 2 * ab);
      const residual = Math.sqrt(energy) / 4;
      windows[to] = residual;
      windows[to + 1] = Math.sqrt(aa < bb ? aa : bb) / 4;
      histogram[Math.min(255, residual | 0)]!++;
      count++;
      left += energy;
      detail += (aa + bb) / 2;
    }
  }
  let noise = 0;
  for (let seen = 0; seen < count / 2; noise++) seen += histogram[noise]!;
  const found = {
    worst: count > 0 ? 0 : Number.POSITIVE_INFINITY,
    x: 0,
    y: 0,
    overall: Math.sqrt(left / detail),
    noise: noise / LEVEL,
  };
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0, at = row * columns * 2; column < columns - 1; column++, at += 2) {
      const expected = ROUNDING + 1 * noise + RESAMPLING_SHARE * windows[at + 1]!;
      if (windows[at]! <= found.worst * expected) continue;
      found.worst = windows[at]! / expected;
      found.x = (column + 2) * CELL;
      found.y = (row + 2) * CELL;
    }
  }
  return found;
}
