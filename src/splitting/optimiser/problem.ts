/** In `Problem.fixed` and in an assignment: the unit has no partition yet. */
export const FREE = -1;

/** Units to deal whole into partitions, so that each partition gets its share of the assets and of every feature. */
export interface Problem {
  /** By partition. They add up to 1. */
  shares: readonly number[];
  /** By unit, in assets. */
  sizes: Int32Array;
  /** By unit: the partition that it must go to, or `FREE`. */
  fixed: Int16Array;
  /** Unit `u` has `counts[i]` of `features[i]`, for `i` from `starts[u]` up to `starts[u + 1]`. */
  starts: Int32Array;
  features: Int32Array;
  counts: Int32Array;
  /** By feature: how much its balance matters. The weights of the labels add up to 1. */
  weights: Float64Array;
  /** By feature: 1 for a label, which every partition should have. */
  isLabel: Uint8Array;
  /** How far a size may leave its share so that a class reaches a partition, as a share of all assets. */
  tolerance: number;
}
