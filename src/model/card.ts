import type { Audit } from './audit.js';
import type { LabelGuide } from './label-guide.js';
import type { Freeze, Split } from './split.js';

export interface Tally {
  value: string;
  count: number;
}

/** What a split's dataset card states. */
export interface Card extends Required<Pick<Split, 'exclusions'>>, Pick<Split, 'settings'> {
  audit: Audit;
  task: string;
  frozen?: Freeze;
  /** The one that the split was frozen with, or else the catalog's only one. */
  labelGuide?: LabelGuide;
  /** Standing verdicts on edges and scenes. */
  reviews: Tally[];
  /** Augmented assets, per partition in the order of `audit.counts`. */
  augmented: number[];
  /** Inverse to frequency in `train` alone, as scikit-learn's `balanced`. Empty without a `train` partition. */
  classWeights: { label: string; weight: number }[];
  licenses: Tally[];
  consents: Tally[];
}
