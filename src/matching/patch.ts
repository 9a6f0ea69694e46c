import type { Affine } from './affine.js';
import type { Blob } from './blobs.js';
import { POSITION_UNIT, sampleNear, toPosition } from './warp.js';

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
  .filter(({ x, y }) => (y > 0 || x > 0) && Math.hypot(x, y) < RING_REACH + 0.5)
  .map(({ x, y }) => ({ x, y, weight: Math.exp(-(x * x + y * y) / (2 * RING_SIGMA ** 2)) }));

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

/** The samples last until the next call. */
export function patchOf(blob: Blob): Patch {
  const { level, x, y } = blob;
  const { width, height, data } = level;
  const { cos, sin } = directionOf(blob);
  const stepX = (cos * SPACING * POSITION_UNIT) | 0;
  const stepY = (sin * SPACING * POSITION_UNIT) | 0;
  const startX = (toPosition(x) - (stepX * (SIDE - 1)) / 2) | 0;
  const startY = (toPosition(y) - (stepY * (SIDE - 1)) / 2) | 0;
  let sum = 0;
  let energy = 0;
  for (let row = 0, at = 0; row < SIDE / 2; row++) {
    const asideX = Math.imul(SIDE - 1 - 2 * row, stepY) >> 1;
    const asideY = Math.imul(2 * row + 1 - SIDE, stepX) >> 1;
    for (let column = 0, alongX = startX, alongY = startY; column < SIDE; column++, at++) {
      const one = sampleNear(data, width, height, (alongX + asideX) | 0, (alongY + asideY) | 0);
      const other = sampleNear(data, width, height, (alongX - asideX) | 0, (alongY - asideY) | 0);
      samples[at] = one + other;
      samples[HALF_PATCH + at] = one - other;
      sum += one + other;
      energy += one * one + other * other;
      alongX = (alongX + stepX) | 0;
      alongY = (alongY + stepY) | 0;
    }
  }
  const scale = (blob.isBright ? 1 : -1) / Math.sqrt(energy - (sum * sum) / (SIDE * SIDE) + 1);
  for (let i = 0; i < HALF_PATCH; i++) {
    samples[i] = (samples[i]! - sum / HALF_PATCH) * scale;
    samples[HALF_PATCH + i]! *= scale;
  }
  return { samples, frame: [cos / width, -sin / width, x / width, sin / height, cos / height, y / height] };
}

/** The unit vector from the blob towards the centroid of the brightness around it, or of the darkness. */
function directionOf({ level: { width, height, data }, x, y, isBright }: Blob): { cos: number; sin: number } {
  const middleX = toPosition(x);
  const middleY = toPosition(y);
  let momentX = 1e-9;
  let momentY = 0;
  for (let i = 0; i < RING.length; i++) {
    const point = RING[i]!;
    const dx = (point.x * RING_STEP * POSITION_UNIT) | 0;
    const dy = (point.y * RING_STEP * POSITION_UNIT) | 0;
    const slope =
      sampleNear(data, width, height, middleX + dx, middleY + dy) -
      sampleNear(data, width, height, middleX - dx, middleY - dy);
    momentX += point.weight * slope * point.x;
    momentY += point.weight * slope * point.y;
  }
  const scale = (isBright ? 1 : -1) / Math.sqrt(momentX * momentX + momentY * momentY);
  return { cos: momentX * scale, sin: momentY * scale };
}
