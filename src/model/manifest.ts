import type { AssetType } from './asset.js';
import type { Claim } from './claim.js';
import type { LinkDetail, LinkKind } from './link.js';
import type { Freeze, PartitionSummary, Split, SplitRef } from './split.js';
import type { SplitSettings } from './split-settings.js';

export const MANIFEST_FORMAT = 'unseen-manifest';

/** Raised only by a release whose manifests an older release could misread. */
export const MANIFEST_FORMAT_VERSION = 1;

export const MANIFEST_FILE = 'manifest.jsonl';
export const MANIFEST_HEADER_FILE = 'manifest.header.json';

/** The SHA-256 of an export's other files, such as its label files: one `{"file", "sha256"}` a line. */
export const MANIFEST_FILES_FILE = 'manifest.files.jsonl';

/** A link in words. Entities are `kind:key`; assets are their IDs. */
export interface ManifestLink extends Omit<LinkDetail, 'reason'> {
  /**
   * Left out where the link starts at the line's asset. A link that starts at an entity, or at an asset with no line
   * of its own, stands once: on the first line whose lineage reaches it.
   */
  from?: string;
  kind: LinkKind;
  to: string;
  /** It does not bind until someone confirms it. */
  pending?: true;
}

/** One asset of a split. Optional fields are left out where unknown. */
export interface ManifestLine {
  id: string;
  group: string;
  partition: string | null;
  exclusion: string | null;
  sha256: string | null;
  labels: string[];
  /** Further partitions that an imported split gives the asset, which is a leak. */
  alsoIn?: string[];
  rule?: string;
  type: AssetType;
  collection: string;
  /** Relative to the collection's root. */
  path?: string;
  labelCounts?: Record<string, number>;
  annotationHash?: string;
  /** Only for a record without pixels: the digest of the cells that stand for its content. */
  contentHash?: string;
  /** Another group has the same bytes, which the scan or a reviewer found to join nothing, as with a blank picture. */
  commonBytes?: true;
  augmented?: true;
  capturedAt?: string;
  labelledAt?: string;
  license?: string;
  consent?: string;
  links?: ManifestLink[];
  /** The assets of this manifest that a confirmed `CONTAINS` edge says it holds or overlaps. */
  contains?: string[];
  /** Where the export holds the asset's bytes. Always the last field, and no part of the split's checksums. */
  file?: string;
}

export interface ManifestHeader {
  format: typeof MANIFEST_FORMAT;
  formatVersion: number;
  split: SplitRef & Pick<Split, 'state'>;
  revision: number;
  collections: string[];
  claim: Claim;
  weakerClaim?: string;
  /** Null in an imported split. */
  settings: SplitSettings | null;
  extends?: SplitRef;
  waivers: string[];
  labelGuide: NonNullable<Freeze['labelGuide']> | null;
  assets: number;
  excludedAssets: number;
  partitions: (Pick<PartitionSummary, 'name' | 'assets' | 'domain'> & { checksum: string })[];
  /** The checksum to quote: the same in every export of the split. */
  checksum: string;
  /** Set once something was erased: the checksum that the split was frozen with. */
  redactedFrom?: string;
  /** Of the bytes of this export's `manifest.jsonl`, and of its list of other files if it has one. */
  manifestSha256: string;
  filesSha256?: string;
  /** Of all the fields above. */
  headerSha256: string;
}
