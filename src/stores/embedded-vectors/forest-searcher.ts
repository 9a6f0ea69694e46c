import { DenseRows } from './dense-rows.js';
import { MinHeap } from './min-heap.js';
import { type Allowed, type Best, type NumberArray, type Searcher, withRoom } from './searcher.js';

const TREES = 32;
const LEAF_SIZE = 8;
/** A full leaf is cut along the widest of this many dimensions. Few keep the trees unlike each other. */
const DIMENSIONS_TRIED = 4;
/** The vectors that one query scores, however many there are: its whole cost, bar a few more levels to descend. */
const FEWEST_SCORED = 300;
const SCORED_PER_MATCH = 12;

/** A node is four 32-bit fields. A child or root is a node's offset, or a leaf's with its bits inverted. */
const NODE_FIELDS = 4;
const DIMENSION = 0;
const THRESHOLD = 1;
const LOW_CHILD = 2;
const HIGH_CHILD = 3;
/** A leaf is its size and then its slots. */
const LEAF_FIELDS = 1 + LEAF_SIZE;

/**
 * Randomised k-d trees, for short vectors. A query visits the leaves of all trees, nearest first, until it has scored
 * a fixed number of vectors. Leaves are cut at their median, so a crowd of look-alikes is divided as finely as the rest.
 */
export class ForestSearcher implements Searcher<Float32Array> {
  readonly worthSaving = 2_000;
  #rows: DenseRows;
  /** The roots, then the nodes. */
  #nodes = Int32Array.from({ length: TREES }, (_, tree) => ~(tree * LEAF_FIELDS));
  /** The same memory, for the thresholds. */
  #nodeFloats = new Float32Array(this.#nodes.buffer);
  #nodesEnd = TREES;
  #leaves = new Int32Array(TREES * LEAF_FIELDS);
  #leavesEnd = this.#leaves.length;
  /** By slot: the number of the last query that scored it. */
  #scoredBy = new Uint32Array(0);
  #queryNumber = 0;
  readonly #branches = new MinHeap();

  constructor(dimensions: number) {
    this.#rows = new DenseRows(dimensions);
  }

  add(vectors: readonly Float32Array[]): void {
    for (const vector of vectors) {
      const slot = this.#rows.push(vector);
      for (let tree = 0; tree < TREES; tree++) this.#insert(tree, vector, slot);
    }
  }

  #insert(tree: number, vector: Float32Array, slot: number): void {
    const nodes = this.#nodes;
    let parentField = tree;
    for (let node = nodes[tree]!; node >= 0; node = nodes[parentField]!) {
      // Equal vectors go either way, or many of them would make the tree a chain.
      const margin = vector[nodes[node + DIMENSION]!]! - this.#nodeFloats[node + THRESHOLD]! || scramble(slot, node);
      parentField = node + LOW_CHILD + Number(margin > 0);
    }
    const leaf = ~nodes[parentField]!;
    this.#leaves[leaf + ++this.#leaves[leaf]!] = slot;
    if (this.#leaves[leaf] === LEAF_SIZE) this.#cut(leaf, parentField);
  }

  #cut(leaf: number, parentField: number): void {
    const [node, newLeaf, half] = [this.#nodesEnd, this.#leavesEnd, LEAF_SIZE / 2];
    this.#nodesEnd += NODE_FIELDS;
    this.#leavesEnd += LEAF_FIELDS;
    this.#setNodes(withRoom(this.#nodes, this.#nodesEnd));
    this.#leaves = withRoom(this.#leaves, this.#leavesEnd);

    const slots = this.#leaves.subarray(leaf + 1, leaf + LEAF_FIELDS);
    const { values, dimensions } = this.#rows;
    const dimension = this.#widestDimension(slots, node);
    const valueAt = (slot: number): number => values[slot * dimensions + dimension]!;
    slots.sort((a, b) => valueAt(a) - valueAt(b));
    this.#leaves.copyWithin(newLeaf + 1, leaf + 1 + half, leaf + LEAF_FIELDS);
    this.#leaves[leaf] = this.#leaves[newLeaf] = half;
    this.#nodes[node + DIMENSION] = dimension;
    this.#nodeFloats[node + THRESHOLD] = (valueAt(slots[half - 1]!) + valueAt(slots[half]!)) / 2;
    this.#nodes[node + LOW_CHILD] = ~leaf;
    this.#nodes[node + HIGH_CHILD] = ~newLeaf;
    this.#nodes[parentField] = node;
  }

