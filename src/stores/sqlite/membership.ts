import type { NodeNo } from '../../model/asset.js';
import type { Group } from '../../model/group.js';
import type { AssetMembership, GraphStore, MembershipCache, MembershipReads } from '../graph-store.js';
import { valuePerKey } from '../lookups.js';
import type { Outcome } from '../stored-placement.js';
import { holds, listed } from './schema.js';
import type { Tables } from './terms.js';
import type { Transactions } from './transactions.js';

const CACHE = '(SELECT cache FROM caches WHERE key = @key)';
const GROUP = `json_object('root', groups.root, 'size', size)`;
const STANDING_GROUPS = `groups.cache = ${CACHE} AND ${holds('groups')}`;
const STANDING_MEMBERS = `members.cache = ${CACHE} AND ${holds('members')}`;

export function membershipReads({ sql, terms }: Tables): MembershipReads {
  return {
    async getMembershipStamps(key) {
      return sql.column(`SELECT revision FROM stamps WHERE cache = ${CACHE} ORDER BY revision`, { key });
    },
    async getGroupsOf(key, at, assets) {
      const query = `SELECT json_array(asset, ${GROUP}) FROM members CROSS JOIN groups ON groups.root = members.root
        WHERE asset IN ${listed('assets')} AND ${STANDING_MEMBERS} AND ${STANDING_GROUPS}`;
      return valuePerKey(assets, sql.json<[NodeNo, Group]>(query, { key, at, assets }));
    },
    async getMembershipOf(key, at, ids, set) {
      // Sorted, the IDs go through each table once, in its own order. The limit keeps SQLite from dropping the sort.
      const query = `SELECT json_array(asked.key, no,
          (SELECT groups.id FROM members CROSS JOIN groups ON groups.root = members.root
            WHERE asset = no AND ${STANDING_MEMBERS} AND ${STANDING_GROUPS}),
          (SELECT json_group_array(json_array(position, outcome)) FROM placements
            WHERE set_no = (SELECT set_no FROM placement_sets WHERE name = @set) AND asset = no))
        FROM (SELECT key, value FROM json_each(@ids) ORDER BY value LIMIT -1) AS asked
        CROSS JOIN names ON kind = @kind AND names.key = asked.value AND names.added <= @at`;
      const parameters = { key, at, ids, set: set ?? null, kind: terms.find('asset') };
      const found = new Array<AssetMembership | undefined>(ids.length).fill(undefined);
      for (const [index, no, groupId, placed] of sql.json<[number, NodeNo, string | null, number[][]]>(
        query,
        parameters,
      )) {
        const partitions = placed.sort((a, b) => a[0]! - b[0]!).map(([, outcome]) => terms.json<Outcome>(outcome!)[0]);
        found[index] = { no, groupId: groupId ?? undefined, partitions };
      }
      return found;
    },
    async findGroups(key, at, ids) {
      const query = `SELECT json_array(id, ${GROUP}) FROM groups INDEXED BY groups_by_id
        WHERE id IN ${listed('ids')} AND ${STANDING_GROUPS}`;
      return valuePerKey(ids, sql.json<[string, Group]>(query, { key, at, ids }));
    },
    async listGroups(key, at, minSize, { after, limit }) {
      const select = (range: string, most: number): Group[] =>
        sql.json(
          `SELECT ${GROUP} FROM groups INDEXED BY groups_by_size WHERE ${STANDING_GROUPS} AND ${range}
            ORDER BY size DESC, root LIMIT @most`,
          { key, at, minSize, most, size: after?.size ?? Number.MAX_SAFE_INTEGER, root: after?.root },
        );
      const sameSize = after && after.size >= minSize ? select('size = @size AND root > @root', limit) : [];
      return sameSize.concat(select('size < @size AND size >= @minSize', limit - sameSize.length));
    },
    async countGroups(key, at, minSize) {
      const query = `SELECT count(*) FROM groups WHERE ${STANDING_GROUPS} AND size >= @minSize`;
      return sql.value(query, { key, at, minSize }) as number;
    },
    async listMembers(key, at, roots, { after = -1, limit }) {
      const query = `SELECT asset FROM members INDEXED BY members_by_root
        WHERE ${STANDING_MEMBERS} AND root = @root AND asset > @after ORDER BY asset LIMIT @limit`;
      return roots.map((root) => sql.column(query, { key, at, root, after, limit }));
    },
  };
}

export function membershipWrites(
  { sql }: Tables,
  transactions: Transactions,
): Pick<GraphStore, 'undoUnstamped' | 'writeMembership' | 'stampMembership'> {
  const open = ({ key, claim }: MembershipCache, revision: number): number =>
    sql.value(
      `INSERT INTO caches (key, claim, written) VALUES (@key, @claim, @revision)
        ON CONFLICT DO UPDATE SET written = max(written, @revision) RETURNING cache`,
      { key, claim, revision },
    ) as number;
  const retire = (table: string, column: string, cache: number, revision: number, nos: readonly NodeNo[]): number =>
    sql.run(
      `UPDATE ${table} SET retired = @revision
        WHERE cache = @cache AND ${column} IN ${listed('nos')} AND added < @revision AND retired IS NULL`,
      { cache, revision, nos },
    );
  return {
    undoUnstamped: (lease, key) =>
      transactions.under(lease, 'now', () => {
        const stamp = sql.value(`SELECT coalesce(max(revision), -1) FROM stamps WHERE cache = ${CACHE}`, { key });
        const parameters = { key, stamp };
        if (!sql.run('UPDATE caches SET written = @stamp WHERE key = @key AND written > @stamp', parameters)) return;
        for (const table of ['groups', 'members']) {
          sql.run(`DELETE FROM ${table} WHERE cache = ${CACHE} AND added > @stamp`, parameters);
          sql.run(`UPDATE ${table} SET retired = NULL WHERE cache = ${CACHE} AND retired > @stamp`, parameters);
        }
      }),
    writeMembership: (lease, named, revision, { retiredGroups, retiredMembers, groups = [], members = [] }) =>
      transactions.under(lease, 'later', () => {
        const cache = open(named, revision);
        if (retiredGroups) retire('groups', 'root', cache, revision, retiredGroups);
        if (retiredMembers) retire('members', 'asset', cache, revision, retiredMembers);
        const [groupCells, memberCells]: [unknown[], unknown[]] = [[], []];
        for (const { root, size, id } of groups) groupCells.push(cache, root, revision, size, id);
        for (const { asset, root } of members) memberCells.push(cache, asset, revision, root);
        sql.insert('groups', ['cache', 'root', 'added', 'size', 'id'], groupCells);
        sql.insert('members', ['cache', 'asset', 'added', 'root'], memberCells);
      }),
    stampMembership: (lease, named, revision) =>
      transactions.under(lease, 'now', () =>
        sql.insert('stamps', ['cache', 'revision'], [open(named, revision), revision]),
      ),
  };
}
