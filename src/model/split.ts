import type { NodeNo } from './asset.js';
import type { Claim } from './claim.js';
import type { DocumentType } from './document.js';

/** Where a split puts one asset. In an imported split an asset may have several, which is a leak. */
export interface Placement {
  asset: NodeNo;
  /** Null when the asset is excluded. */
  partition: string | null;
  /** The root of its group when the split was made. An imported split has no groups of its own. */
  group?: NodeNo;
  /** Why it is excluded, as a short code. */
  exclusion?: string;
  /** What placed it, as a short code. */
  rule?: string;
}

/** A named, versioned assignment of assets to partitions: all of it but the placements. */
export interface Split {
  name: string;
  version: number;
  /** `IMPORTED`: the partitions that a collection came with, under the collection's name. */
  state: 'IMPORTED' | 'DRAFT' | 'FROZEN';
  /** The revision of the catalog that its groups were taken from. */
  revision: number;
  /** Names its placements in the store. A set of placements never changes. */
  placementSet: string;
  /** The collections whose assets it covers. */
  collections: string[];
  /** Its partitions in order, with their sizes in assets. */
  partitions: { name: string; assets: number }[];
  excludedAssets: number;
  /** The claim that it was made under. An imported split makes none. */
  claim?: Claim;
}

/** Named by the split's name. */
export const SPLIT: DocumentType<Split> = { label: 'Split' };
