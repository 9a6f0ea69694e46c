import type { NodeNo } from '../../model/asset.js';
import { type Entity, type GraphNode, isAsset } from '../../model/entity.js';
import { marksOfEntities } from '../facets.js';
import type { EntityFilter, GraphReader } from '../graph-store.js';
import { onePerKey } from '../lookups.js';
import { type Scan, saveMarks, scanOf } from './blocks.js';
import { listed } from './schema.js';
import type { Tables } from './terms.js';

/** Records what new assets and entities are called. */
export function insertNames({ sql, terms }: Tables, revision: number, nodes: readonly GraphNode[]): void {
  const cells: unknown[] = [];
  for (const node of nodes) {
    if (isAsset(node)) cells.push(terms.intern('asset'), node.id, node.no, revision);
    else cells.push(terms.intern(node.kind), node.key, node.no, revision);
  }
  sql.insert('names', ['kind', 'key', 'no', 'added'], cells);
}

export function insertEntities(tables: Tables, revision: number, entities: readonly Entity[]): void {
  const cells: unknown[] = [];
  for (const { no, kind, key } of entities) {
    cells.push(no, revision, tables.terms.intern(kind), key);
  }
  tables.sql.insert('entities', ['no', 'added', 'kind', 'key'], cells);
  saveMarks(tables, marksOfEntities(entities));
}

export function entityReads(
  tables: Tables,
): Pick<GraphReader, 'findNodes' | 'getEntities' | 'listEntities' | 'countEntities'> {
  const { sql, terms } = tables;
  const select = (clauses: string, parameters: Record<string, unknown>): Entity[] => {
    const [nos, kinds, keys] = sql.columns<[NodeNo[], number[], string[]]>(['no', 'kind', 'key'], clauses, parameters);
    return nos.map((no, i) => ({ no, kind: terms.text(kinds[i]!), key: keys[i]! })).sort((a, b) => a.no - b.no);
  };
  return {
    async findNodes(at, kind, keys) {
      const query = `SELECT (SELECT no FROM names WHERE kind = @kind AND names.key = asked.value AND added <= @at)
        FROM json_each(@keys) AS asked ORDER BY asked.rowid`;
      return sql.column<NodeNo | null>(query, { at, kind: terms.find(kind), keys }).map((no) => no ?? undefined);
    },
    async getEntities(at, nos) {
      const found = select(`FROM entities WHERE no IN ${listed('nos')} AND added <= @at`, { at, nos });
      return onePerKey(nos, found, ({ no }) => no);
    },
    async listEntities(at, filter, { after = -1, limit }) {
      const { from, where, order, parameters } = matching(tables, filter);
      return select(`FROM ${from} WHERE ${where} ORDER BY ${order} LIMIT @limit`, { ...parameters, at, after, limit });
    },
    async countEntities(at, filter) {
      const { from, where, parameters } = matching(tables, filter);
      return sql.value(`SELECT count(*) FROM ${from} WHERE ${where}`, { ...parameters, at, after: -1 }) as number;
    },
  };
}

function matching(tables: Tables, { kind, keyContains }: EntityFilter): Scan {
  const scan = scanOf(tables, 'entities', 'no', kind === undefined ? [] : [['kind', [kind]]]);
  const conditions = [scan.where, 'added <= @at'];
  if (kind !== undefined) conditions.push('kind = @kind');
  if (keyContains !== undefined) conditions.push('instr(key, @keyContains) > 0');
  const parameters = { ...scan.parameters, kind: kind && tables.terms.find(kind), keyContains };
  return { ...scan, where: conditions.join(' AND '), parameters };
}
