import type { NodeNo } from '../../model/asset.js';
import type { Group } from '../../model/group.js';
import type { AssetMembership, MembershipReads } from '../graph-store.js';
import { valuePerKey } from '../lookups.js';
import { nameOffset } from './entities.js';
import { MATCH_GROUPING, matchGroup, naming, rankOf, SIZE_AT, SIZE_HOLDS, WITH_GROUPING } from './groupings.js';
import { holds, KEYS_PER_SCOPE, matchNode, offsetOf, type Scope } from './scope.js';
import type { Parameters } from './server.js';

const LARGEST_SIZE = 2 ** 31 - 1;

/** Matches as `s` the sizes of groups that come after `$size` and `$root`, down to `$minSize`. */
const MATCH_RANKED = `${WITH_GROUPING} MATCH (s:GroupSize) USING INDEX s:GroupSize(grouping, rank)
  WHERE s.grouping = grouping AND s.rank > ${rankOf('$size', '$root')} AND s.rank < ${rankOf('$minSize - 1', '0')}
  AND ${SIZE_HOLDS}`;

export function membershipReads(scope: Scope): MembershipReads {
  /** The group `g` that `match` finds for each index `i`. */
  const groupsAt = async (count: number, match: string, parameters: Parameters): Promise<(Group | undefined)[]> => {
    const cells = await scope.run<number[][]>(
      `${WITH_GROUPING} UNWIND range(0, $count - 1) AS i ${match}
        WITH i, g.uid - grouping AS root, ${SIZE_AT} AS size WHERE size IS NOT NULL
        RETURN [collect(toFloat(i)), collect(toFloat(root)), collect(toFloat(size))]`,
      { ...parameters, count: BigInt(count) },
    );
    const [indexes, roots, sizes] = cells[0] as [number[], NodeNo[], number[]];
    const groups = new Array<Group | undefined>(count).fill(undefined);
    for (const [row, index] of indexes.entries()) groups[index] = { root: roots[row]!, size: sizes[row]! };
    return groups;
  };
  return {
    getMembershipStamps: (key) => scope.list(`${MATCH_GROUPING} RETURN cache.stamps`, naming(key)),
    getGroupsOf: (key, at, assets) =>
      groupsAt(
        assets.length,
        `${matchNode('n', '$assets[i]')} WITH i, n, grouping MATCH (n)-[member:MEMBER_OF]->(g)
          WHERE member.grouping = grouping AND ${holds('member')}`,
        { ...naming(key), at, assets },
      ),
    async getMembershipOf(key, at, ids, set) {
      const rows = await scope.list<[number, NodeNo, string | null, [number, string | null][]]>(
        `${WITH_GROUPING} UNWIND range(0, size($ids) - 1) AS i
          MATCH (n:Node {nameKey: $base + toInteger($offsets[i])}) USING INDEX n:Node(nameKey)
          WHERE n.id = $ids[i] AND n.added <= $at
          RETURN collect([i, n.uid - $base,
            head([(n)-[member:MEMBER_OF]->(g) WHERE member.grouping = grouping AND ${holds('member')} | g.id]),
            CASE WHEN $set IS NULL THEN []
              ELSE [(n)-[placed:PLACED_IN]->(p) WHERE p.placementSet = $set | [placed.position, p.name]] END])`,
        { ...naming(key), at, ids, offsets: ids.map((id) => nameOffset('asset', id)), set: set ?? null },
      );
      const found = new Array<AssetMembership | undefined>(ids.length).fill(undefined);
      for (const [index, no, groupId, placed] of rows) {
        const partitions = placed.sort((a, b) => a[0] - b[0]).map(([, partition]) => partition);
        found[index] = { no, groupId: groupId ?? undefined, partitions };
      }
      return found;
    },
    findGroups: (key, at, ids) =>
      groupsAt(
        ids.length,
        'MATCH (g:Group {idKey: grouping + toInteger($offsets[i])}) USING INDEX g:Group(idKey) WHERE g.id = $ids[i]',
        { ...naming(key), at, ids, offsets: ids.map(offsetOf) },
      ),
    async listGroups(key, at, minSize, { after = { size: LARGEST_SIZE, root: 0 }, limit }) {
      const rows = await scope.list<[NodeNo, number]>(
        `${MATCH_RANKED} WITH s ORDER BY s.grouping, s.rank LIMIT $limit
          RETURN collect([s.rank + s.members * ${KEYS_PER_SCOPE}, s.members])`,
        { ...naming(key), at, minSize, size: after.size, root: after.root, limit: BigInt(limit) },
      );
      return rows.map(([root, size]) => ({ root, size }));
    },
    async countGroups(key, at, minSize) {
      const parameters = { ...naming(key), at, minSize, size: LARGEST_SIZE, root: 0 };
      return (await scope.run<number>(`${MATCH_RANKED} RETURN count(s)`, parameters))[0]!;
    },
    async listMembers(key, at, roots, { after = -1, limit }) {
      const pages = await scope.list<[NodeNo, NodeNo[]]>(
        `${WITH_GROUPING} UNWIND $roots AS root ${matchGroup('root')} CALL {
            WITH g MATCH (g)<-[member:MEMBER_OF]-(n) WHERE ${holds('member')}
            WITH n.uid - $base AS no WHERE no > $after WITH no ORDER BY no LIMIT $limit RETURN collect(no) AS page
          } RETURN collect([root, page])`,
        { ...naming(key), at, roots, after, limit: BigInt(limit) },
      );
      return valuePerKey(roots, pages).map((page) => page ?? []);
    },
  };
}
