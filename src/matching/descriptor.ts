import { batchesOf } from '../model/batches.js';
import { DESCRIPTOR_TABLE } from './descriptor-table.js';
import { distance, greater, lesser } from './integers.js';
import { HALF_PATCH, PATCH_UNIT } from './patch.js';

/** The steadiest bits that a mirror leaves alone. Two descriptors that differ in more than one of them are unlike. */
export const SORTING_BIT_COUNT = 5;

/** The steadiest rows of the table make a descriptor's word. */
const WORD_ROWS = 25;

/** This many bits of a word are marked as the likeliest to flip. */
export const WEAK_BITS = 5;

const rowsOf = (half: number): number[] => DESCRIPTOR_TABLE.flatMap(([isOdd], row) => (isOdd === half ? row : []));

/** The row behind each bit: first those that a mirror flips, and last the sorting ones. The top bit is set for a bright blob. */
const ROW_OF_BIT = [...rowsOf(1), ...rowsOf(0).reverse()];
const BRIGHT_BIT = 1 << 31;

export const MIRRORED_BITS = (1 << rowsOf(1).length) - 1;
export const WORD_MASK = ROW_OF_BIT.reduce((mask, row, bit) => mask | (+(row < WORD_ROWS) << bit), BRIGHT_BIT);
export const BUCKET_SHIFT = ROW_OF_BIT.length - SORTING_BIT_COUNT;

/** The sorting bits of a descriptor as a small number, with the bright bit above them. */
export function bucketOf(descriptor: number): number {
  return descriptor >>> BUCKET_SHIFT;
}

/** Two rows of the table are applied by one multiplication, the second this much higher in the same number. */
const UPPER = 2 ** 26;

/** Each pass over half a patch applies this many rows, which share the samples that it reads. */
const ROWS_PER_PASS = 8;

/** The bits of each pass. Where it has too few, the rest are a spare one without weights. */
const PASSES = [1, 0].flatMap((half) => [...batchesOf(rowsOf(half), ROWS_PER_PASS)]);
const SPARE_BIT = ROW_OF_BIT.length;
const PASS_BITS = Int32Array.from(
  PASSES.flatMap((rows) =>
    Array.from({ length: ROWS_PER_PASS }, (_, i) => (i < rows.length ? ROW_OF_BIT.indexOf(rows[i]!) : SPARE_BIT)),
  ),
);
const PASS_STARTS = Int32Array.from(PASSES, ([row]) => DESCRIPTOR_TABLE[row!]![0]! * HALF_PATCH);

/** By pass, then sample, then pair of rows. */
const WEIGHTS = Float64Array.from(
  PASSES.flatMap((rows) =>
    Array.from({ length: HALF_PATCH }, (_, sample) => {
      const weightOf = (i: number): number => DESCRIPTOR_TABLE[rows[i]!]?.[2 + sample] ?? 0;
      return [0, 2, 4, 6].map((i) => weightOf(i) + weightOf(i + 1) * UPPER);
    }).flat(),
  ),
);

const THRESHOLDS = Int32Array.from(ROW_OF_BIT, (row) => DESCRIPTOR_TABLE[row]![1]! * PATCH_UNIT);
const WORD_BITS = Int32Array.from(ROW_OF_BIT.flatMap((row, bit) => (row < WORD_ROWS ? bit : [])));

/** By bit: what its row makes of the patch that was described last. */
const values = new Int32Array(SPARE_BIT + 1);
const BIT_NUMBER_BITS = 5;

export function describePatch(samples: Float64Array, isBright: boolean): number {
  for (let pass = 0; pass < PASS_STARTS.length; pass++) applyRows(samples, pass);
  let descriptor = isBright ? BRIGHT_BIT : 0;
  for (let bit = 0; bit < THRESHOLDS.length; bit++) descriptor |= ((THRESHOLDS[bit]! - values[bit]!) >>> 31) << bit;
  return descriptor;
}

function applyRows(samples: Float64Array, pass: number): void {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  const start = PASS_STARTS[pass]! & HALF_PATCH;
  for (let i = 0, at = Math.imul(pass, 4 * HALF_PATCH); i < HALF_PATCH; i++, at = (at + 4) | 0) {
    const sample = samples[start + i]!;
    first += WEIGHTS[at]! * sample;
    second += WEIGHTS[at | 1]! * sample;
    third += WEIGHTS[at | 2]! * sample;
    fourth += WEIGHTS[at | 3]! * sample;
  }
  const row = pass * ROWS_PER_PASS;
  unpack(first, row);
  unpack(second, row + 2);
  unpack(third, row + 4);
  unpack(fourth, row + 6);
}

function unpack(both: number, row: number): void {
  const upper = Math.floor(both * (1 / UPPER) + 0.5);
  values[PASS_BITS[row]!] = both - upper * UPPER;
  values[PASS_BITS[row + 1]!] = upper;
}

/** Of the patch that was described last: a mask of the bits in its word that a small edit would flip first. */
export function lastWeakBits(): number {
  // The five least so far, in order.
  let first = 0x3fffffff;
  let second = first;
  let third = first;
  let fourth = first;
  let fifth = first;
  for (let i = 0; i < WORD_BITS.length; i++) {
    const bit = WORD_BITS[i]!;
    const margin = (distance(values[bit]!, THRESHOLDS[bit]!) << BIT_NUMBER_BITS) | bit;
    fifth = greater(fourth, lesser(fifth, margin));
    fourth = greater(third, lesser(fourth, margin));
    third = greater(second, lesser(third, margin));
    second = greater(first, lesser(second, margin));
    first = lesser(first, margin);
  }
  // A shift reads only the bit's number, which is below its margin.
  return (1 << first) | (1 << second) | (1 << third) | (1 << fourth) | (1 << fifth);
}