  #widestDimension(slots: Int32Array, seed: number): number {
    const { values, dimensions } = this.#rows;
    let widest = 0;
    let widestSpread = -1;
    for (let attempt = 0; attempt < DIMENSIONS_TRIED; attempt++) {
      const dimension = (scramble(seed, attempt) >>> 8) % dimensions;
      let sum = 0;
      let sumOfSquares = 0;
      for (let i = 0; i < slots.length; i++) {
        const value = values[slots[i]! * dimensions + dimension]!;
        sum += value;
        sumOfSquares += value * value;
      }
      const spread = sumOfSquares - (sum * sum) / slots.length;
      if (spread <= widestSpread) continue;
      widest = dimension;
      widestSpread = spread;
    }
    return widest;
  }

  search(query: Float32Array, allowed: Allowed, best: Best): void {
    const wanted = Math.max(FEWEST_SCORED, SCORED_PER_MATCH * best.limit);
    if (allowed.slots.length <= 3 * wanted) this.#rows.scoreAll(query, allowed, best);
    else
      for (const slot of this.#nearbySlots(query, allowed.mask, wanted))
        best.offer(slot, this.#rows.score(query, slot));
  }

  /** Slots outside the mask do not count, so no crowd of them can hide one that is in it. */
  #nearbySlots(query: Float32Array, mask: Uint8Array, wanted: number): number[] {
    this.#scoredBy = withRoom(this.#scoredBy, this.#rows.count);
    const nodes = this.#nodes;
    const nodeFloats = this.#nodeFloats;
    const leaves = this.#leaves;
    const scoredBy = this.#scoredBy;
    const branches = this.#branches;
    const queryNumber = ++this.#queryNumber;
    const found: number[] = [];
    branches.clear();
    for (let tree = 0; tree < TREES; tree++) branches.push(0, nodes[tree]!);
    while (found.length < wanted && branches.size > 0) {
      const distance = branches.leastPriority;
      let node = branches.pop();
      while (node >= 0) {
        const margin = query[nodes[node + DIMENSION]!]! - nodeFloats[node + THRESHOLD]!;
        const side = Number(margin > 0);
        branches.push(distance + margin * margin, nodes[node + HIGH_CHILD - side]!);
        node = nodes[node + LOW_CHILD + side]!;
      }
      for (let i = ~node + 1, end = i + leaves[~node]!; i < end; i++) {
        const slot = leaves[i]!;
        if (scoredBy[slot] === queryNumber || mask[slot] === 0) continue;
        scoredBy[slot] = queryNumber;
        found.push(slot);
      }
    }
    return found;
  }

  #setNodes(nodes: Int32Array<ArrayBuffer>): void {
    if (nodes === this.#nodes) return;
    this.#nodes = nodes;
    this.#nodeFloats = new Float32Array(nodes.buffer);
  }

  save(): NumberArray[] {
    return [this.#rows.used(), this.#nodes.subarray(0, this.#nodesEnd), this.#leaves.subarray(0, this.#leavesEnd)];
  }

  restore([values, nodes, leaves]: ArrayBuffer[]): void {
    this.#rows = new DenseRows(this.#rows.dimensions, new Float32Array(values!));
    this.#setNodes(new Int32Array(nodes!));
    this.#nodesEnd = this.#nodes.length;
    this.#leaves = new Int32Array(leaves!);
    this.#leavesEnd = this.#leaves.length;
  }
}

/** Stands in for a random signed number, so that the trees depend on nothing but what was added. */
function scramble(a: number, b: number): number {
  const mixed = Math.imul(a ^ Math.imul(b + 1, 0x9e3779b1), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
}
