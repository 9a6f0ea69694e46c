import type { NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import { shortDigest } from '../../model/digest.js';
import type { Group } from '../../model/group.js';
import type { GraphReader, MembershipCache, Page } from '../../stores/graph-store.js';
import type { Catalog } from '../core/catalog.js';
import { withLease } from '../core/lease.js';
import type { View } from '../core/view.js';
import { exploreGroups } from './explore.js';
import { membershipInMemory } from './membership-in-memory.js';
import type { Membership } from './membership-reader.js';
import { loadAllGroups, regroup } from './regroup.js';

/** Up to this many assets, walking their groups is quicker than grouping the whole catalog first. */
const FEW_ASSETS = 16;

/** Per catalog and cache: the last one asked for. A revision never changes, so neither does its membership. */
const latest = new WeakMap<Catalog, Map<string, { at: number; membership: Promise<Membership> }>>();

/**
 * The groups under a claim, exactly as of the view. The stored cache is built on the claim's first use and from then
 * on updated only where changes touched it. A past revision that it skipped is grouped in memory.
 */
export function membershipAt(view: View, claim: Claim): Promise<Membership> {
  const cache = cacheOf(claim);
  const known = latest.get(view.catalog) ?? new Map();
  latest.set(view.catalog, known);
  if (known.get(cache.key)?.at === view.at) return known.get(cache.key).membership;
  const membership = openMembership(view, claim, cache);
  known.set(cache.key, { at: view.at, membership });
  membership.catch(() => known.delete(cache.key));
  return membership;
}

/** Each asset's group, or undefined for an absent asset. For a few assets this never loads the catalog. */
export async function groupsOfAssets(
  view: View,
  claim: Claim,
  assets: readonly NodeNo[],
): Promise<(Group | undefined)[]> {
  if (assets.length > FEW_ASSETS || (await isWithinReach(view, cacheOf(claim)))) {
    return (await membershipAt(view, claim)).groupsOf(assets);
  }
  const groups = await exploreGroups(view, claim, assets);
  return assets.map((no) => {
    const group = groups.find((each) => each.assets.some((asset) => asset.no === no && !asset.absent));
    return group && { root: group.root, size: group.size };
  });
}

/** Claims that bind alike share one cache, whatever their names. */
function cacheOf({ name, binds, bindsOwnKinds, copiesNeedReview, minCopyScore }: Claim): MembershipCache {
  return {
    key: shortDigest(JSON.stringify([binds.toSorted(), bindsOwnKinds, copiesNeedReview, minCopyScore])),
    claim: name,
  };
}

/** Whether the stored cache is right at the view, or can be brought forward to it. */
async function isWithinReach({ catalog, graph, at }: View, { key }: MembershipCache): Promise<boolean> {
  if (latest.get(catalog)?.get(key)?.at === at) return true;
  const stamps = await graph.getMembershipStamps(key);
  return stamps.length > 0 && (stamps.includes(at) || stamps.at(-1)! < at);
}

async function openMembership(view: View, claim: Claim, cache: MembershipCache): Promise<Membership> {
  const { catalog, graph, at } = view;
  const isBehind = (stamps: number[]): boolean => (stamps.at(-1) ?? 0) < at;
  let stamps = await graph.getMembershipStamps(cache.key);
  if (isBehind(stamps)) {
    stamps = await withLease(catalog.graph, 'membership', async (lease) => {
      const current = await graph.getMembershipStamps(cache.key);
      if (!isBehind(current)) return current;
      await regroup(view, claim, cache, lease, current.at(-1));
      return [at];
    });
  }
  return stamps.includes(at)
    ? storedMembership(graph, cache.key, at)
    : membershipInMemory(await loadAllGroups(view, claim));
}

function storedMembership(graph: GraphReader, key: string, at: number): Membership {
  return {
    groupsOf: (assets: readonly NodeNo[]) => graph.getGroupsOf(key, at, assets),
    ofIds: (ids: readonly string[], placementSet?: string) => graph.getMembershipOf(key, at, ids, placementSet),
    findGroups: (ids: readonly string[]) => graph.findGroups(key, at, ids),
    listGroups: (minSize: number, page: Page<Group>) => graph.listGroups(key, at, minSize, page),
    countGroups: (minSize: number) => graph.countGroups(key, at, minSize),
    listMembers: (roots: readonly NodeNo[], page: Page<NodeNo>) => graph.listMembers(key, at, roots, page),
  };
}
