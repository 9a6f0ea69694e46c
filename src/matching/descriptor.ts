import { DESCRIPTOR_TABLE } from './descriptor-table.js';
import { HALF_PATCH } from './patch.js';

/** The top bit of a descriptor is set for a bright blob. Each of the others is one row of the table, steadiest first. */
export const BRIGHT_BIT = 1 << 31;

/** The bits that a mirror flips. */
export const MIRRORED_BITS = DESCRIPTOR_TABLE.reduce((mask, [isOdd], bit) => mask | (isOdd! << bit), 0);

/** The steadiest bits that a mirror leaves alone. Two descriptors that differ in more than one of them are unlike. */
const SORTING_BITS = DESCRIPTOR_TABLE.flatMap(([isOdd], bit) => (isOdd ? [] : bit)).slice(0, 5);
export const SORTING_BIT_COUNT = SORTING_BITS.length;

/** Those bits of a descriptor as a small number, with `BRIGHT_BIT` above them. */
export function bucketOf(descriptor: number): number {
  let bucket = descriptor >>> 31;
  for (let i = 0; i < SORTING_BIT_COUNT; i++) bucket = (bucket << 1) | ((descriptor >> SORTING_BITS[i]!) & 1);
  return bucket;
}

/** The first bits of a descriptor make its word, and this many of those are marked as the likeliest to flip. */
export const WORD_BITS = 25;
export const WEAK_BITS = 5;

const THRESHOLDS = Float64Array.from(DESCRIPTOR_TABLE, ([, threshold]) => threshold!);
const WEIGHTS = Float64Array.from(DESCRIPTOR_TABLE.flatMap((row) => row.slice(2)));

const margins = new Float64Array(THRESHOLDS.length);

/** The descriptor of a patch's samples, and a mask of the bits in its word that a small edit would flip first. */
export function describePatch(samples: Float64Array, isBright: boolean): { descriptor: number; weakBits: number } {
  let descriptor = isBright ? BRIGHT_BIT : 0;
  for (let bit = 0, at = 0; bit < THRESHOLDS.length; bit++) {
    let value = -THRESHOLDS[bit]!;
    for (let i = ((MIRRORED_BITS >> bit) & 1) * HALF_PATCH, end = i + HALF_PATCH; i < end; i += 4, at += 4) {
      value +=
        WEIGHTS[at]! * samples[i]! +
        WEIGHTS[at + 1]! * samples[i + 1]! +
        (WEIGHTS[at + 2]! * samples[i + 2]! + WEIGHTS[at + 3]! * samples[i + 3]!);
    }
    descriptor |= +(value > 0) << bit;
    margins[bit] = Math.abs(value);
  }
  let weakBits = 0;
  for (let found = 0; found < WEAK_BITS; found++) {
    let weakest = 0;
    for (let bit = 1; bit < WORD_BITS; bit++) if (margins[bit]! < margins[weakest]!) weakest = bit;
    weakBits |= 1 << weakest;
    margins[weakest] = Number.POSITIVE_INFINITY;
  }
  return { descriptor, weakBits };
}
