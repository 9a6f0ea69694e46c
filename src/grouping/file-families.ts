import type { Claim } from '../model/claim.js';
import type { Snapshot } from '../model/snapshot.js';
import { findComponents } from './components.js';

export const FILE_LINK_KINDS = new Set(['derived_from', 'same_as', 'source']);

/** By node number: the root of its file family, which is its group under copies, derivations and sources alone. */
export function fileFamilies(snapshot: Snapshot, claim: Claim): Int32Array {
  const binds = claim.binds.filter((kind) => FILE_LINK_KINDS.has(kind));
  return findComponents(snapshot, { ...claim, binds, bindsOwnKinds: false }).rootOf;
}
