import type { NodeNo } from '../model/asset.js';
import type { Claim } from '../model/claim.js';
import type { Link } from '../model/link.js';
import type { Placement } from '../model/split.js';
import type { SplitSettings } from '../model/split-settings.js';

/** Everything that decides a split besides the catalog, with every name already looked up. */
export interface SplitRequest {
  claim: Claim;
  collections: readonly string[];
  settings: SplitSettings;
  /** Assets and entities whose groups must go to a partition. */
  pins?: readonly { node: NodeNo; partition: string }[];
  /** Assets to leave out. The rest of their groups stay out of evaluation. */
  excluded?: readonly NodeNo[];
  /** Assets and entities whose groups stay out of evaluation. */
  trainOnly?: readonly NodeNo[];
  /** Nodes whose lineage does not bind, and whose files are left out. */
  bridges?: readonly NodeNo[];
  /** When extending: each asset's last placement in an earlier version, the name for a new test cohort, and the domains of its folds. */
  earlier?: { placements: readonly Placement[]; cohort: string; domains: readonly string[] };
  /** The placements to repair, or to take fixed partitions from. */
  source?: readonly Placement[];
  /** Sets of nodes that share what may be a key. They stay together if the shares allow it of all of them. */
  doubts?: readonly NodeNo[][];
  /** For blocks: the links that lead to recordings, with their positions. */
  recordingLinks?: readonly Link[];
}
