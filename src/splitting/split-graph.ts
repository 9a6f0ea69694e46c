import { findComponents } from '../grouping/components.js';
import type { NodeNo } from '../model/asset.js';
import type { Claim } from '../model/claim.js';
import { STATUSES } from '../model/edge.js';
import type { Snapshot } from '../model/snapshot.js';

const FILE_LINK_KINDS = new Set(['derived_from', 'same_as', 'source']);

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

/** By node number: the root of its file family, which is its group under copies, derivations and sources alone. */
export function fileFamilies(snapshot: Snapshot, claim: Claim): Int32Array {
  const binds = claim.binds.filter((kind) => FILE_LINK_KINDS.has(kind));
  return findComponents(snapshot, { ...claim, binds, bindsOwnKinds: false }).rootOf;
}
