import type { SparseVector } from '../vector-index.js';
import {
  bucketOf,
  bucketShift,
  ENTRY_LENGTH,
  firstEntryFrom,
  hashOf,
  presencePlace,
  type Segment,
} from './postings.js';
import { withRoom } from './searcher.js';

/** The entries of each word of one query in each segment, in columns. It is filled anew for every query. */
export class Runs {
  count = 0;
  /** How many entries they have in all. */
  entries = 0;
  segments = new Uint8Array(0);
  starts = new Int32Array(0);
  lengths = new Int32Array(0);
  weights = new Uint8Array(0);

  #passed = new Int32Array(0);
  #bucketStarts = new Int32Array(0);
  /** An open hash table of the runs found in one segment, each as its start plus one. */
  #found = new Int32Array(0);

  find({ words, weights }: SparseVector, segments: readonly Segment[]): void {
    const most = words.length * segments.length;
    this.segments = withRoom(this.segments, most);
    this.starts = withRoom(this.starts, most);
    this.lengths = withRoom(this.lengths, most);
    this.weights = withRoom(this.weights, most);
    this.#passed = withRoom(this.#passed, words.length);
    this.#bucketStarts = withRoom(this.#bucketStarts, words.length);
    this.count = 0;
    this.entries = 0;
    for (let index = 0; index < segments.length; index++) {
      const segment = segments[index]!;
      const present = keepPresent(words, segment, this.#passed);
      fetchBuckets(words, segment, this.#passed, present, this.#bucketStarts);
      this.#addRuns(words, weights, segment, index, present);
    }
  }

  endOf(run: number): number {
    return this.starts[run]! + this.lengths[run]! * ENTRY_LENGTH;
  }

  #addRuns(words: Uint32Array, weights: Uint8Array | undefined, segment: Segment, index: number, held: number): void {
    const { postings, buckets } = segment;
    const shift = bucketShift(buckets);
    const tableMask = -1 >>> Math.clz32(2 * held + 1);
    this.#found = withRoom(this.#found, tableMask + 1).fill(0, 0, tableMask + 1);
    const found = this.#found;
    for (let p = 0; p < held; p++) {
      const i = this.#passed[p]!;
      const hash = hashOf(words[i]!);
      const bucketEnd = buckets[bucketOf(hash, shift) + 2]!;
      const start = firstEntryFrom(postings, 0, hash, this.#bucketStarts[p]!, bucketEnd);
      if (start === bucketEnd || postings[start] !== hash) continue;
      let place = (hash >>> 8) & tableMask;
      while (found[place] !== 0 && found[place] !== start + 1) place = (place + 1) & tableMask;
      if (found[place] !== 0) continue;
      found[place] = start + 1;
      if (weights?.[i] === 0) continue;
      const length = (firstEntryFrom(postings, 0, hash + 1, start + ENTRY_LENGTH, bucketEnd) - start) / ENTRY_LENGTH;
      this.segments[this.count] = index;
      this.starts[this.count] = start;
      this.lengths[this.count] = length;
      this.weights[this.count++] = weights ? weights[i]! : 1;
      this.entries += length;
    }
  }
}

/**
 * Lists the words that the segment may have. The look-ups have a loop of their own, without branches and with nothing
 * that depends on them, so that the processor waits for many cache misses at once.
 */
function keepPresent(words: Uint32Array, { buckets }: Segment, passed: Int32Array): number {
  const shift = bucketShift(buckets);
  for (let i = 0; i < words.length; i++) {
    const hash = hashOf(words[i]!);
    passed[i] = (buckets[bucketOf(hash, shift) + 1]! >>> presencePlace(hash, shift)) & 1;
  }
  let count = 0;
  for (let i = 0; i < words.length; i++) {
    const isPresent = passed[i]!;
    passed[count] = i;
    count = (count + isPresent) | 0;
  }
  return count;
}

/** Likewise for the first entry in the bucket of each such word, which brings the rest into the cache. */
function fetchBuckets(words: Uint32Array, segment: Segment, passed: Int32Array, count: number, out: Int32Array): void {
  const { postings, buckets } = segment;
  const shift = bucketShift(buckets);
  for (let p = 0; p < count; p++) {
    const hash = hashOf(words[passed[p]!]!);
    const start = buckets[bucketOf(hash, shift)]!;
    out[p] = start + ENTRY_LENGTH * +(postings[start]! < hash);
  }
}
