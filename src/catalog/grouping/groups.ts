import { buildAdjacency } from '../../grouping/adjacency.js';
import { weakPointFinder } from '../../grouping/bridges.js';
import { findComponents, forEachBond } from '../../grouping/components.js';
import { diameterFinder } from '../../grouping/diameter.js';
import { flagGroup, type GroupFlag } from '../../grouping/flags.js';
import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { compareGroups, groupId } from '../../model/group.js';
import type { Catalog } from '../core/catalog.js';
import { loadSnapshot } from '../core/snapshot.js';
import { type ReadAt, viewOf } from '../core/view.js';
import { resolveClaim } from './claims.js';
import { groupIdsOfAssets, membershipAt } from './membership.js';

export interface GroupOptions extends ReadAt {
  claim?: string;
}

export interface GroupSummary {
  id: string;
  /** Its present assets, oldest first. */
  assets: string[];
  size: number;
  /** The most steps that `why` needs between two of its assets. */
  diameter: number;
  /** How many links and edges would each, if taken back, divide it. */
  bridges: number;
  flags: GroupFlag[];
}

/** Every group with a present asset, largest first. */
export async function listGroups(
  catalog: Catalog,
  options: GroupOptions & { minSize?: number } = {},
): Promise<GroupSummary[]> {
  const view = await viewOf(catalog, options.revision);
  const claim = await resolveClaim(view, options.claim);
  const snapshot = await loadSnapshot(view);
  // This is what writes the groups back to Neo4j, where analysts browse them.
  if (catalog.location.services) await membershipAt(view, claim);
  const { rootOf, sizeOf } = findComponents(snapshot, claim);
  const present = snapshot.assets.filter((asset) => asset !== undefined && !asset.absent);
  const counts = (no: NodeNo): boolean => snapshot.assets[no] !== undefined && !snapshot.assets[no].absent;
  const adjacency = buildAdjacency(snapshot.nodeCount, (visit) => forEachBond(snapshot, claim, visit));
  const [diameterAt, weakPointsAt] = [diameterFinder(adjacency, counts), weakPointFinder(adjacency, counts)];

  return Array.from(
    groupBy(present, (asset) => rootOf[asset!.no]!),
    ([root, members]) => ({ root, size: sizeOf[root]!, members }),
  )
    .filter(({ size }) => size >= (options.minSize ?? 1))
    .sort(compareGroups)
    .map(({ root, size, members }) => {
      const [diameter, bridges] = size === 1 ? [0, 0] : [diameterAt(root).steps, weakPointsAt(root).bridges.length];
      const [id, assets] = [groupId(snapshot.assets[root]!.id), members.map((asset) => asset!.id)];
      return { id, assets, size, diameter, bridges, flags: flagGroup({ size, diameter }, present.length) };
    });
}

/** The group of each asset ID, in the order asked and at one revision. Null for an ID that is unknown or absent. */
export async function groupsOf(
  catalog: Catalog,
  ids: readonly string[],
  options: GroupOptions = {},
): Promise<{ groups: (string | null)[]; revision: number }> {
  const view = await viewOf(catalog, options.revision);
  const groups = await groupIdsOfAssets(view, await resolveClaim(view, options.claim), ids);
  return { groups: groups.map((id) => id ?? null), revision: view.at };
}
