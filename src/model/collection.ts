import type { NodeNo } from './asset.js';
import type { ReadOptions, Skipped, UnusedKey } from './delivery.js';
import type { DocumentType } from './document.js';
import type { EntityKind } from './entity.js';

/** One delivery or dataset in a catalog. */
export interface Collection {
  name: string;
  /** The absolute path that was ingested: a folder or a file. Empty for assets that came over the API. */
  source: string;
  /** The absolute folder that its assets' paths are relative to. */
  root: string;
  /** How it was read: `imagefolder`, `table`, `yolo` and so on. */
  format: string;
  /** Remembered, so that a later ingest without them does not lose the lineage that they gave. */
  options: ReadOptions & { scope?: EntityKind[] };
  assets: number;
  /** Files and rows that the last ingest did not turn into a usable asset. */
  skipped: Skipped[];
  /** Per field, how many rows had a blank key. */
  blankKeys: Record<string, number>;
  /** What the last ingest warned of, such as a column that looks like an unmapped key. */
  warnings: string[];
  /** Left out where there are none. */
  unusedKeys?: UnusedKey[];
  /** Pairs of entities whose keys may be two spellings of one, such as `7` and `7.0`. Left out where there are none. */
  lookalikeKeys?: [NodeNo, NodeNo][];
  /** What the format needs to write the dataset back, such as the order of its classes. */
  formatDetail?: unknown;
  /** Tells whether an ingest changed the collection's own partitions. */
  partitionDigest?: string;
}

export const COLLECTION: DocumentType<Collection> = { label: 'Collection' };
