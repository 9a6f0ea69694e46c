import type { Affine } from './affine.js';
import type { Blob } from './blobs.js';
import { sampleAt } from './warp.js';

/** A patch is this many samples a side, this many pixels of its level apart. */
const SIDE = 8;
const SPACING = 1.55;

/** The samples of a patch on one side of its direction. */
export const HALF_PATCH = (SIDE * SIDE) / 2;

/** Where the direction is measured, in pixels from the blob; each point is compared with its opposite. */
const RING_STEP = 2;
const RING_SIGMA = 4;
const RING = [0, 1, 2]
  .flatMap((row) => [-2, -1, 0, 1, 2].map((column) => ({ x: column * RING_STEP, y: row * RING_STEP })))
  .filter(({ x, y }) => (y > 0 || x > 0) && Math.hypot(x, y) < 2.5 * RING_STEP)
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
  const [cos, sin] = directionOf(blob);
  const middle = (SIDE - 1) / 2;
  let sum = 0;
  let energy = 0;
  for (let row = 0, at = 0; row < SIDE / 2; row++) {
    const asideX = (middle - row) * SPACING * sin;
    const asideY = (row - middle) * SPACING * cos;
    for (let column = 0; column < SIDE; column++, at++) {
      const alongX = x + (column - middle) * SPACING * cos;
      const alongY = y + (column - middle) * SPACING * sin;
      const one = sampleAt(level, alongX + asideX, alongY + asideY);
      const other = sampleAt(level, alongX - asideX, alongY - asideY);
      samples[at] = one + other;
      samples[HALF_PATCH + at] = one - other;
      sum += one + other;
      energy += one * one + other * other;
    }
  }
  const scale = (blob.isBright ? 1 : -1) / Math.sqrt(energy - (sum * sum) / (SIDE * SIDE) + 1);
  for (let i = 0; i < HALF_PATCH; i++) {
    samples[i] = (samples[i]! - sum / HALF_PATCH) * scale;
    samples[HALF_PATCH + i]! *= scale;
  }
  const { width, height } = level;
  return { samples, frame: [cos / width, -sin / width, x / width, sin / height, cos / height, y / height] };
}

/** The unit vector from the blob towards the centroid of the brightness around it, or of the darkness. */
function directionOf({ level, x, y, isBright }: Blob): [number, number] {
  let momentX = 1e-9;
  let momentY = 0;
  for (const point of RING) {
    const slope =
      point.weight * (sampleAt(level, x + point.x, y + point.y) - sampleAt(level, x - point.x, y - point.y));
    momentX += slope * point.x;
    momentY += slope * point.y;
  }
  const scale = (isBright ? 1 : -1) / Math.sqrt(momentX * momentX + momentY * momentY);
  return [momentX * scale, momentY * scale];
}
