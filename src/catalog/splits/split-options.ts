import type { JobOptions } from '../../model/progress.js';
import type { GrowthMode, KeptSide, Strategy } from '../../model/split-settings.js';
import type { ReadAt } from '../core/view.js';

/** How to make a split. An option that its strategy cannot use is refused. */
export interface SplitOptions extends JobOptions, ReadAt {
  /** By default the one that the other options imply, else `balanced`. */
  strategy?: Strategy;
  /** What to split. A catalog of several collections needs this or `all`. */
  collections?: readonly string[];
  all?: boolean;
  claim?: string;
  /** Shares of the assets that add up to 100, 10 or 1; by default 80, 10 and 10 for train, val and test. */
  ratios?: Readonly<Record<string, number>>;
  /** Makes `fold0`, `fold1` and so on from what `ratios` gives to train, or leaves over. */
  folds?: number;
  seed?: number;
  /** In percentage points; by default 5, and more for folds. A group that overfills the largest partition by more is refused. */
  tolerance?: number;
  /** Attributes or entity kinds to balance besides the labels. */
  balance?: readonly string[];

  /** Hash: by default the seed. */
  salt?: string;
  /** Temporal: the ISO 8601 date or time at which each partition after train starts. */
  cutoffs?: Readonly<Record<string, string>>;
  /** Temporal: leaves out what was captured this many days before a cut-off, or before `asOf`. */
  maturityDays?: number;
  /** Temporal: when the labels were taken. */
  asOf?: string;
  /** Domain: an entity kind or attribute. Without `holdOut`, each of its values is left out in turn, as a fold. */
  domain?: string;
  holdOut?: readonly string[];
  holdOutVal?: readonly string[];
  /** Blocks: in `blockUnit`, which is frames where assets have frame numbers, else seconds. */
  blockLength?: number;
  gap?: number;
  blockUnit?: 'frames' | 'seconds';
  /** The split to repair, or to take `fixed` partitions from; by default the collection's own. */
  from?: string;
  /** The side that stays whole: `test` by default in a repair, and `train` when extending. */
  keep?: KeptSide;
  /** Partitions of `from` to keep exactly as they are. */
  fixed?: readonly string[];

  /** The frozen split that this one is the next version of. Its settings are the defaults. */
  extend?: string;
  grow?: GrowthMode;

  /** Each names an asset, a group or an entity (`kind:key`) whose whole group must go to the partition. */
  pins?: readonly { id: string; partition: string }[];
  /** Assets to leave out, with the rest of their groups kept out of evaluation: by ID, SHA-256 or entity. */
  exclude?: readonly string[];
  /** As `exclude`, for assets that may still be trained on, such as those that a model has already seen. */
  trainOnly?: readonly string[];
  /** Only assets with one of these are placed. */
  licenses?: readonly string[];
  consents?: readonly string[];
  /** Lets augmented variants and mosaics into evaluation. */
  keepAugmented?: boolean;
  /** Where a few assets join a group that is too large, leaves them out instead of refusing. */
  excludeBridges?: boolean;

  /** Works the split out without storing it. Only then may `revision` be given. */
  dryRun?: boolean;
  /** False skips the scan of what is unscanned, for a preview. */
  scan?: boolean;
}
