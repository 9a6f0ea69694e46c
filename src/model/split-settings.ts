export const STRATEGIES = ['balanced', 'k-fold', 'hash', 'temporal', 'domain', 'blocks', 'repair'] as const;
export type Strategy = (typeof STRATEGIES)[number];

/** Where a new version puts groups that are new: as the strategy would, in training, in a new test cohort, or nowhere. */
export const GROWTH_MODES = ['ratio', 'train', 'cohort', 'none'] as const;
export type GrowthMode = (typeof GROWTH_MODES)[number];

/** The side that stays whole where training and evaluation turn out to be joined. */
export const KEPT_SIDES = ['test', 'train'] as const;
export type KeptSide = (typeof KEPT_SIDES)[number];

/** A partition's wanted share of the assets. The shares of a split add up to 1. */
export interface Share {
  partition: string;
  share: number;
}

/** How a split was asked for, checked and in one spelling. Settings that its strategy does not use are left out. */
export interface SplitSettings {
  strategy: Strategy;
  seed: number;
  /** In the split's order. */
  shares?: Share[];
  /** How far, in percentage points, group sizes may push a partition from its share. */
  tolerance?: number;
  /** Attributes and entity kinds that are balanced besides the labels. */
  balance?: string[];
  hash?: { rule: string; salt: string };
  /** Each partition after `train` starts at its cut-off. Times are ISO 8601 in UTC. */
  temporal?: { cutoffs: { partition: string; start: string }[]; maturityDays: number; asOf?: string };
  /** `field` is an entity kind or an attribute. Without `test`, each domain is a fold. */
  domain?: { field: string; test?: string[]; val?: string[] };
  /** Without a length or gap, each recording gets its own from its span. */
  blocks?: { unit?: 'frames' | 'seconds'; length?: number; gap?: number };
  keep?: KeptSide;
  grow?: GrowthMode;
  /** Partitions taken unchanged from another split. */
  fixed?: string[];
  licenses?: string[];
  consents?: string[];
  keepAugmented?: true;
  excludeBridges?: true;
  /** The lists that were given, by their size and a digest of their sorted entries. */
  lists?: { role: 'pin' | 'exclude' | 'trainOnly'; entries: number; sha256: string }[];
}
