import type { Patch } from './lens.js';
import { VIDEO_THRESHOLDS } from './thresholds.js';

/** A cell moves if its standard deviation over a moment is this share of the contrast, and this many grey levels. */
const MOVING_SHARE = 0.06;
const MOVING_LEVELS = 1.2;

/** Compression adds flicker to a still scene and swallows faint motion, up to this multiple of those. */
export const PLAINLY_LIVELY = 3;

/** In a fade one copy turns blank before the other, which then has no more contrast than this, in grey levels. */
const FADING_CONTRAST = 2;

/** How much of a cell's own motion, and how many times the typical cell's, compression and resampling may leave. */
const RESIDUAL_OF_MOTION = 0.5;
const RESIDUAL_OF_TYPICAL = 3;

/**
 * - `SAME`: things move alike in both.
 * - `QUIET`: both look alike and nothing moves, which any two recordings of one fixed camera might do.
 * - `BLANK`: neither shows anything.
 */
export type MomentKind = 'SAME' | 'QUIET' | 'BLANK' | 'DIFFERENT';

/** How about a second of one video compares with a second of another. */
export interface Moment {
  kind: MomentKind;
  /** The mean correlation of their frames. */
  look: number;
  /** The correlation of what is left of them once all that stands still is taken away. */
  motion: number;
  /** How much moves in the calmer of the two, as a multiple of the least that counts. */
  liveliness: number;
  /** The worst cell's difference in motion, as a multiple of what edits leave. Above 1, something is in one only. */
  worstSpot: number;
}

/** Compares two equally long runs of patches, frame by frame. */
export function compareMoments(a: readonly Patch[], b: readonly Patch[]): Moment {
  const shown = [...a.keys()].filter(
    (i) => a[i]!.contrast * b[i]!.contrast > 0 || a[i]!.contrast + b[i]!.contrast > FADING_CONTRAST,
  );
  if (shown.length === 0) return { kind: 'BLANK', look: 0, motion: 0, liveliness: 0, worstSpot: 0 };
  const [first, second] = [shown.map((i) => a[i]!), shown.map((i) => b[i]!)];
  const { ofA, ofB, ofBoth, look } = variancesOf(first, second);
  const motion = sumOf(ofBoth) / (Math.sqrt(sumOf(ofA) * sumOf(ofB)) || 1);
  const floors = [first, second].map(leastMotionOf);
  const liveliness = [ofA, ofB].map((variances, i) => Math.sqrt(Math.max(...variances)) / floors[i]!);
  const worstSpot = worstSpotOf(ofA, ofB, ofBoth, Math.max(...floors));
  return {
    kind: kindOf(look, motion, liveliness),
    look,
    motion,
    liveliness: Math.min(...liveliness),
    worstSpot,
  };
}

function kindOf(look: number, motion: number, liveliness: readonly number[]): MomentKind {
  if (look < VIDEO_THRESHOLDS.overlaidLook) return 'DIFFERENT';
  const leastMotion = look < VIDEO_THRESHOLDS.look ? VIDEO_THRESHOLDS.overlaidMotion : VIDEO_THRESHOLDS.motion;
  if (Math.min(...liveliness) >= 1 && motion >= leastMotion) return 'SAME';
  return Math.max(...liveliness) < PLAINLY_LIVELY && look >= VIDEO_THRESHOLDS.quietLook ? 'QUIET' : 'DIFFERENT';
}

/** For each cell its variance over time in each run, and their covariance. */
function variancesOf(
  a: readonly Patch[],
  b: readonly Patch[],
): { ofA: Float64Array; ofB: Float64Array; ofBoth: Float64Array; look: number } {
  const [count, size] = [a.length, a[0]!.cells.length];
  const sums = new Float64Array(5 * size);
  const [sumA, sumB, ofA, ofB, ofBoth] = [0, 1, 2, 3, 4].map((i) => sums.subarray(i * size, (i + 1) * size)) as [
    Float64Array,
    Float64Array,
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  for (let i = 0; i < count; i++) {
    const first = a[i]!.cells;
    const second = b[i]!.cells;
    for (let cell = 0; cell < size; cell++) {
      const x = first[cell]!;
      const y = second[cell]!;
      sumA[cell]! += x;
      sumB[cell]! += y;
      ofA[cell]! += x * x;
      ofB[cell]! += y * y;
      ofBoth[cell]! += x * y;
    }
  }
  const look = sumOf(ofBoth) / (count * size);
  for (let cell = 0; cell < size; cell++) {
    const meanA = sumA[cell]! / count;
    const meanB = sumB[cell]! / count;
    ofA[cell] = Math.max(0, ofA[cell]! / count - meanA * meanA);
    ofB[cell] = Math.max(0, ofB[cell]! / count - meanB * meanB);
    ofBoth[cell] = ofBoth[cell]! / count - meanA * meanB;
  }
  return { ofA, ofB, ofBoth, look };
}

/** The least standard deviation of a cell that is more than noise. */
function leastMotionOf(patches: readonly Patch[]): number {
  const contrast = patches.reduce((sum, patch) => sum + patch.contrast, 0) / patches.length;
  return Math.max(MOVING_SHARE, MOVING_LEVELS / contrast);
}

function worstSpotOf(ofA: Float64Array, ofB: Float64Array, ofBoth: Float64Array, floor: number): number {
  const residuals = ofA.map((variance, cell) => Math.sqrt(Math.max(0, variance + ofB[cell]! - 2 * ofBoth[cell]!)));
  const allowed = floor + RESIDUAL_OF_TYPICAL * residuals.toSorted()[residuals.length >> 1]!;
  let worst = 0;
  for (let cell = 0; cell < residuals.length; cell++) {
    const own = RESIDUAL_OF_MOTION * Math.sqrt(Math.min(ofA[cell]!, ofB[cell]!));
    worst = Math.max(worst, residuals[cell]! / (allowed + own));
  }
  return worst;
}

function sumOf(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i]!;
  return sum;
}
