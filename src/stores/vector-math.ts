import { compareText } from '../model/order.js';
import type { DenseSpace, SparseVector, VectorMatch } from './vector-index.js';

/** The vector as every engine keeps and searches it. A zero vector stays zero. */
export function unitVector({ name, dimensions }: DenseSpace, vector: Float32Array): Float32Array {
  if (vector.length !== dimensions) {
    throw new Error(`The space ${name} holds vectors of ${dimensions} numbers, not ${vector.length}.`);
  }
  const length = Math.sqrt(dot(vector, vector));
  if (!Number.isFinite(length)) throw new Error(`A vector for the space ${name} holds NaN or infinity.`);
  const unit = new Float32Array(dimensions);
  if (length > 0) for (let i = 0; i < dimensions; i++) unit[i] = vector[i]! / length;
  return unit;
}

/** The dot product of `a` with the stretch of `b` from `offset`. Every score comes from here, so all agree to the bit. */
export function dot(a: Float32Array, b: Float32Array, offset = 0): number {
  let sum0 = 0;
  let sum1 = 0;
  let sum2 = 0;
  let sum3 = 0;
  let i = 0;
  // Four sums, so that no addition waits for the one before it.
  for (const end = a.length - 3; i < end; i += 4) {
    sum0 += a[i]! * b[offset + i]!;
    sum1 += a[i + 1]! * b[offset + i + 1]!;
    sum2 += a[i + 2]! * b[offset + i + 2]!;
    sum3 += a[i + 3]! * b[offset + i + 3]!;
  }
  for (; i < a.length; i++) sum0 += a[i]! * b[offset + i]!;
  return sum0 + sum1 + sum2 + sum3;
}

/** The vector with each word once, ascending, and without those of weight 0. */
export function distinctWords({ words, weights }: SparseVector): Required<SparseVector> {
  const sorted = words.slice().sort();
  let count = 0;
  for (let i = 0; i < sorted.length; i++)
    if (count === 0 || sorted[i] !== sorted[count - 1]) sorted[count++] = sorted[i]!;
  const distinct = sorted.subarray(0, count);
  const firstWeights = new Uint8Array(count).fill(1);
  if (!weights) return { words: distinct, weights: firstWeights };
  for (let i = words.length - 1; i >= 0; i--) firstWeights[lowerBound(distinct, words[i]!, 0, count)] = weights[i]!;
  if (!firstWeights.includes(0)) return { words: distinct, weights: firstWeights };
  return { words: distinct.filter((_, i) => firstWeights[i]), weights: firstWeights.filter(Boolean) };
}

/** The first position from `start` to `end` of an ascending array whose value is not below `value`. */
function lowerBound(sorted: Uint32Array, value: number, start: number, end: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Best first, then by key. */
export function compareMatches(a: VectorMatch, b: VectorMatch): number {
  return b.score - a.score || compareText(a.key, b.key);
}
