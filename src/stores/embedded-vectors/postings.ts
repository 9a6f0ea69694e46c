import type { SparseVector } from '../vector-index.js';

/** An odd multiplier maps words one to one, and spreads them evenly whatever their own pattern. */
const SPREAD = 0x9e3779b1;
const RADIX_BITS = 11;

/** Which slots hold which words, sorted by hash and then by slot. Entry `i` is at index `i` of each column. */
export interface Postings {
  hashes: Uint32Array;
  slots: Uint32Array;
  weights: Uint8Array;
}

export function hashOf(word: number): number {
  return Math.imul(word, SPREAD) >>> 0;
}

function allocate(length: number): Postings {
  return { hashes: new Uint32Array(length), slots: new Uint32Array(length), weights: new Uint8Array(length) };
}

/** The postings of vectors that take the slots from `firstSlot` on. */
export function postingsOf(vectors: readonly Required<SparseVector>[], firstSlot: number): Postings {
  let postings = allocate(vectors.reduce((sum, { words }) => sum + words.length, 0));
  let at = 0;
  for (const [i, { words, weights }] of vectors.entries()) {
    postings.weights.set(weights, at);
    postings.slots.fill(firstSlot + i, at, at + words.length);
    for (let w = 0; w < words.length; w++) postings.hashes[at++] = hashOf(words[w]!);
  }
  let spare = allocate(at);
  for (let shift = 0; shift < 32; shift += RADIX_BITS) {
    sortByDigit(postings, spare, shift);
    [postings, spare] = [spare, postings];
  }
  return postings;
}

/** One pass of a radix sort. It is stable, which keeps each word's slots ascending. */
function sortByDigit({ hashes, slots, weights }: Postings, into: Postings, shift: number): void {
  const mask = 2 ** RADIX_BITS - 1;
  const next = new Uint32Array(mask + 2);
  for (let i = 0; i < hashes.length; i++) next[((hashes[i]! >>> shift) & mask) + 1]!++;
  for (let digit = 1; digit <= mask; digit++) next[digit]! += next[digit - 1]!;
  for (let i = 0; i < hashes.length; i++) {
    const to = next[(hashes[i]! >>> shift) & mask]!++;
    into.hashes[to] = hashes[i]!;
    into.slots[to] = slots[i]!;
    into.weights[to] = weights[i]!;
  }
}

/** Every slot of `older` must be below every slot of `newer`. */
export function mergePostings(older: Postings, newer: Postings): Postings {
  const merged = allocate(older.hashes.length + newer.hashes.length);
  const { hashes, slots, weights } = merged;
  for (let i = 0, j = 0, to = 0; to < hashes.length; to++) {
    const takeOlder = j === newer.hashes.length || (i < older.hashes.length && older.hashes[i]! <= newer.hashes[j]!);
    const from = takeOlder ? older : newer;
    const at = takeOlder ? i++ : j++;
    hashes[to] = from.hashes[at]!;
    slots[to] = from.slots[at]!;
    weights[to] = from.weights[at]!;
  }
  return merged;
}

/** Postings that a word can be looked up in: 9 bytes an entry, and 2 to 4 more for the two tables. */
export interface Segment extends Postings {
  /** By a hash's top bits: where its bucket starts. One more item ends the last bucket. */
  starts: Uint32Array;
  /** By more of a hash's top bits: a bit that is set if any entry has them. Most absent words stop here. */
  present: Int32Array;
}

export function segmentOf(postings: Postings): Segment {
  const { hashes } = postings;
  const buckets = 2 ** Math.max(1, Math.ceil(Math.log2(hashes.length / 4)));
  const segment = { ...postings, starts: new Uint32Array(buckets + 1), present: new Int32Array(buckets) };
  const { starts, present } = segment;
  const shift = bucketShift(segment);
  for (let i = 0; i < hashes.length; i++) {
    const hash = hashes[i]!;
    starts[(hash >>> shift) + 1]!++;
    present[hash >>> shift]! |= presenceBit(hash, shift);
  }
  for (let bucket = 1; bucket <= buckets; bucket++) starts[bucket]! += starts[bucket - 1]!;
  return segment;
}

/** A hash shifted right by this much is its bucket. */
export function bucketShift({ present }: Segment): number {
  return Math.clz32(present.length) + 1;
}

export function presenceBit(hash: number, shift: number): number {
  return 1 << (hash >>> (shift - 5));
}
