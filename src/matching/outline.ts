import { cosineBasis, transformRows } from './dct.js';
import { type FinePlane, scratchPlane } from './plane.js';
import { resize } from './warp.js';

/** An outline is the lowest terms of the picture squashed to a square: term `u, v` is at `v * TERMS + u`. */
const TERMS = 8;
export const OUTLINE_DIMENSIONS = TERMS * TERMS;

const SIDE = 24;
const BASIS = cosineBasis(TERMS, SIDE);

/** Without it the few lowest terms, which many pictures share, would decide alone. */
const WEIGHTS = Float64Array.from(
  { length: OUTLINE_DIMENSIONS },
  (_, i) => Math.hypot(Math.floor(i / TERMS), i % TERMS) ** 0.7,
);

const square = scratchPlane()({ width: SIDE, height: SIDE });
const samples = new Float64Array(SIDE * SIDE);
const halfway = new Float64Array(SIDE * TERMS);
const terms = new Float64Array(OUTLINE_DIMENSIONS);

/** The picture as a whole, at unit length, from a plane that is smooth at a 24th of its size. */
export function outlineOf(smooth: FinePlane): Float32Array {
  samples.set(resize(smooth, square).data.subarray(0, samples.length));
  transformRows(samples, SIDE, SIDE, BASIS, halfway);
  transformRows(halfway, TERMS, SIDE, BASIS, terms);
  let energy = 0;
  for (let i = 0; i < OUTLINE_DIMENSIONS; i++) energy += (terms[i]! * WEIGHTS[i]!) ** 2;
  const outline = new Float32Array(OUTLINE_DIMENSIONS);
  for (let i = 0; energy > 0 && i < OUTLINE_DIMENSIONS; i++) outline[i] = (terms[i]! * WEIGHTS[i]!) / Math.sqrt(energy);
  return outline;
}

/** The outline that the picture would have after one of `SYMMETRIES`. */
export function turned(outline: Float32Array, symmetry: number): Float32Array {
  const result = new Float32Array(OUTLINE_DIMENSIONS);
  for (let u = 0; u < TERMS; u++) {
    for (let v = 0; v < TERMS; v++) {
      const isNegated = (u & symmetry & 1) !== (v & (symmetry >> 1) & 1);
      result[symmetry & 4 ? u * TERMS + v : v * TERMS + u] = outline[v * TERMS + u]! * (isNegated ? -1 : 1);
    }
  }
  return result;
}

const products = new Float64Array(8);

/** The symmetry that makes the first outline most like the second, and their cosine then. */
export function bestSymmetry(a: Float32Array, b: Float32Array): { symmetry: number; cosine: number } {
  // Flips only change the signs of whole classes of terms, by the parity of u and v.
  products.fill(0);
  for (let v = 0; v < TERMS; v++) {
    for (let u = 0; u < TERMS; u++) {
      const parity = (u & 1) | ((v & 1) << 1);
      products[parity]! += a[v * TERMS + u]! * b[v * TERMS + u]!;
      products[4 + parity]! += a[v * TERMS + u]! * b[u * TERMS + v]!;
    }
  }
  let best = { symmetry: 0, cosine: -1 };
  for (let symmetry = 0; symmetry < 8; symmetry++) {
    const at = symmetry & 4;
    const signX = symmetry & 1 ? -1 : 1;
    const signY = symmetry & 2 ? -1 : 1;
    const cosine = products[at]! + signX * products[at + 1]! + signY * (products[at + 2]! + signX * products[at + 3]!);
    if (cosine > best.cosine) best = { symmetry, cosine };
  }
  return best;
}

/** Weights on the slope across, the slope down, and the curvature across less that down. No two turns tie by rule. */
const UPRIGHT = [0.45, 0.8, 0.25] as const;

/**
 * The outline under each symmetry that comes within `slack` of the most upright, the most upright first. An index
 * holds the first. A copy's first may be another, but then the two were close, so a search asks for them all.
 */
export function uprightOutlines(outline: Float32Array, slack: number): Float32Array[] {
  const ranked = Array.from({ length: 8 }, (_, symmetry) => {
    const across = outline[1]! * (symmetry & 1 ? -1 : 1);
    const down = outline[TERMS]! * (symmetry & 2 ? -1 : 1);
    const bulge = outline[2]! - outline[2 * TERMS]!;
    const [x, y, z] = symmetry & 4 ? [down, across, -bulge] : [across, down, bulge];
    return { symmetry, uprightness: UPRIGHT[0] * x + UPRIGHT[1] * y + UPRIGHT[2] * z };
  }).sort((a, b) => b.uprightness - a.uprightness);
  const likely = ranked.filter(({ uprightness }) => uprightness >= ranked[0]!.uprightness - slack);
  return likely.map(({ symmetry }) => turned(outline, symmetry));
}
