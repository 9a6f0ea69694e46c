import { FILE_LINK_KINDS } from '../grouping/file-families.js';
import type { NodeNo } from '../model/asset.js';
import { STATUSES } from '../model/edge.js';
import type { Snapshot } from '../model/snapshot.js';

/**
 * The catalog as a split sees it. A picture of two people joins them only while it is in the dataset, so an excluded
 * bridge's links to its recordings, sessions and identities do not bind. Copies and derivations always do.
 */
export function graphOfSplit(snapshot: Snapshot, { bridges }: { bridges?: readonly NodeNo[] }): Snapshot {
  if (!bridges?.length) return snapshot;
  const { from, kind, kinds } = snapshot.links;
  const isBridge = new Set(bridges);
  const status = snapshot.links.status.map((each, i) =>
    isBridge.has(from[i]!) && !FILE_LINK_KINDS.has(kinds[kind[i]!]!) ? STATUSES.indexOf('REJECTED') : each,
  );
  return { ...snapshot, links: { ...snapshot.links, status } };
}
