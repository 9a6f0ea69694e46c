import { batchesOf } from '../../model/batches.js';
import type { SparseVector } from '../vector-index.js';
import { lowerBound } from '../vector-math.js';
import { bucketShift, hashOf, mergePostings, postingsOf, presenceBit, type Segment, segmentOf } from './postings.js';
import { type Allowed, type Best, type NumberArray, type Searcher, withRoom } from './searcher.js';

/** Each segment is at least this many times the next, so there are few to search and each entry is seldom moved. */
const SEGMENT_RATIO = 4;

/** The entries that one query reads in full, rarest words first. Without a bound, a shared template would cost n². */
const MOST_ENTRIES_READ = 50_000;
/** Past that bound, a word with more entries than this says too little to be read at all. */
const LONGEST_RARE_RUN = 512;
/** The commoner words that are left propose this many slots each, and complete the scores of the leaders. */
const SAMPLE_OF_COMMON_WORD = 16;
const SPARE_LEADERS = 16;

/** The entries of one word of a query in one segment. */
interface Run {
  segment: Segment;
  start: number;
  end: number;
  weight: number;
}

/** An inverted index in flat arrays. It is exact unless a query's words occur over 50,000 times in all. */
export class SparseSearcher implements Searcher<SparseVector> {
  readonly worthSaving = 1_000;
  #segments: Segment[] = [];
  #slotCount = 0;
  /** By slot; all zero between queries. */
  #scores = new Uint32Array(0);
  #passed = new Uint32Array(0);

  add(vectors: readonly Required<SparseVector>[]): void {
    let postings = postingsOf(vectors, this.#slotCount);
    this.#slotCount += vectors.length;
    while ((this.#segments.at(-1)?.hashes.length ?? Infinity) <= SEGMENT_RATIO * postings.hashes.length) {
      postings = mergePostings(this.#segments.pop()!, postings);
    }
    this.#segments.push(segmentOf(postings));
  }

  search(query: SparseVector, { mask }: Allowed, best: Best): void {
    this.#scores = withRoom(this.#scores, this.#slotCount);
    const scores = this.#scores;
    const { rare, common } = byRarity(this.#runsOf(query));
    const touched: number[] = [];
    for (const { segment, start, end, weight } of rare) {
      const { slots, weights } = segment;
      for (let i = start; i < end; i++) {
        const slot = slots[i]!;
        if (mask[slot] === 0) continue;
        if (scores[slot] === 0) touched.push(slot);
        scores[slot]! += weight * weights[i]!;
      }
    }
    if (common.length === 0) for (const slot of touched) best.offer(slot, scores[slot]!);
    else {
      for (const slot of leadersOf(touched, scores, common, mask, best.limit + SPARE_LEADERS)) {
        best.offer(slot, scores[slot]! + scoreIn(common, slot));
      }
    }
    for (const slot of touched) scores[slot] = 0;
  }

  #runsOf({ words, weights }: SparseVector): Run[] {
    this.#passed = withRoom(this.#passed, words.length);
    const passed = this.#passed;
    const runs: Run[] = [];
    for (const segment of this.#segments) {
      const { hashes, starts, present } = segment;
      const shift = bucketShift(segment);
      // A loop of its own without branches, so that the processor waits for many cache misses at once.
      let passedCount = 0;
      for (let i = 0; i < words.length; i++) {
        const hash = hashOf(words[i]!);
        passed[passedCount] = i;
        passedCount += Number((present[hash >>> shift]! & presenceBit(hash, shift)) !== 0);
      }
      // Likewise. It rules out a few more, but above all it brings each bucket into the cache.
      let heldCount = 0;
      for (let p = 0; p < passedCount; p++) {
        const hash = hashOf(words[passed[p]!]!);
        passed[heldCount] = passed[p]!;
        heldCount += Number(hashes[starts[hash >>> shift]!]! <= hash);
      }
      const seen = new Set<number>();
      for (let p = 0; p < heldCount; p++) {
        const i = passed[p]!;
        const hash = hashOf(words[i]!);
        const bucketEnd = starts[(hash >>> shift) + 1]!;
        const start = lowerBound(hashes, hash, starts[hash >>> shift]!, bucketEnd);
        if (start === bucketEnd || hashes[start] !== hash || seen.has(start)) continue;
        seen.add(start);
        const weight = weights ? weights[i]! : 1;
        if (weight > 0) runs.push({ segment, start, end: lowerBound(hashes, hash + 1, start, bucketEnd), weight });
      }
    }
    return runs;
  }

  save(): NumberArray[] {
    const columns = this.#segments.flatMap((each) => [
      each.hashes,
      each.slots,
      each.weights,
      each.starts,
      each.present,
    ]);
    return [Uint32Array.of(this.#slotCount), ...columns];
  }

  restore([slotCount, ...columns]: ArrayBuffer[]): void {
    this.#slotCount = new Uint32Array(slotCount!)[0]!;
    this.#segments = [...batchesOf(columns, 5)].map(([hashes, slots, weights, starts, present]) => ({
      hashes: new Uint32Array(hashes!),
      slots: new Uint32Array(slots!),
      weights: new Uint8Array(weights!),
      starts: new Uint32Array(starts!),
      present: new Int32Array(present!),
    }));
  }
}

function byRarity(runs: Run[]): { rare: Run[]; common: Run[] } {
  const lengthOf = ({ start, end }: Run): number => end - start;
  if (runs.reduce((sum, run) => sum + lengthOf(run), 0) <= MOST_ENTRIES_READ) return { rare: runs, common: [] };
  runs.sort((a, b) => lengthOf(a) - lengthOf(b));
  let count = 0;
  for (let read = 0; lengthOf(runs[count]!) <= LONGEST_RARE_RUN; count++) {
    read += lengthOf(runs[count]!);
    if (read > MOST_ENTRIES_READ) break;
  }
  return { rare: runs.slice(0, count), common: runs.slice(count) };
}

/** The slots that the rare words score highest, made up from the common words' where they are too few. */
function leadersOf(touched: number[], scores: Uint32Array, common: Run[], mask: Uint8Array, most: number): Set<number> {
  const cut = Uint32Array.from(touched, (slot) => scores[slot]!).sort()[touched.length - most] ?? 0;
  const leaders = new Set(touched.filter((slot) => scores[slot]! > cut));
  for (const slot of touched) if (scores[slot] === cut && leaders.size < most) leaders.add(slot);
  for (const { segment, start, end } of common) {
    const enough = Math.min(most, leaders.size + Math.max(SAMPLE_OF_COMMON_WORD, most / common.length));
    for (let i = start; i < end && leaders.size < enough; i++) {
      if (mask[segment.slots[i]!]) leaders.add(segment.slots[i]!);
    }
  }
  return leaders;
}

function scoreIn(runs: Run[], slot: number): number {
  let score = 0;
  for (const { segment, start, end, weight } of runs) {
    const at = lowerBound(segment.slots, slot, start, end);
    if (at < end && segment.slots[at] === slot) score += weight * segment.weights[at]!;
  }
  return score;
}
