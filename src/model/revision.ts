import type { NodeNo } from './asset.js';
import { UserError } from './errors.js';

/** One published change to a catalog. Revision 0 is the empty catalog. */
export interface Revision {
  number: number;
  /** Nodes are numbered below this as of the revision. */
  nodeCount: number;
  /** ISO 8601, UTC. No checksum depends on it. */
  at: string;
  /** What happened, in a phrase: "ingest scans-2026". */
  action: string;
  /** The nodes whose group may have changed, or null when there were too many to list. */
  touched: NodeNo[] | null;
  /** How many assets, entities and edges of each sort the catalog then held. Release 0.1.0 took none. */
  census?: [sort: string, count: number][];
}

/** The latest published revision. */
export type Head = Pick<Revision, 'number' | 'nodeCount'>;

/** Raised only by a release whose stored catalogs an older release could misread. */
export const CATALOG_FORMAT_VERSION = 1;

export function newerFormatError(catalog: string, formatVersion: number): UserError {
  return new UserError(
    'NEWER_FORMAT',
    `The catalog ${catalog} has format version ${formatVersion}, and this release reads up to ${CATALOG_FORMAT_VERSION}.`,
    'Upgrade Unseen. The catalog was not changed.',
  );
}
