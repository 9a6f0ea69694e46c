import { Index, type Matches, MetricKind, ScalarKind } from 'usearch';
import { DenseRows } from './dense-rows.js';
import type { Allowed, Best, NumberArray, Searcher } from './searcher.js';

const CONNECTIVITY = 16;
const BREADTH_WHEN_ADDING = 96;
const BREADTH_WHEN_SEARCHING = 64;
/** Threads would add in an order that differs from run to run. */
const THREADS = 1;
/** For each neighbour that the graph returns, it costs about as much as scoring this many vectors. */
const COST_PER_NEIGHBOUR = 16;
/** How far a cosine of vectors rounded to 8 bits may be from the true one. */
const ROUNDING_ERROR = 0.005;

/** A graph of near neighbours (HNSW, from usearch), for long vectors. It holds 8-bit copies, and only proposes. */
export class GraphSearcher implements Searcher<Float32Array> {
  readonly worthSaving = 200;
  #rows: DenseRows;
  readonly #graph: Index;

  constructor(dimensions: number) {
    this.#rows = new DenseRows(dimensions);
    this.#graph = new Index({
      dimensions,
      metric: MetricKind.Cos,
      quantization: ScalarKind.I8,
      connectivity: CONNECTIVITY,
      expansion_add: BREADTH_WHEN_ADDING,
      expansion_search: BREADTH_WHEN_SEARCHING,
      multi: false,
    });
  }

  add(vectors: readonly Float32Array[]): void {
    for (const vector of vectors) this.#graph.add(BigInt(this.#rows.push(vector)), vector, THREADS);
  }

  search(query: Float32Array, allowed: Allowed, best: Best): void {
    const offered = new Set<number>();
    const offer = (slot: number): void => {
      if (allowed.mask[slot] === 0 || offered.has(slot)) return;
      offered.add(slot);
      best.offer(slot, this.#rows.score(query, slot));
    };
    // Slots that are not allowed, or ties, may fill the list: it is enough once it reaches below what can still get in.
    let count = Math.max(BREADTH_WHEN_SEARCHING, 2 * best.limit);
    for (; count * COST_PER_NEIGHBOUR < allowed.slots.length; count *= 4) {
      const { keys, distances } = this.#graph.search(query, count, THREADS) as Matches;
      for (const key of keys) offer(Number(key));
      best.matches();
      if (1 - distances.at(-1)! + ROUNDING_ERROR < best.floor) return;
    }
    this.#rows.scoreAll(query, { ...allowed, slots: allowed.slots.filter((slot) => !offered.has(slot)) }, best);
  }

  save(path: string): NumberArray[] {
    this.#graph.save(path);
    return [this.#rows.used()];
  }

  restore([values]: ArrayBuffer[], path: string): void {
    this.#rows = new DenseRows(this.#rows.dimensions, new Float32Array(values!));
    this.#graph.load(path);
    if (this.#graph.size() !== this.#rows.count) throw new Error(`${path} was replaced while it was being read.`);
  }
}
