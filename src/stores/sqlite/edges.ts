import type { SimilarityEdge } from '../../model/edge.js';
import type { EdgeFilter, GraphReader } from '../graph-store.js';
import { givenConditions, onePerKey } from '../lookups.js';
import { holds, listed } from './schema.js';
import type { Tables } from './terms.js';

const COLUMNS = ['id', 'added', 'a', 'b', 'kind', 'status', 'reviewed', 'score', 'body'];

const CONDITIONS: Record<keyof EdgeFilter, string> = {
  kinds: `kind IN ${listed('kinds')}`,
  statuses: `status IN ${listed('statuses')}`,
  reviewed: 'reviewed = @reviewed',
  minScore: 'score >= @minScore',
  maxScore: 'score <= @maxScore',
};

export function retireEdges({ sql }: Tables, revision: number, ids: readonly string[]): void {
  const query = `UPDATE edges SET retired = @revision
    WHERE id IN ${listed('ids')} AND added < @revision AND retired IS NULL`;
  sql.run(query, { revision, ids });
}

export function putEdges(tables: Tables, revision: number, edges: readonly SimilarityEdge[]): void {
  const cells: unknown[] = [];
  for (const edge of edges) {
    const { id, a, b, kind, status, reviewed, score } = edge;
    cells.push(id, revision, a, b, kind, status, reviewed ? 1 : 0, score, JSON.stringify(edge));
  }
  retireEdges(
    tables,
    revision,
    edges.map(({ id }) => id),
  );
  tables.sql.insert('edges', COLUMNS, cells);
}

export function edgeReads({ sql }: Tables): Pick<GraphReader, 'getEdges' | 'getEdgesOf' | 'listEdges' | 'countEdges'> {
  const select = `SELECT body FROM edges WHERE ${holds('edges')}`;
  return {
    async getEdges(at, ids) {
      return onePerKey(
        ids,
        sql.json<SimilarityEdge>(`${select} AND id IN ${listed('ids')}`, { at, ids }),
        ({ id }) => id,
      );
    },
    async getEdgesOf(at, assets) {
      const among = listed('assets');
      const query = `${select} AND a IN ${among} UNION ALL ${select} AND b IN ${among} AND a NOT IN ${among}`;
      return sql.json(query, { at, assets });
    },
    async listEdges(at, filter, { after = '', limit }) {
      const query = `${select} AND id > @after ${conditionsOf(filter)} ORDER BY id LIMIT @limit`;
      return sql.json(query, { ...filter, at, after, limit });
    },
    async countEdges(at, filter) {
      const query = `SELECT count(*) FROM edges WHERE ${holds('edges')} ${conditionsOf(filter)}`;
      return sql.value(query, { ...filter, at }) as number;
    },
  };
}

function conditionsOf(filter: EdgeFilter): string {
  return givenConditions(CONDITIONS, filter)
    .map((condition) => `AND ${condition}`)
    .join(' ');
}
