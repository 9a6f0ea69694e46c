import type { Overlay } from './overlay.js';
import { LEVEL } from './plane.js';

/** Slopes are taken relative to the mean of a block of this side, so that a shared vignette or ramp counts for nothing. */
const BLOCK = 8;

/** Two slopes agree if they are within 23° of each other. */
const AGREEING_COSINE_SQUARED = Math.cos((23 * Math.PI) / 180) ** 2;

/** A pixel is textured if its slope, over two pixels, is this share of the picture's mean, and this many grey levels. */
const TEXTURED_SHARE = 0.4;
const FAINTEST_SLOPE = 1 * LEVEL;

/** A few pixels agree by chance more easily than many, and the score is lowered by this over the root of their number. */
const CHANCE_ALLOWANCE = 4;

/** How far two overlaid pictures show the same thing. */
export interface Agreement {
  /** From 0 to 1: the share of textured pixels whose slopes point the same way, less an allowance for chance. */
  score: number;
  /** The same share of one picture's own texture, whichever is higher. A watermark adds texture, but hides little. */
  oneSided: number;
  /** How many pixels are textured in either. */
  textured: number;
}

/** Pixels that are textured, and those of them that agree: in either picture, in the base, and in the warped. */
const counts = new Int32Array(6);

const slopes = new Int32Array(BLOCK * BLOCK * 4);

export function agreementOf(overlay: Overlay): Agreement {
  const { width, height } = overlay.base;
  const [leastBase, leastWarped] = meanSlopes(overlay).map(
    (mean) => Math.max(FAINTEST_SLOPE, TEXTURED_SHARE * mean) ** 2,
  );
  counts.fill(0);
  // Every other pixel of a large picture says as much, since neighbours were blurred together.
  const stride = width * height > 4000 ? 2 : 1;
  for (let top = 1; top < height - 1; top += BLOCK) {
    for (let left = 1; left < width - 1; left += BLOCK) {
      countBlock(gatherSlopes(overlay, left, top, stride), leastBase! | 0, leastWarped! | 0);
    }
  }
  const scoreAt = (at: number): number =>
    counts[at] ? Math.max(0, counts[at + 1]! / counts[at] - CHANCE_ALLOWANCE / Math.sqrt(counts[at] * stride)) : 0;
  return { score: scoreAt(0), oneSided: Math.max(scoreAt(2), scoreAt(4)), textured: counts[0]! * stride };
}

function meanSlopes({ base: { width, height, data: base }, warped: { data: warped } }: Overlay): [number, number] {
  let sumBase = 0;
  let sumWarped = 0;
  let count = 1e-9;
  for (let y = 1; y < height - 1; y += 3) {
    for (let at = y * width + 1, end = at + width - 2; at < end; at += 3) {
      if ((warped[at - 1]! | warped[at + 1]! | warped[at - width]! | warped[at + width]!) < 0) continue;
      sumBase += Math.abs(base[at + 1]! - base[at - 1]!) + Math.abs(base[at + width]! - base[at - width]!);
      sumWarped += Math.abs(warped[at + 1]! - warped[at - 1]!) + Math.abs(warped[at + width]! - warped[at - width]!);
      count++;
    }
  }
  return [(0.8 * sumBase) / count, (0.8 * sumWarped) / count];
}

/** Fills `slopes` with x and y of the base, then of the warped, for each shared pixel. @returns how many numbers. */
function gatherSlopes(overlay: Overlay, left: number, top: number, stride: number): number {
  const { width, height, data: base } = overlay.base;
  const warped = overlay.warped.data;
  const right = Math.min(left + BLOCK, width - 1);
  let length = 0;
  for (let y = top, bottom = Math.min(top + BLOCK, height - 1); y < bottom; y++) {
    for (let at = y * width + left + (y & (stride - 1)), end = y * width + right; at < end; at += stride) {
      const west = warped[at - 1]!;
      const east = warped[at + 1]!;
      const north = warped[at - width]!;
      const south = warped[at + width]!;
      if ((west | east | north | south) < 0) continue;
      slopes[length++] = base[at + 1]! - base[at - 1]!;
      slopes[length++] = base[at + width]! - base[at - width]!;
      slopes[length++] = east - west;
      slopes[length++] = south - north;
    }
  }
  return length;
}

function countBlock(length: number, leastBase: number, leastWarped: number): void {
  if (length < 32) return;
  let meanAx = 0;
  let meanAy = 0;
  let meanBx = 0;
  let meanBy = 0;
  for (let i = 0; i < length; i += 4) {
    meanAx += slopes[i]!;
    meanAy += slopes[i + 1]!;
    meanBx += slopes[i + 2]!;
    meanBy += slopes[i + 3]!;
  }
  const share = 4 / length;
  meanAx *= share;
  meanAy *= share;
  meanBx *= share;
  meanBy *= share;
  // Six counts of up to 64, three to a number.
  let textured = 0;
  let agreeing = 0;
  for (let i = 0; i < length; i += 4) {
    const ax = slopes[i]! - meanAx;
    const ay = slopes[i + 1]! - meanAy;
    const bx = slopes[i + 2]! - meanBx;
    const by = slopes[i + 3]! - meanBy;
    const energyA = ax * ax + ay * ay;
    const energyB = bx * bx + by * by;
    const dot = ax * bx + ay * by;
    const inA = +(energyA > leastBase);
    const inB = +(energyB > leastWarped);
    const flags = inA | inB | (inA << 8) | (inB << 16);
    textured += flags;
    agreeing += Math.imul(flags, +(dot * Math.abs(dot) > AGREEING_COSINE_SQUARED * energyA * energyB));
  }
  for (let i = 0; i < 3; i++) {
    counts[2 * i]! += (textured >> (8 * i)) & 255;
    counts[2 * i + 1]! += (agreeing >> (8 * i)) & 255;
  }
}
