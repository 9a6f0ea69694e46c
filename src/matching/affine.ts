import type { Size } from './plane.js';

/** Takes `(x, y)` to `(m0·x + m1·y + m2, m3·x + m4·y + m5)`. */
export type Affine = readonly [number, number, number, number, number, number];

export type Point = readonly [x: number, y: number];

/**
 * Every map is made here, so that V8 holds them all as fractions. It keeps a literal of whole numbers differently, and
 * compiles each function again for each way that it meets.
 */
export function affine(m0: number, m1: number, m2: number, m3: number, m4: number, m5: number): Affine {
  const m: [number, number, number, number, number, number] = [0.5, m1, m2, m3, m4, m5];
  m[0] = m0;
  return m;
}

/** Scales from the origin, and then moves. */
export function scaling(x: number, y: number, left = 0, top = 0): Affine {
  return affine(x, 0, left, 0, y, top);
}

/** The eight flips and quarter turns of the unit square. Bit 0 flips x, bit 1 flips y, and bit 2 then swaps them. */
export const SYMMETRIES: readonly Affine[] = Array.from({ length: 8 }, (_, bits) => {
  const [alongX, alongY] = [bits & 1 ? -1 : 1, bits & 2 ? -1 : 1];
  const [left, top] = [bits & 1, (bits >> 1) & 1];
  return bits & 4 ? affine(0, alongY, top, alongX, 0, left) : scaling(alongX, alongY, left, top);
});

/** As `affine`, for a point. */
export function point(x: number, y: number): Point {
  const made: [number, number] = [0.5, y];
  made[0] = x;
  return made;
}

export function apply(m: Affine, x: number, y: number): Point {
  return point(m[0] * x + m[1] * y + m[2], m[3] * x + m[4] * y + m[5]);
}

/** `first`, then `second`. */
export function compose(first: Affine, second: Affine): Affine {
  return affine(
    second[0] * first[0] + second[1] * first[3],
    second[0] * first[1] + second[1] * first[4],
    second[0] * first[2] + second[1] * first[5] + second[2],
    second[3] * first[0] + second[4] * first[3],
    second[3] * first[1] + second[4] * first[4],
    second[3] * first[2] + second[4] * first[5] + second[5],
  );
}

/** How areas grow. Negative for a mirror. */
export function determinant(m: Affine): number {
  return m[0] * m[4] - m[1] * m[3];
}

export function invert(m: Affine): Affine {
  const d = determinant(m);
  return affine(
    m[4] / d,
    -m[1] / d,
    (m[1] * m[5] - m[4] * m[2]) / d,
    -m[3] / d,
    m[0] / d,
    (m[3] * m[2] - m[0] * m[5]) / d,
  );
}

/** The same map between unit squares, as one between pixels. */
export function inPixels(m: Affine, from: Size, to: Size): Affine {
  return compose(compose(scaling(1 / from.width, 1 / from.height), m), scaling(to.width, to.height));
}

/** The same map between pixels, as one between unit squares. */
export function inUnits(m: Affine, from: Size, to: Size): Affine {
  return compose(compose(scaling(from.width, from.height), m), scaling(1 / to.width, 1 / to.height));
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
