import { findComponents } from '../../grouping/components.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import { batchesOf, groupBy } from '../../model/batches.js';
import { bindsKind, type Claim } from '../../model/claim.js';
import { type Group, groupId } from '../../model/group.js';
import type { Lease, MembershipCache, MembershipChanges } from '../../stores/graph-store.js';
import { BATCH_SIZE } from '../core/draft.js';
import { loadSnapshot } from '../core/snapshot.js';
import { touchedBetween } from '../core/touched.js';
import type { View } from '../core/view.js';
import { exploreGroups } from './explore.js';
import { type SizeChanges, saveGroupSizes } from './group-sizes.js';

/** A group with its assets, oldest first and absent ones included. */
export type WholeGroup = Group & { assets: Asset[] };

/** Every group of the catalog in order of root, those with no present asset included. */
export async function loadAllGroups(view: View, claim: Claim): Promise<WholeGroup[]> {
  const snapshot = await loadSnapshot(view);
  const { rootOf, sizeOf } = findComponents(snapshot, claim);
  const assets = snapshot.assets.filter((asset) => asset !== undefined);
  return Array.from(
    groupBy(assets, ({ no }) => rootOf[no]!),
    ([root, members]) => ({ root, size: sizeOf[root]!, assets: members }),
  );
}

/**
 * Brings the stored groups from their last stamp to the view's revision, writing only what differs.
 *
 * A group with no touched node has the same links as at the stamp, so it is the same group. And each member of an old
 * group is still joined to some touched node, or to none that matters, so no stale row can be left behind.
 */
export async function regroup(
  view: View,
  claim: Claim,
  cache: MembershipCache,
  lease: Lease,
  stamp?: number,
): Promise<void> {
  const store = view.catalog.graph;
  await store.undoUnstamped(lease, cache.key);
  const touched = stamp === undefined ? undefined : await touchedSince(view, claim, stamp);
  const groups = touched ? await exploreGroups(view, claim, touched) : await loadAllGroups(view, claim);
  const nos = groups.flatMap(({ assets }) => assets.map(({ no }) => no));
  const stored = stamp === undefined ? [] : await store.getGroupsOf(cache.key, stamp, nos);

  const { changes, sizes } = diffGroups(groups, stored);
  for (const field of ['retiredMembers', 'retiredGroups', 'groups', 'members'] as const) {
    for (const batch of batchesOf<unknown>(changes[field], BATCH_SIZE)) {
      await store.writeMembership(lease, cache, view.at, { [field]: batch });
    }
  }
  await store.stampMembership(lease, cache, view.at);
  await saveGroupSizes(store, cache.key, { stamp, at: view.at }, sizes);
}

/** @param stored the stored group of each asset of each group, in that order. */
function diffGroups(
  groups: readonly WholeGroup[],
  stored: readonly (Group | undefined)[],
): { changes: Required<MembershipChanges>; sizes: SizeChanges } {
  const standing = new Map<NodeNo, number>();
  for (const group of stored) if (group) standing.set(group.root, group.size);
  const retiredMembers: NodeNo[] = [];
  const added: (Group & { id: string })[] = [];
  const members: { asset: NodeNo; root: NodeNo }[] = [];
  let next = 0;
  for (const { root, size, assets } of groups) {
    if (standing.get(root) === size) standing.delete(root);
    else if (size > 0) added.push({ root, size, id: groupId(assets[0]!.id) });
    for (const { no, absent } of assets) {
      const [before, after] = [stored[next++]?.root, absent ? undefined : root];
      if (before === after) continue;
      if (before !== undefined) retiredMembers.push(no);
      if (after !== undefined) members.push({ asset: no, root });
    }
  }
  members.sort((a, b) => a.asset - b.asset);
  return {
    changes: { retiredMembers, retiredGroups: [...standing.keys()], groups: added, members },
    sizes: { retired: standing.values(), added: added.map(({ size }) => size) },
  };
}

/** The nodes whose group may have changed, or undefined where they are too many to follow. */
async function touchedSince({ graph, at }: View, claim: Claim, stamp: number): Promise<NodeNo[] | undefined> {
  const touched = await touchedBetween(graph, stamp, at);
  if (!touched) return undefined;
  // A site that does not bind is in no group, and reading its links would read all that was taken there.
  for (const entity of await graph.getEntities(at, [...touched])) {
    if (entity && entity.kind !== 'scene' && !bindsKind(claim, entity.kind)) touched.delete(entity.no);
  }
  return [...touched];
}
