import type { AssetFacts } from './asset.js';
import type { EntityKind } from './entity.js';
import type { LinkDetail, LinkKind, Origin } from './link.js';

/** How to read a dataset, beyond what its format says. */
export interface ReadOptions {
  /** A table whose rows add fields to the dataset's files. An absolute path. */
  table?: string;
  /** Field to column, such as `{ identity: 'lesion_id' }`. */
  map?: Record<string, string>;
  /** Patterns that name fields in a path: `{split}/{label}/{identity}_{*}.png`. */
  patterns?: string[];
  /** Columns whose equal cells make two records without pixels identical. */
  content?: string[];
  /** Settles dates such as 01/02/2024. */
  dateOrder?: 'dmy' | 'mdy';
  /** False turns off lineage inferred from names and metadata. */
  infer?: boolean;
}

/** A link from a row's asset, with its target still in words. */
export interface DeliveredLink {
  kind: LinkKind;
  /**
   * The entity's key, never blank. For `derived_from`: the parent's ID or its path in this delivery. For `same_as`:
   * an asset's ID, `kind:key`, or an earlier key of one of the row's entities.
   */
  target: string;
  /** Without a collection, which ingest adds. Share one object between links from one place. */
  origin: Origin;
  row?: number;
  detail?: LinkDetail;
  /** Too doubtful to bind until someone confirms it. */
  pending?: true;
}

/** One asset as a dataset describes it. Several rows may describe one asset, and are merged. */
export interface DeliveredRow {
  /** Without it the ID is `collection/path`. */
  id?: string;
  /**
   * `path` is relative to the delivery's root, spelt as on disk. Ingest finds `bytes` and `sha256` of files.
   * Rows may share one `labels` array, so it must not be changed in place.
   */
  facts: AssetFacts;
  /** The file at `facts.path` is on disk. */
  onDisk?: boolean;
  /** Already normalised. */
  partition?: string;
  links?: DeliveredLink[];
  /** The file and line to name in an error about this row. */
  source?: string;
  row?: number;
}

/** A file or row that gave no usable asset. */
export interface Skipped {
  path: string;
  reason: string;
  /** It is or may be media that nobody checked, so an audit cannot be clean. A stray README is not. */
  unread?: true;
  /** It is a table that may tie assets together, or that gives other partitions than the dataset's own. */
  unjoined?: 'lineage' | 'partitions';
}

/** What looks like a key and joins nothing: a column, kept as an attribute, a part of the paths, or all of them. */
export type UnusedKey = ({ attribute: string } | { pattern: string } | { wholePath: true }) & {
  /** The kind of entity that its name speaks of, if any. */
  kind?: EntityKind;
  /** The arguments that would make it bind. */
  args: string[];
};

/** What a reader has to say besides its rows. Complete once the rows have all been read. */
export interface ReadNotes {
  /** Field to column, whether given or recognised. */
  mapping: Record<string, string>;
  skipped: Skipped[];
  blankKeys: Record<string, number>;
  warnings: string[];
  unusedKeys: UnusedKey[];
  formatDetail?: unknown;
}

export function emptyNotes(): ReadNotes {
  return { mapping: {}, skipped: [], blankKeys: {}, warnings: [], unusedKeys: [] };
}

export const ROWS_PER_BATCH = 5_000;

/** A dataset being read. Iterating `rows` throws a `UserError` that lists the bad rows, if there are any. */
export interface Delivery {
  format: string;
  /** Absolute. */
  root: string;
  rows: AsyncIterable<DeliveredRow[]> | Iterable<DeliveredRow[]>;
  notes: ReadNotes;
  /** The rows state all of their lineage, as a manifest's do, so none is inferred. */
  lineageComplete?: true;
}

export async function allRowsOf({ rows }: Pick<Delivery, 'rows'>): Promise<DeliveredRow[]> {
  const all: DeliveredRow[] = [];
  for await (const batch of rows) for (const row of batch) all.push(row);
  return all;
}
