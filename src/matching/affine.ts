import type { Size } from './plane.js';

/** Takes `(x, y)` to `(m0·x + m1·y + m2, m3·x + m4·y + m5)`. */
export type Affine = readonly [number, number, number, number, number, number];

export type Point = readonly [x: number, y: number];

/** The eight flips and quarter turns of the unit square. Bit 0 flips x, bit 1 flips y, and bit 2 then swaps them. */
export const SYMMETRIES: readonly Affine[] = Array.from({ length: 8 }, (_, bits) => {
  const x = bits & 1 ? ([-1, 0, 1] as const) : ([1, 0, 0] as const);
  const y = bits & 2 ? ([0, -1, 1] as const) : ([0, 1, 0] as const);
  return bits & 4 ? [...y, ...x] : [...x, ...y];
});

export function apply(m: Affine, x: number, y: number): Point {
  return [m[0] * x + m[1] * y + m[2], m[3] * x + m[4] * y + m[5]];
}

/** `first`, then `second`. */
export function compose(first: Affine, second: Affine): Affine {
  return [
    second[0] * first[0] + second[1] * first[3],
    second[0] * first[1] + second[1] * first[4],
    second[0] * first[2] + second[1] * first[5] + second[2],
    second[3] * first[0] + second[4] * first[3],
    second[3] * first[1] + second[4] * first[4],
    second[3] * first[2] + second[4] * first[5] + second[5],
  ];
}

/** How areas grow. Negative for a mirror. */
export function determinant(m: Affine): number {
  return m[0] * m[4] - m[1] * m[3];
}

export function invert(m: Affine): Affine {
  const d = determinant(m);
  return [m[4] / d, -m[1] / d, (m[1] * m[5] - m[4] * m[2]) / d, -m[3] / d, m[0] / d, (m[3] * m[2] - m[0] * m[5]) / d];
}

/** The same map between unit squares, as one between pixels. */
export function inPixels(m: Affine, from: Size, to: Size): Affine {
  return compose(compose([1 / from.width, 0, 0, 0, 1 / from.height, 0], m), [to.width, 0, 0, 0, to.height, 0]);
}

/** The same map between pixels, as one between unit squares. */
export function inUnits(m: Affine, from: Size, to: Size): Affine {
  return compose(compose([from.width, 0, 0, 0, from.height, 0], m), [1 / to.width, 0, 0, 0, 1 / to.height, 0]);
}

/** The longest that a unit step can become, over the shortest. */
export function distortion(m: Affine): number {
  const half = (m[0] ** 2 + m[1] ** 2 + m[3] ** 2 + m[4] ** 2) / (2 * Math.abs(determinant(m)));
  return half + Math.sqrt(Math.max(0, half * half - 1));
}

/** Solves a small linear system by elimination, overwriting both. It must be positive definite, as in least squares. */
export function solve(matrix: Float64Array, vector: Float64Array): Float64Array {
  const n = vector.length;
  for (let pivot = 0; pivot < n; pivot++) {
    for (let row = pivot + 1; row < n; row++) {
      const factor = matrix[row * n + pivot]! / matrix[pivot * n + pivot]!;
      for (let column = pivot; column < n; column++) matrix[row * n + column]! -= factor * matrix[pivot * n + column]!;
      vector[row]! -= factor * vector[pivot]!;
    }
  }
  for (let row = n - 1; row >= 0; row--) {
    for (let column = row + 1; column < n; column++) vector[row]! -= matrix[row * n + column]! * vector[column]!;
    vector[row]! /= matrix[row * n + row]!;
  }
  return vector;
}

/** Whether a map between unit squares leaves a picture where it is, to a hundredth of its size. */
export function isUnmoved(m: Affine): boolean {
  return m.every((entry, i) => Math.abs(entry - SYMMETRIES[0]![i]!) < 0.01);
}
