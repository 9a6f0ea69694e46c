import type { SimilarityEdge } from '../../model/edge.js';
import { statesOf } from '../edge-states.js';
import type { EdgeFilter, GraphReader } from '../graph-store.js';
import { givenConditions, onePerKey } from '../lookups.js';
import { holds, listed } from './schema.js';
import type { Tables } from './terms.js';

const COLUMNS = ['id', 'added', 'a', 'b', 'kind', 'status', 'reviewed', 'score', 'body'];

const SCORE_CONDITIONS = { minScore: 'score >= @minScore', maxScore: 'score <= @maxScore' };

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
      // SQLite merges the states as they come in order, so a page reads no more than it gives.
      const query = `SELECT (SELECT body FROM edges WHERE id = page.id AND added = page.added)
        FROM (${matching(filter)} ORDER BY id LIMIT @limit) AS page ORDER BY id`;
      return sql.json(query, { ...filter, at, after, limit });
    },
    async countEdges(at, filter) {
      return sql.value(`SELECT count(*) FROM (${matching(filter)})`, { ...filter, at, after: '' }) as number;
    },
  };
}

/** Selects the keys of the edges above `@after` that the filter lets through. */
function matching(filter: EdgeFilter): string {
  const where = ['id > @after', holds('edges'), ...givenConditions(SCORE_CONDITIONS, filter)].join(' AND ');
  const selects = statesOf(filter)?.map(
    ([status, kind, reviewed]) => `SELECT id, added FROM edges INDEXED BY edges_by_state
      WHERE status = '${status}' AND kind = '${kind}' AND reviewed = ${Number(reviewed)} AND ${where}`,
  );
  if (selects?.length) return selects.join(' UNION ALL ');
  return `SELECT id, added FROM edges WHERE ${selects ? 'false' : where}`;
}
