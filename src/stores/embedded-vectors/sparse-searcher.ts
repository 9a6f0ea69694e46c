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
const SEGMENT_RATIO = 16;

/** A query whose words have no more entries reads them all. Without a bound, a shared template would cost n². */
const MOST_ENTRIES_READ = 50_000;
/** Past that bound, a word with more entries than this is cheaper to look up for the leaders than to read. */
const LONGEST_RARE_RUN = 512;
/** The commoner words that are left propose this many slots each, and complete the scores of the leaders. */
const SAMPLE_OF_COMMON_WORD = 16;
const SPARE_LEADERS = 16;

/** Clearing this many scores at once costs about as much as finding one of them again. */
const SLOTS_CLEARED_PER_ENTRY = 32;

/** An inverted index in flat arrays. It is exact unless a query's words occur over 50,000 times in all. */
export class SparseSearcher implements Searcher<SparseVector> {
  readonly worthSaving = 1_000;
  #segments: Segment[] = [];
  #slotCount = 0;
  /** By slot; all zero between queries. */
  #scores = new Int32Array(0);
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
    const scores = this.#scores;
    const runs = this.#runs;
    runs.find(query, this.#segments);
    const longest = runs.entries <= MOST_ENTRIES_READ ? runs.entries : LONGEST_RARE_RUN;
    const common: number[] = [];
    // With words left unread, any score at all may be the start of a high one.
    const least = longest < runs.entries ? 1 : Math.max(1, best.floor);
    const reached: number[] = [];
    for (let run = 0; run < runs.count; run++) {
      if (runs.lengths[run]! > longest) common.push(run);
      else this.#read(run, least, reached);
    }
    const most = best.limit + (common.length > 0 ? SPARE_LEADERS : 0);
    const leaders = this.#leadersOf(reached, mask, most);
    if (common.length === 0) for (const slot of leaders) best.offer(slot, scores[slot]!);
    else {
      const chosen = new Set(leaders.sort((a, b) => scores[b]! - scores[a]! || a - b).slice(0, most));
      const sample = Math.max(SAMPLE_OF_COMMON_WORD, most / common.length);
      for (const run of common.sort((a, b) => runs.lengths[a]! - runs.lengths[b]!)) {
        this.#sample(run, mask, chosen, Math.min(most, chosen.size + sample));
      }
      const slots = Int32Array.from(chosen).sort();
      for (const run of common) this.#lookUp(run, slots);
      for (const slot of slots) best.offer(slot, scores[slot]!);
    }
    if (runs.entries * SLOTS_CLEARED_PER_ENTRY > this.#slotCount) scores.fill(0, 0, this.#slotCount);
    else for (let run = 0; run < runs.count; run++) this.#clear(run);
  }

  /** Adds a run to the scores, and to `reached` the slots that it lifts to `least`. */
  #read(run: number, least: number, reached: number[]): void {
    const { postings } = this.#segments[this.#runs.segments[run]!]!;
    const scores = this.#scores;
    const weight = this.#runs.weights[run]!;
    for (let at = this.#runs.starts[run]!, end = this.#runs.endOf(run); at < end; at += ENTRY_LENGTH) {
      const slot = postings[at + 1]! >>> WEIGHT_BITS;
      const before = scores[slot]!;
      const after = (before + Math.imul(weight, postings[at + 1]! & WEIGHT_MASK)) | 0;
      scores[slot] = after;
      if (after >= least && before < least) reached.push(slot);
    }
  }

  #clear(run: number): void {
    const { postings } = this.#segments[this.#runs.segments[run]!]!;
    for (let at = this.#runs.starts[run]!, end = this.#runs.endOf(run); at < end; at += ENTRY_LENGTH) {
      this.#scores[postings[at + 1]! >>> WEIGHT_BITS] = 0;
    }
  }

  /** The allowed slots with the `most` highest scores, and any that tie with the last of them. */
  #leadersOf(reached: readonly number[], mask: Uint8Array, most: number): number[] {
    const slots = reached.filter((slot) => mask[slot] !== 0);
    if (slots.length <= most || most === 0) return slots;
    this.#ranked = withRoom(this.#ranked, slots.length);
    for (let i = 0; i < slots.length; i++) this.#ranked[i] = this.#scores[slots[i]!]!;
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

  /** Adds a run to the scores of these slots alone, which must ascend. */
  #lookUp(run: number, slots: Int32Array): void {
    const { postings } = this.#segments[this.#runs.segments[run]!]!;
    const end = this.#runs.endOf(run);
    for (let i = 0, at = this.#runs.starts[run]!; i < slots.length; i++) {
      const slot = slots[i]!;
      const least = (slot << WEIGHT_BITS) >>> 0;
      if (postings[at + 1]! < least) at = firstEntryFrom(postings, 1, least, at, end);
      if (at === end) return;
      if (postings[at + 1]! >>> WEIGHT_BITS === slot)
        this.#scores[slot]! += this.#runs.weights[run]! * (postings[at + 1]! & WEIGHT_MASK);
    }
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
