import type { SparseVector } from '../vector-index.js';

/** An odd multiplier maps words one to one, and spreads them evenly whatever their own pattern. */
const SPREAD = 0x9e3779b1;
const RADIX_BITS = 11;

/**
 * Which slots hold which words, sorted by hash and then by slot. An entry is two numbers side by side, so that one
 * cache miss fetches both: the hash, and the slot above the weight. It is known by where it starts.
 */
export type Postings = Uint32Array;
export const ENTRY_LENGTH = 2;
export const WEIGHT_BITS = 8;
export const WEIGHT_MASK = (1 << WEIGHT_BITS) - 1;
const MOST_SLOTS = 2 ** (32 - WEIGHT_BITS);

export function hashOf(word: number): number {
  return Math.imul(word, SPREAD) >>> 0;
}

/** The postings of vectors that take the slots from `firstSlot` on. */
export function postingsOf(vectors: readonly Required<SparseVector>[], firstSlot: number): Postings {
  if (firstSlot + vectors.length > MOST_SLOTS)
    throw new Error(`An embedded space holds ${MOST_SLOTS} sparse vectors at most.`);
  let postings = new Uint32Array(vectors.reduce((sum, { words }) => sum + words.length * ENTRY_LENGTH, 0));
  for (let i = 0, at = 0; i < vectors.length; i++) {
    const { words, weights } = vectors[i]!;
    for (let w = 0; w < words.length; w++) {
      postings[at++] = hashOf(words[w]!);
      postings[at++] = ((firstSlot + i) << WEIGHT_BITS) | weights[w]!;
    }
  }
  let spare = new Uint32Array(postings.length);
  for (let shift = 0; shift < 32; shift += RADIX_BITS) {
    sortByDigit(postings, spare, shift, digitStarts(postings, shift));
    [postings, spare] = [spare, postings];
  }
  return postings;
}

function digitStarts(postings: Postings, shift: number): Int32Array {
  const starts = new Int32Array(2 ** RADIX_BITS + 1);
  for (let at = 0; at < postings.length; at += ENTRY_LENGTH) starts[digitOf(postings[at]!, shift) + 1]! += ENTRY_LENGTH;
  for (let digit = 1; digit < starts.length; digit++) starts[digit]! += starts[digit - 1]!;
  return starts;
}

function digitOf(hash: number, shift: number): number {
  return (hash >>> shift) & ((1 << RADIX_BITS) - 1);
}

/** One pass of a radix sort. It is stable, which keeps each word's slots ascending. */
function sortByDigit(postings: Postings, into: Postings, shift: number, next: Int32Array): void {
  for (let at = 0; at < postings.length; at += ENTRY_LENGTH) {
    const digit = digitOf(postings[at]!, shift);
    const to = next[digit]!;
    next[digit] = to + ENTRY_LENGTH;
    into[to] = postings[at]!;
    into[to + 1] = postings[at + 1]!;
  }
}

/** Merged postings have room to grow this many times in place. It costs no memory until it is written. */
const ROOM_TO_GROW = 4;
const MOST_SPARE_BYTES = 2 ** 29;

/** Every slot of `older` must be below every slot of `newer`. It may overwrite `older`. */
export function mergePostings(older: Postings, newer: Postings): Postings {
  const bytes = older.byteLength + newer.byteLength;
  const hasRoom = older.buffer.byteLength >= bytes;
  const buffer = hasRoom ? older.buffer : new ArrayBuffer(Math.min(bytes * ROOM_TO_GROW, bytes + MOST_SPARE_BYTES));
  const merged = new Uint32Array(buffer, 0, older.length + newer.length);
  if (!hasRoom) merged.set(older);
  // From the end, so that no entry is overwritten before it has moved.
  let to = merged.length;
  for (let i = older.length - ENTRY_LENGTH, j = newer.length - ENTRY_LENGTH; j >= 0; j -= ENTRY_LENGTH) {
    for (; i >= 0 && merged[i]! > newer[j]!; i -= ENTRY_LENGTH) {
      merged[--to] = merged[i + 1]!;
      merged[--to] = merged[i]!;
    }
    merged[--to] = newer[j + 1]!;
    merged[--to] = newer[j]!;
  }
  return merged;
}

/** Up to this many entries are quicker to step through than to halve. */
const LONGEST_STEPPED = 8;

/** The first entry from `start` to `end` whose `field`, which ascends there, is not below `value`. */
export function firstEntryFrom(postings: Postings, field: 0 | 1, value: number, start: number, end: number): number {
  let low = start;
  let high = end;
  while (high - low > LONGEST_STEPPED * ENTRY_LENGTH) {
    const middle = ((low + high) >>> 2) << 1;
    if (postings[middle + field]! < value) low = middle + ENTRY_LENGTH;
    else high = middle;
  }
  while (low < high && postings[low + field]! < value) low += ENTRY_LENGTH;
  return low;
}

/** Postings that a word can be looked up in: 8 bytes an entry, and 1 or 2 more for the buckets. */
export interface Segment {
  postings: Postings;
  /**
   * By a hash's top bits, two numbers: where its bucket starts, and a bit for each value of the next five that an entry
   * has, where most absent words stop. One more pair ends the last bucket.
   */
  buckets: Int32Array;
}

const ENTRIES_PER_BUCKET = 6;

export function segmentOf(postings: Postings): Segment {
  const count = 2 ** Math.max(1, Math.ceil(Math.log2(postings.length / ENTRY_LENGTH / ENTRIES_PER_BUCKET)));
  const buckets = new Int32Array(2 * (count + 1));
  const shift = bucketShift(buckets);
  for (let at = 0; at < postings.length; at += ENTRY_LENGTH) {
    const bucket = bucketOf(postings[at]!, shift);
    buckets[bucket + 2]! += ENTRY_LENGTH;
    buckets[bucket + 1]! |= 1 << presencePlace(postings[at]!, shift);
  }
  for (let bucket = 2; bucket < buckets.length; bucket += 2) buckets[bucket]! += buckets[bucket - 2]!;
  return { postings, buckets };
}

export function bucketShift(buckets: Int32Array): number {
  return Math.clz32(buckets.length - 2) + 2;
}

/** Where a hash's pair is in `buckets`. */
export function bucketOf(hash: number, shift: number): number {
  return (hash >>> shift) << 1;
}

export function presencePlace(hash: number, shift: number): number {
  return (hash >>> (shift - 5)) & 31;
}
