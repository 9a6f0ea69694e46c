import type { VectorMatch, VectorSearch } from '../vector-index.js';
import { compareMatches } from '../vector-math.js';

export type NumberArray = Float32Array | Int32Array | Uint32Array | Uint8Array;

/** The slots that a search may return. Each vector that a searcher is given takes the next slot. */
export interface Allowed {
  /** By slot: 1 or 0. */
  mask: Uint8Array;
  slots: Int32Array;
}

/** Searches the vectors of one space in memory. */
export interface Searcher<Vector> {
  /** Adding this many vectors again takes long enough to be worth a checkpoint. */
  readonly worthSaving: number;
  add(vectors: readonly Vector[]): void;
  /** Offers `best` each slot that may match, once, with its exact score. */
  search(query: Vector, allowed: Allowed, best: Best): void;
  /** The arrays that `restore` needs. State that is not in an array is written to the start of the file. */
  save(path: string): NumberArray[];
  restore(arrays: ArrayBuffer[], path: string): void;
}

/** Keeps the best matches of one query. */
export class Best {
  readonly limit: number;
  /** No lower score can still get in. */
  floor: number;
  readonly #matches: VectorMatch[] = [];

  constructor(
    private readonly keys: readonly string[],
    { limit, minScore = -Infinity }: VectorSearch,
  ) {
    this.limit = limit;
    this.floor = minScore;
  }

  offer(slot: number, score: number): void {
    if (score < this.floor) return;
    if (this.#matches.push({ key: this.keys[slot]!, score }) >= 2 * this.limit) this.matches();
  }

  /** The best so far, in order. It also brings `floor` up to date. */
  matches(): VectorMatch[] {
    const matches = this.#matches.sort(compareMatches);
    if (matches.length >= this.limit) {
      matches.length = this.limit;
      this.floor = matches.at(-1)?.score ?? Infinity;
    }
    return matches;
  }
}

/** The array if it holds `length` items, else a copy with room to spare. */
export function withRoom<Numbers extends NumberArray>(array: Numbers, length: number): Numbers {
  if (array.length >= length) return array;
  const larger = new (array.constructor as new (length: number) => Numbers)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}
