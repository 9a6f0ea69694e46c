import type { NodeNo } from '../../model/asset.js';
import { compareGroups, type Group, groupId } from '../../model/group.js';
import { forKnown } from '../../stores/lookups.js';
import type { View } from '../core/view.js';
import type { Membership } from './membership-reader.js';
import type { WholeGroup } from './regroup.js';

/** Membership for a past revision that the stored cache skipped. */
export function membershipInMemory({ graph, at }: View, all: readonly WholeGroup[]): Membership {
  const byAsset = new Map<NodeNo, Group>();
  const byId = new Map<string, Group>();
  const idOf = new Map<Group | undefined, string>();
  const members = new Map<NodeNo, NodeNo[]>();
  for (const { root, size, assets } of all.filter((group) => group.size > 0)) {
    const group = { root, size };
    const present = assets.filter(({ absent }) => !absent).map(({ no }) => no);
    const id = groupId(assets[0]!.id);
    byId.set(id, group);
    idOf.set(group, id);
    members.set(root, present);
    for (const no of present) byAsset.set(no, group);
  }
  const ordered = [...byId.values()].sort(compareGroups);
  return {
    groupsOf: async (assets) => assets.map((no) => byAsset.get(no)),
    async ofIds(ids, set) {
      const nos = await graph.findNodes(at, 'asset', ids);
      const placed = set === undefined ? [] : await forKnown(nos, (known) => graph.getPlacements(set, known));
      return nos.map((no, i) => {
        const partitions = placed[i]?.map(({ partition }) => partition) ?? [];
        return no === undefined ? undefined : { no, groupId: idOf.get(byAsset.get(no)), partitions };
      });
    },
    findGroups: async (ids) => ids.map((id) => byId.get(id)),
    listGroups: async (minSize, { after, limit }) =>
      ordered.filter((group) => group.size >= minSize && (!after || compareGroups(after, group) < 0)).slice(0, limit),
    countGroups: async (minSize) => ordered.filter(({ size }) => size >= minSize).length,
    listMembers: async (roots, { after = -1, limit }) =>
      roots.map((root) => (members.get(root) ?? []).filter((no) => no > after).slice(0, limit)),
  };
}
