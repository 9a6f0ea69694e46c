import { FREE, type Problem } from './problem.js';

// Looked up once: inside a sandbox, such as a test runner's, each look-up of a global is slow.
const { abs } = Math;

/** Sizes this close to their share are as good as exact, which leaves the rest of the freedom to the labels. */
const SNUG_SHARE = 0.0045;

/** In a small dataset a class may push a size this many assets from its share, whatever the tolerance. */
const SMALL_SLACK_ASSETS = 20;

// Prices, in units of label error. Each outweighs the ones before it.
const SIZE_PRICE = 0.002;
export const LOOSE_SIZE_PRICE = 20;
const MISSING_CLASS_PRICE = 50;
const PRICE_PER_ASSET_OUT_OF_TOLERANCE = 200;
const EMPTY_PARTITION_PRICE_PER_ASSET = 1_000;

/**
 * An assignment with its running counts, which prices a move in time linear in the unit's features.
 *
 * The cost puts first that no partition is empty, then that sizes stay within the tolerance, then that every class
 * is in every partition, then that sizes are within half a point, and last the label error.
 */
export class Tally {
  readonly partitionOf: Int16Array;
  readonly partitionCount: number;
  readonly totalSize: number;
  /** By feature. */
  readonly totals: Float64Array;
  /** By partition. */
  readonly held: Float64Array;
  /** At `feature * partitionCount + partition`. */
  readonly cells: Float64Array;
  readonly wanted: Float64Array;
  /** The search starts this low, so that large units can still change sides, and raises it to its full value. */
  looseSizePrice = LOOSE_SIZE_PRICE;
  readonly #wantedSize: Float64Array;
  readonly #scale: Float64Array;
  readonly #snugAssets: number;
  readonly #toleratedAssets: number;

  constructor(readonly problem: Problem) {
    const { shares, sizes, features, counts, weights, tolerance } = problem;
    this.partitionCount = shares.length;
    this.partitionOf = new Int16Array(sizes.length).fill(FREE);
    this.totals = new Float64Array(weights.length);
    let totalSize = 0;
    for (let unit = 0; unit < sizes.length; unit++) totalSize += sizes[unit]!;
    for (let i = 0; i < features.length; i++) this.totals[features[i]!]! += counts[i]!;
    this.totalSize = totalSize;
    this.held = new Float64Array(shares.length);
    this.cells = new Float64Array(weights.length * shares.length);
    this.wanted = this.cells.map((_, i) => this.totals[Math.floor(i / shares.length)]! * shares[i % shares.length]!);
    this.#wantedSize = Float64Array.from(shares, (share) => share * totalSize);
    this.#scale = weights.map((weight, feature) => weight / (this.totals[feature] || 1));
    // Equal folds of singly labelled assets are as even as their labels are, so sizes need no pull of their own.
    const labelled = this.totals.reduce((sum, total, feature) => sum + total * problem.isLabel[feature]!, 0);
    const labelsDecide = labelled === totalSize && shares.every((share) => share === shares[0]);
    this.#snugAssets = labelsDecide ? totalSize : SNUG_SHARE * totalSize;
    this.#toleratedAssets = labelsDecide ? totalSize : Math.max(tolerance * totalSize, SMALL_SLACK_ASSETS);
  }

  /** How many assets the partition still lacks. */
  room(partition: number): number {
    return this.#wantedSize[partition]! - this.held[partition]!;
  }

  /** What moving the unit, or placing it if it is free, would add to the cost. */
  priceOf(unit: number, to: number): number {
    const from = this.partitionOf[unit]!;
    return this.#change(unit, to, 1) + (from === FREE ? 0 : this.#change(unit, from, -1));
  }

  /** Moves a unit to a partition, or back to `FREE`. */
  move(unit: number, to: number): void {
    const from = this.partitionOf[unit]!;
    if (from !== FREE) this.#add(unit, from, -1);
    if (to !== FREE) this.#add(unit, to, 1);
    this.partitionOf[unit] = to;
  }

  cost(): number {
    let cost = 0;
    for (let partition = 0; partition < this.partitionCount; partition++) {
      cost += this.#sizeCost(partition, this.held[partition]!);
      for (let feature = 0; feature < this.totals.length; feature++) {
        const cell = feature * this.partitionCount + partition;
        cost += this.#scale[feature]! * abs(this.cells[cell]! - this.wanted[cell]!);
        if (this.cells[cell] === 0) cost += MISSING_CLASS_PRICE * this.problem.isLabel[feature]!;
      }
    }
    return cost;
  }

  #add(unit: number, partition: number, sign: number): void {
    const { sizes, starts, features, counts } = this.problem;
    this.held[partition]! += sign * sizes[unit]!;
    for (let i = starts[unit]!; i < starts[unit + 1]!; i++) {
      this.cells[features[i]! * this.partitionCount + partition]! += sign * counts[i]!;
    }
  }

  #change(unit: number, partition: number, sign: number): number {
    const { sizes, starts, features, counts, isLabel } = this.problem;
    const held = this.held[partition]!;
    let change = this.#sizeCost(partition, held + sign * sizes[unit]!) - this.#sizeCost(partition, held);
    for (let i = starts[unit]!; i < starts[unit + 1]!; i++) {
      const feature = features[i]!;
      const cell = feature * this.partitionCount + partition;
      const before = this.cells[cell]!;
      const after = before + sign * counts[i]!;
      const wanted = this.wanted[cell]!;
      change += this.#scale[feature]! * (abs(after - wanted) - abs(before - wanted));
      if (before === 0 || after === 0) change -= sign * MISSING_CLASS_PRICE * isLabel[feature]!;
    }
    return change;
  }

  #sizeCost(partition: number, size: number): number {
    const off = abs(size - this.#wantedSize[partition]!);
    let cost = (SIZE_PRICE * off) / this.totalSize;
    if (off > this.#snugAssets) cost += (this.looseSizePrice * (off - this.#snugAssets)) / this.totalSize;
    if (off > this.#toleratedAssets) cost += PRICE_PER_ASSET_OUT_OF_TOLERANCE * (off - this.#toleratedAssets);
    return size === 0 ? cost + EMPTY_PARTITION_PRICE_PER_ASSET * this.totalSize : cost;
  }
}
