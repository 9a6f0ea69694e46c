import type { NodeNo } from '../../model/asset.js';
import { groupId } from '../../model/group.js';
import type { View } from '../core/view.js';

/** The ID of the group with each root, in the order asked and in one read. No root gives no ID. */
export async function groupIdsOf(
  { graph, at }: View,
  roots: readonly (NodeNo | undefined)[],
): Promise<(string | undefined)[]> {
  const distinct = [...new Set(roots)].filter((root) => root !== undefined);
  const assets = await graph.getAssets(at, distinct);
  const ids = new Map<NodeNo | undefined, string>(distinct.map((root, i) => [root, groupId(assets[i]!.id)]));
  return roots.map((root) => ids.get(root));
}
