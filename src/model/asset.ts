/**
 * A node's number in its catalog. Assets and entities share one dense range, starting at 0.
 *
 * Each revision numbers its new assets in ID order, so a lower number means an older asset (lowest revision, then
 * lowest ID) whatever order the rows came in. Numbers stay inside the catalog: users see IDs.
 */
export type NodeNo = number;

export const ASSET_TYPES = ['IMAGE', 'VIDEO', 'CLIP', 'FRAME', 'RECORD'] as const;
export type AssetType = (typeof ASSET_TYPES)[number];

/**
 * Why an asset is not part of any dataset now. It still joins whatever it is linked to.
 * `MISSING`: it was delivered once and is gone. `REFERENCED`: named as a parent, and never delivered.
 */
export type Absence = 'MISSING' | 'REFERENCED';

/** One annotator's labels for an asset, kept when several labelled it. */
export interface Labelling {
  annotator: string;
  labels: string[];
}

/** What one collection says about an asset. Unknown fields are left out, never null. */
export interface AssetFacts {
  type: AssetType;
  /** Relative to the collection's root, with forward slashes. */
  path?: string;
  /** Size of the file. Set exactly when the file was read from disk, so a path without it has no pixels behind it. */
  bytes?: number;
  /** Of the file's bytes, or as declared for a record without pixels. Lower-case hex. */
  sha256?: string;
  /** Equal for equal content in different bytes: decoded pixels or a JPEG's luma (set by the scan), or chosen cells of a record. */
  contentHash?: string;
  /** Sorted and distinct. */
  labels?: string[];
  /** Objects per label in a detection dataset. Without it each label counts once. */
  labelCounts?: Record<string, number>;
  labellings?: Labelling[];
  /** Digest of the asset's boxes, masks and other annotations, independent of paths. */
  annotationHash?: string;
  /** The picture is on disk, but the dataset's annotation file leaves it out. */
  unlisted?: true;
  augmented?: true;
  /** ISO 8601: a date, a local time, or a time in UTC ending in `Z`. Compare through `epochMs`. */
  capturedAt?: string;
  labelledAt?: string;
  annotator?: string;
  license?: string;
  consent?: string;
  attributes?: Record<string, string>;
}

/** What the scan made of an asset's present bytes. */
export interface ScanState {
  /** The version of the scan that looked. An asset with another recipe counts as unscanned. */
  recipe: string;
  /** `UNCHECKED` is a kind of file that cannot be decoded here; `UNREADABLE` is a damaged or vanished one. */
  outcome: 'CHECKED' | 'BLANK' | 'UNREADABLE' | 'UNCHECKED';
  reason?: string;
  width?: number;
  height?: number;
  durationSeconds?: number;
}

/** One version of an image, video, clip, frame, or record without pixels. */
export interface Asset extends AssetFacts {
  no: NodeNo;
  id: string;
  /** The collection whose root `path` is relative to. */
  collection: string;
  /** Only when several collections list the asset: what each says. The asset's own fields are these, merged. */
  listings?: Record<string, AssetFacts>;
  absent?: Absence;
  scan?: ScanState;
}

/** Every collection that lists the asset. */
export function collectionsOf(asset: Asset): string[] {
  return asset.listings ? Object.keys(asset.listings) : [asset.collection];
}

/** Each collection that lists the asset, or last did, with what it says. */
export function factsByCollection(asset: Asset): [collection: string, facts: AssetFacts][] {
  return Object.entries(asset.listings ?? { [asset.collection]: asset });
}

/** Whether a file of this asset was found on disk. */
export function hasFile(asset: AssetFacts): asset is AssetFacts & { path: string; bytes: number; sha256: string } {
  return asset.bytes !== undefined;
}

/** Whether an asset of this type moves. A frame does not. */
export function isFootage(type: AssetType): boolean {
  return type === 'VIDEO' || type === 'CLIP';
}

/** An attribute's value. Its name is a user's text, so `constructor` is no attribute unless the asset has one. */
export function attributeOf({ attributes }: AssetFacts, name: string): string | undefined {
  return attributes && Object.hasOwn(attributes, name) ? attributes[name] : undefined;
}

export const DAY_MS = 86_400_000;

/** Milliseconds since 1970 for a stored time. One without a zone is read as UTC, never as the machine's time. */
export function epochMs(time: string): number {
  return Date.parse(time.includes('T') && !time.endsWith('Z') ? `${time}Z` : time);
}
