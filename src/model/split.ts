import type { NodeNo } from './asset.js';
import type { Claim } from './claim.js';
import type { DocumentType } from './document.js';
import type { SplitSettings } from './split-settings.js';

/** Why a split leaves an asset out, as a code and as the words that follow "left out:". */
export const EXCLUSIONS = {
  listed: 'on an exclusion list',
  license: 'licence unknown or not allowed',
  consent: 'consent unknown or not allowed',
  augmented: 'an augmented variant, which is not for evaluation',
  mosaic: 'a mosaic, which is not for evaluation',
  train_only: 'barred from evaluation, and the strategy bars it from training',
  pending_copy: 'may be a copy of an asset in another partition',
  overlap: 'overlaps a picture in another partition',
  bridge: 'would join groups that are otherwise apart',
  no_time: 'time unknown',
  straddles_cutoff: 'its group lies on both sides of a cut-off',
  immature_label: 'within the label-maturity buffer',
  no_domain: 'domain unknown',
  spans_domains: 'its group reaches another domain',
  gap: 'in the gap between two blocks',
  leak: 'shares a group with another partition',
  unassigned: 'in none of the partitions that the dataset came with',
  contaminated: 'later evidence joins it to another partition',
  related_to_fixed: 'related to a partition that takes no newcomers',
  not_added: 'came after the split was made, and was not added',
} as const;
export type Exclusion = keyof typeof EXCLUSIONS;

/** What can put an asset in its partition. */
export const RULES = [
  'balance',
  'hash',
  'cutoff',
  'domain',
  'pin',
  'train_only',
  'tie',
  'kept',
  'inherited',
  'related',
  'growth',
] as const;
export type Rule = (typeof RULES)[number];

/** Where a split puts one asset. In an imported split an asset may have several, which is a leak. */
export interface Placement {
  asset: NodeNo;
  /** Null when the asset is excluded. */
  partition: string | null;
  /** The root of its group when the split was made. An imported split has no groups of its own. */
  group?: NodeNo;
  /** Why it is excluded: a key of `EXCLUSIONS`. */
  exclusion?: string;
  /** What placed it: one of `RULES`. */
  rule?: string;
  /** The asset or entity that the rule or exclusion turned on, such as the pinned asset or the held-out site. */
  cause?: NodeNo;
}

export interface PartitionSummary {
  name: string;
  assets: number;
  /** Not in an imported split. */
  groups?: number;
  /** In a leave-one-out split: the domain that this fold holds. */
  domain?: string;
}

/** What a paper can quote. */
export interface SplitChecksums {
  /** Of the manifest: its lines, and the claim, settings, waivers and label guide of its header. */
  checksum: string;
  /** Of each partition's content and annotations, whatever the paths, in the split's order. */
  partitions: { name: string; checksum: string }[];
}

export interface Freeze extends SplitChecksums {
  /** The revision that was audited. The manifest and every explanation are read as of it. */
  revision: number;
  /** The checks whose unresolved findings were accepted. */
  waivers: string[];
  /** The fields that every placed asset was required to have. */
  required: string[];
  labelGuide?: { name: string; version: number; sha256: string };
}

/** One version of a split. */
export interface SplitRef {
  name: string;
  version: number;
}

/** A named, versioned assignment of assets to partitions: all of it but the placements. */
export interface Split extends SplitRef {
  /** `IMPORTED`: the partitions that a collection came with, under the collection's name. */
  state: 'IMPORTED' | 'DRAFT' | 'FROZEN';
  /** The revision of the catalog that it was made from. */
  revision: number;
  /** Names its placements in the store. A set of placements never changes. */
  placementSet: string;
  /** The collections whose assets it covers. */
  collections: string[];
  /** Its partitions in order, with their sizes in assets. */
  partitions: PartitionSummary[];
  excludedAssets: number;
  /** The claim that it was made under. An imported split makes none, and has none of the fields below. */
  claim?: Claim;
  /** Says what the claim gives up, where it is weaker than the one asked for. Show it wherever the claim is shown. */
  weakerClaim?: string;
  settings?: SplitSettings;
  /** The version that it extends. */
  extends?: SplitRef;
  /** The split that it repairs, or takes fixed partitions from. */
  from?: SplitRef;
  /** Excluded assets whose links and edges do not bind in this split. See `graphOfSplit`. */
  bridges?: NodeNo[];
  exclusions?: { reason: string; assets: number }[];
  frozen?: Freeze;
  /** Something in it was erased after it was frozen, so its manifest no longer has the frozen checksums. */
  redacted?: true;
}

/** Named by the split's name. Earlier versions are the document's history. */
export const SPLIT: DocumentType<Split> = { label: 'Split' };

/** How users name one version: `name@2`. */
export function splitId({ name, version }: SplitRef): string {
  return `${name}@${version}`;
}

/** The revision as of which a split is exported and explained. An imported split pins none: it follows head. */
export function pinnedRevision(split: Split): number | undefined {
  return split.state === 'IMPORTED' ? undefined : (split.frozen?.revision ?? split.revision);
}

/** Whether a partition's assets are scored. Every fold is, in its turn. */
export function isEvaluation(partition: string): boolean {
  return partition !== 'train';
}
