import { batchesOf } from '../../model/batches.js';
import { selectRank } from '../../model/select-rank.js';
import type { SparseVector } from '../vector-index.js';
import {
  ENTRY_LENGTH,
  firstEntryFrom,
  mergePostings,
  postingsOf,
  type Segment,
  segmentOf,
  WEIGHT_BITS,
  WEIGHT_MASK,
} from './postings.js';
import { Runs } from './runs.js';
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

/** An inverted index in flat arrays. It is exact unless a query's words occur over 50,000 times in all. */
export class SparseSearcher implements Searcher<SparseVector> {
  readonly worthSaving = 1_000;
  #segments: Segment[] = [];
  #slotCount = 0;
  /** By slot; all zero between queries. */
  #scores = new Int32Array(0);
  /** The slots that a query has scored, and room to rank their scores. */
  #touched = new Int32Array(0);
  #ranked = new Int32Array(0);
  readonly #runs = new Runs();

  add(vectors: readonly Required<SparseVector>[]): void {
    let postings = postingsOf(vectors, this.#slotCount);
    this.#slotCount += vectors.length;
    while ((this.#segments.at(-1)?.postings.length ?? Infinity) <= SEGMENT_RATIO * postings.length) {
      postings = mergePostings(this.#segments.pop()!.postings, postings);
    }
    this.#segments.push(segmentOf(postings));
  }

  search(query: SparseVector, { mask }: Allowed, best: Best): void {
    this.#scores = withRoom(this.#scores, this.#slotCount);
    this.#touched = withRoom(this.#touched, this.#slotCount + 1);
    this.#ranked = withRoom(this.#ranked, this.#slotCount);
    const runs = this.#runs;
    runs.find(query, this.#segments);
    const longest = longestReadOf(runs);
    const common: number[] = [];
    let touched = 0;
    for (let run = 0; run < runs.count; run++) {
      if (runs.lengths[run]! > longest) common.push(run);
      else touched = this.#read(run, touched);
    }
    if (common.length === 0) {
      for (const slot of this.#leaders(touched, mask, best.floor, best.limit)) best.offer(slot, this.#scores[slot]!);
    } else {
      const most = best.limit + SPARE_LEADERS;
      const leaders = new Set(
        this.#leaders(touched, mask, 1, most)
          .sort((a, b) => this.#scores[b]! - this.#scores[a]!)
          .slice(0, most),
      );
      for (const run of common.sort((a, b) => runs.lengths[a]! - runs.lengths[b]!)) {
        this.#sample(
          run,
          mask,
          leaders,
          Math.min(most, leaders.size + Math.max(SAMPLE_OF_COMMON_WORD, most / common.length)),
        );
      }
      for (const slot of leaders) best.offer(slot, this.#scores[slot]! + this.#scoreIn(common, slot));
    }
    for (let i = 0; i < touched; i++) this.#scores[this.#touched[i]!] = 0;
  }

  /** Adds a run to the scores. @returns how many slots have one then. */
  #read(run: number, touchedBefore: number): number {
    const { postings } = this.#segments[this.#runs.segments[run]!]!;
    const scores = this.#scores;
    const touched = this.#touched;
    const weight = this.#runs.weights[run]!;
    let count = touchedBefore;
    for (let at = this.#runs.starts[run]!, end = this.#runs.endOf(run); at < end; at += ENTRY_LENGTH) {
      const slot = postings[at + 1]! >>> WEIGHT_BITS;
      const before = scores[slot]!;
      touched[count] = slot;
      count = (count + ((before - 1) >>> 31)) | 0;
      scores[slot] = before + Math.imul(weight, postings[at + 1]! & WEIGHT_MASK);
    }
    return count;
  }

  /** The allowed slots with the `most` highest scores from `least` up, and any that tie with the last of them. */
  #leaders(touched: number, mask: Uint8Array, least: number, most: number): number[] {
    const slots: number[] = [];
    for (let i = 0; i < touched; i++) {
      const slot = this.#touched[i]!;
      if (this.#scores[slot]! >= least && mask[slot] !== 0) this.#ranked[slots.push(slot) - 1] = this.#scores[slot]!;
    }
    if (slots.length <= most || most === 0) return slots;
    const cut = selectRank(this.#ranked, slots.length, slots.length - most);
    return slots.filter((slot) => this.#scores[slot]! >= cut);
  }

  /** Makes the leaders up to `enough` from a common word's slots. */
  #sample(run: number, mask: Uint8Array, leaders: Set<number>, enough: number): void {
    const { postings } = this.#segments[this.#runs.segments[run]!]!;
    for (let at = this.#runs.starts[run]!; at < this.#runs.endOf(run) && leaders.size < enough; at += ENTRY_LENGTH) {
      const slot = postings[at + 1]! >>> WEIGHT_BITS;
      if (mask[slot]) leaders.add(slot);
    }
  }

  #scoreIn(common: readonly number[], slot: number): number {
    const runs = this.#runs;
    let score = 0;
    for (const run of common) {
      const { postings } = this.#segments[runs.segments[run]!]!;
      const end = runs.endOf(run);
      const at = firstEntryFrom(postings, 1, slot * 2 ** WEIGHT_BITS, runs.starts[run]!, end);
      if (at < end && postings[at + 1]! >>> WEIGHT_BITS === slot)
        score += runs.weights[run]! * (postings[at + 1]! & WEIGHT_MASK);
    }
    return score;
  }

  save(): NumberArray[] {
    const columns = this.#segments.flatMap(({ postings, buckets }) => [postings, buckets]);
    return [Uint32Array.of(this.#slotCount), ...columns];
  }

  restore([slotCount, ...columns]: ArrayBuffer[]): void {
    this.#slotCount = new Uint32Array(slotCount!)[0]!;
    this.#segments = [...batchesOf(columns, 2)].map(([postings, buckets]) => ({
      postings: new Uint32Array(postings!),
      buckets: new Int32Array(buckets!),
    }));
  }
}

/** The length of the longest run that is read in full. */
function longestReadOf({ count, entries, lengths }: Runs): number {
  if (entries <= MOST_ENTRIES_READ) return entries;
  const entriesByLength = new Int32Array(LONGEST_RARE_RUN + 1);
  for (let run = 0; run < count; run++)
    if (lengths[run]! <= LONGEST_RARE_RUN) entriesByLength[lengths[run]!]! += lengths[run]!;
  let longest = 0;
  for (let read = 0; longest < LONGEST_RARE_RUN; longest++) {
    read += entriesByLength[longest + 1]!;
    if (read > MOST_ENTRIES_READ) break;
  }
  return longest;
}
