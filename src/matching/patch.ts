import { type Affine, affine } from './affine.js';
import type { Blob } from './blobs.js';
import { POSITION_UNIT, sampleNear, sampleWithin, toPosition, within } from './warp.js';

/** A patch is this many samples a side, this many pixels of its level apart. */
const SIDE = 8;
const SPACING = 1.55;

/** The samples of a patch on one side of its direction. */
export const HALF_PATCH = (SIDE * SIDE) / 2;

/** The direction is measured at whole steps from the blob, each point against its opposite, the nearer weighing more. */
const RING_STEP = 2;
const RING_REACH = 2;
const RING_SIGMA = 2;
const RING = [0, 1, 2]
  .flatMap((y) => [-2, -1, 0, 1, 2].map((x) => ({ x, y })))
  .filter(({ x, y }) => (y > 0 || x > 0) && Math.hypot(x, y) < RING_REACH + 0.5);
const RING_XS = Int32Array.from(RING, ({ x }) => x * RING_STEP);
const RING_YS = Int32Array.from(RING, ({ y }) => y * RING_STEP);
const RING_WEIGHTS = Float64Array.from(RING, ({ x, y }) => Math.exp(-(x * x + y * y) / (2 * RING_SIGMA ** 2)));

/** In pixels: no sample of a blob that is this far from the border needs to be kept within it. */
const REACH = ((SIDE - 1) / 2) * SPACING * Math.SQRT2 + 1;

/** The contrast of a patch. Its samples are whole numbers, so that a descriptor is computed exactly. */
export const PATCH_UNIT = 4096;

/**
 * What surrounds a blob, turned to its direction, as a bright blob of unit contrast. The first `HALF_PATCH` numbers
 * are sums of samples that a mirror swaps, and the rest their differences, which a mirror negates.
 */
export interface Patch {
  samples: Float64Array;
  /** From the blob's own frame, where it points along x, to the picture's unit square. */
  frame: Affine;
}

const samples = new Float64Array(2 * HALF_PATCH);
const rawSamples = new Int32Array(2 * HALF_PATCH);

/** The samples last until the next call. */
export function patchOf({ level: { width, height, data }, x, y, isBright }: Blob): Patch {
  const isClear = Math.min(x, y, width - x, height - y) > REACH;
  const sign = isBright ? 1 : -1;
  // Towards the centroid of the brightness around the blob, or of the darkness.
  let momentX = 1e-9;
  let momentY = 0;
  const middleX = toPosition(x);
  const middleY = toPosition(y);
  for (let i = 0; i < RING_XS.length; i++) {
    const dx = Math.imul(RING_XS[i]!, POSITION_UNIT);
    const dy = Math.imul(RING_YS[i]!, POSITION_UNIT);
    const ahead = sampleNear(data, width, height, (middleX + dx) | 0, (middleY + dy) | 0);
    const slope = RING_WEIGHTS[i]! * (ahead - sampleNear(data, width, height, (middleX - dx) | 0, (middleY - dy) | 0));
    momentX += slope * RING_XS[i]!;
    momentY += slope * RING_YS[i]!;
  }
  const length = sign * Math.sqrt(momentX * momentX + momentY * momentY);
  const cos = momentX / length;
  const sin = momentY / length;
  const stepX = (cos * SPACING * POSITION_UNIT) | 0;
  const stepY = (sin * SPACING * POSITION_UNIT) | 0;
  sampleGrid(data, width, height, middleX, middleY, stepX, stepY, isClear);
  foldSamples(sign);
  return { samples, frame: affine(cos / width, -sin / width, x / width, sin / height, cos / height, y / height) };
}

/** Fills `rawSamples` row by row. Rows run along the step. */
function sampleGrid(
  data: Int32Array,
  width: number,
  height: number,
  middleX: number,
  middleY: number,
  stepX: number,
  stepY: number,
  isClear: boolean,
): void {
  let rowX = (middleX + (Math.imul(stepY - stepX, SIDE - 1) >> 1)) | 0;
  let rowY = (middleY - (Math.imul(stepY + stepX, SIDE - 1) >> 1)) | 0;
  for (let at = 0; at < SIDE * SIDE; rowX = (rowX - stepY) | 0, rowY = (rowY + stepX) | 0) {
    for (let x = rowX, y = rowY, end = at + SIDE; at < end; at++, x = (x + stepX) | 0, y = (y + stepY) | 0) {
      rawSamples[at] = sampleWithin(data, width, isClear ? x : within(x, width), isClear ? y : within(y, height));
    }
  }
}

function foldSamples(sign: number): void {
  let sum = 0;
  let energy = 0;
  for (let at = 0; at < SIDE * SIDE; at++) {
    sum = (sum + rawSamples[at]!) | 0;
    energy = (energy + Math.imul(rawSamples[at]!, rawSamples[at]!)) | 0;
  }
  const scale = (sign * PATCH_UNIT) / Math.sqrt(energy - sum * (sum / (SIDE * SIDE)) + 1);
  for (let at = 0; at < HALF_PATCH; at++) {
    const one = rawSamples[at]!;
    // The same column of the opposite row.
    const other = rawSamples[at ^ (SIDE * (SIDE - 1))]!;
    samples[at] = ((((one + other) | 0) - sum / HALF_PATCH) * scale) | 0;
    samples[HALF_PATCH + at] = (((one - other) | 0) * scale) | 0;
  }
}
