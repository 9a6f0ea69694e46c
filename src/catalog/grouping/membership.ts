import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import type { Claim } from '../../model/claim.js';
import { shortDigest } from '../../model/digest.js';
import { type Group, groupId } from '../../model/group.js';
import type { GraphStore, MembershipCache, Page } from '../../stores/graph-store.js';
import type { Catalog } from '../core/catalog.js';
import { withLease } from '../core/lease.js';
import { touchedBetween } from '../core/touched.js';
import type { View } from '../core/view.js';
import { exploreGroups } from './explore.js';
import { countGroups } from './group-sizes.js';
import { membershipInMemory } from './membership-in-memory.js';
import type { Membership } from './membership-reader.js';
import { loadAllGroups, regroup, type WholeGroup } from './regroup.js';

/** Up to this many assets, walking their groups is quicker than grouping the whole catalog first. */
const FEW_ASSETS = 16;

/** Per catalog and cache: the last one asked for. A revision never changes, so neither does its membership. */
const latest = new WeakMap<Catalog, Map<string, { at: number; membership: Promise<Membership> }>>();

/** Per catalog, cache and revision: those that are being opened. */
const opening = new WeakMap<Catalog, Map<string, { at: number; done: Promise<Membership> }>>();

/**
 * The groups under a claim, exactly as of the view. The stored cache is built on the claim's first use and from then
 * on updated only where changes touched it. A past revision that it skipped is grouped in memory.
 */
export function membershipAt(view: View, claim: Claim): Promise<Membership> {
  const cache = cacheOf(claim);
  const known = latest.get(view.catalog) ?? new Map();
  latest.set(view.catalog, known);
  if (known.get(cache.key)?.at === view.at) return known.get(cache.key).membership;
  const membership = openInTurn(view, claim, cache);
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
  if (await prefersCache(view, claim, assets.length)) return (await membershipAt(view, claim)).groupsOf(assets);
  return (await walkedGroupsOf(view, claim, assets)).map((group) => group && { root: group.root, size: group.size });
}

/** As `groupsOfAssets`, from ID to ID. An unknown asset has no group either. */
export async function groupIdsOfAssets(
  view: View,
  claim: Claim,
  ids: readonly string[],
): Promise<(string | undefined)[]> {
  if (await prefersCache(view, claim, ids.length)) {
    return (await (await membershipAt(view, claim)).ofIds(ids)).map((found) => found?.groupId);
  }
  const groups = await walkedGroupsOf(view, claim, await view.graph.findNodes(view.at, 'asset', ids));
  return groups.map((group) => group && groupId(group.assets[0]!.id));
}

async function walkedGroupsOf(
  view: View,
  claim: Claim,
  assets: readonly (NodeNo | undefined)[],
): Promise<(WholeGroup | undefined)[]> {
  const known = assets.filter((no) => no !== undefined);
  const groups = await exploreGroups(view, claim, known);
  return assets.map((no) => groups.find((group) => group.assets.some((asset) => asset.no === no && !asset.absent)));
}

/** Claims that bind alike share one cache, whatever their names. */
function cacheOf({ name, binds, bindsOwnKinds, copiesNeedReview, minCopyScore }: Claim): MembershipCache {
  return {
    key: shortDigest(JSON.stringify([binds.toSorted(), bindsOwnKinds, copiesNeedReview, minCopyScore])),
    claim: name,
  };
}

/** For a few assets, only where the stored cache is right at the view or a small change brings it there. */
async function prefersCache({ catalog, graph, at }: View, claim: Claim, assetCount: number): Promise<boolean> {
  const { key } = cacheOf(claim);
  if (assetCount > FEW_ASSETS || latest.get(catalog)?.get(key)?.at === at) return true;
  const stamps = await graph.getMembershipStamps(key);
  const last = stamps.at(-1) ?? at;
  return stamps.includes(at) || (last < at && (await touchedBetween(graph, last, at)) !== undefined);
}

/**
 * Readers of one revision share one opening, and openings wait for one another here. At the lease they would poll, and
 * a later revision that got in first would leave the earlier one to be grouped in memory.
 */
function openInTurn(view: View, claim: Claim, cache: MembershipCache): Promise<Membership> {
  const pending = opening.get(view.catalog) ?? new Map<string, { at: number; done: Promise<Membership> }>();
  opening.set(view.catalog, pending);
  const name = `${cache.key} ${view.at}`;
  return valueFor(pending, name, () => {
    const earlier = [...pending].flatMap(([other, { at, done }]) =>
      other.startsWith(cache.key) && at < view.at ? done : [],
    );
    const done = Promise.allSettled(earlier).then(() => openMembership(view, claim, cache));
    return { at: view.at, done: done.finally(() => pending.delete(name)) };
  }).done;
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
    ? storedMembership(catalog.graph, cache.key, at)
    : membershipInMemory(view, await loadAllGroups(view, claim));
}

function storedMembership(graph: GraphStore, key: string, at: number): Membership {
  return {
    groupsOf: (assets: readonly NodeNo[]) => graph.getGroupsOf(key, at, assets),
    ofIds: (ids: readonly string[], placementSet?: string) => graph.getMembershipOf(key, at, ids, placementSet),
    findGroups: (ids: readonly string[]) => graph.findGroups(key, at, ids),
    listGroups: (minSize: number, page: Page<Group>) => graph.listGroups(key, at, minSize, page),
    countGroups: (minSize: number) => countGroups(graph, key, at, minSize),
    listMembers: (roots: readonly NodeNo[], page: Page<NodeNo>) => graph.listMembers(key, at, roots, page),
  };
}
