/** What a model made of one asset. It needs a `prediction`, or `metrics`, or both. */
export interface Prediction {
  /** The asset's ID or path, or its file name or stem where that is unique. */
  id: string;
  /** The predicted label. Several are compared as a set. */
  prediction?: string | readonly string[];
  /** The true label, in place of the catalog's. */
  label?: string | readonly string[];
  /** Any per-asset measures, such as `{ iou: 0.8 }`, of which the mean is reported. */
  metrics?: Readonly<Record<string, number>>;
}

export interface Estimate {
  value: number;
  /** The 95% interval, from resampling whole groups. Null with fewer than two groups. */
  interval: [low: number, high: number] | null;
}

/** By metric: `accuracy`, `balancedAccuracy`, `macroF1`, `mcc`, and the name of each per-asset measure. */
export type Estimates = Record<string, Estimate>;

export interface SubsetScore {
  assets: number;
  groups: number;
  /** Empty for a subset without assets. */
  metrics: Estimates;
}

export interface LeakCost {
  all: SubsetScore;
  leaked: SubsetScore;
  clean: SubsetScore;
  /** The score on all assets less the score on the clean ones. Empty where none is clean. */
  inflation: Estimates;
}

export interface SliceScore extends LeakCost {
  /** `class`, a kind of entity, or an attribute. */
  by: string;
  /** Null for the assets that have none. */
  value: string | null;
}

/** A model's score on all, leaked and clean evaluation assets. */
export interface Score extends LeakCost {
  split: { name: string; version: number };
  claim: string;
  revision: number;
  /** The partitions that were scored, together. */
  partitions: string[];
  resamples: number;
  seed: number;
  slices: SliceScore[];
  /** Assets of those partitions without a prediction, and predictions for other assets. */
  unscored: number;
  ignored: number;
  warnings: string[];
}
