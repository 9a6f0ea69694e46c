import type { NodeNo } from '../../model/asset.js';
import { STATUSES } from '../../model/edge.js';
import type { Link, LinkDetail, LinkKey, Origin } from '../../model/link.js';
import type { GraphReader } from '../graph-store.js';
import { LinkColumnsBuilder } from '../link-columns.js';
import { holds, listed } from './schema.js';
import type { Tables } from './terms.js';

const COLUMNS = ['source', 'target', 'kind', 'collection', 'added', 'status', 'origin', 'line', 'detail'];
const NO_COLLECTION = 0;
const SOURCES_PER_READ = 20_000;

type Row = [NodeNo, NodeNo, kind: number, status: number, origin: number, number | null, LinkDetail | null];

export function insertLinks({ sql, terms }: Tables, revision: number, links: readonly Link[]): void {
  const origins = new Map<Origin, [origin: number, collection: number]>();
  const cells: unknown[] = [];
  for (const { from, to, kind, origin, status, row = null, detail } of links) {
    let known = origins.get(origin);
    if (!known) {
      const collection = origin.collection === undefined ? NO_COLLECTION : terms.intern(origin.collection);
      known = [terms.intern(JSON.stringify(origin)), collection];
      origins.set(origin, known);
    }
    const detailJson = detail ? JSON.stringify(detail) : null;
    cells.push(from, to, terms.intern(kind), known[1], revision, STATUSES.indexOf(status), known[0], row, detailJson);
  }
  sql.insert('links', COLUMNS, cells);
}

export function retireLinks({ sql, terms }: Tables, revision: number, links: readonly LinkKey[]): void {
  const keys = links.map(({ from, to, kind, origin: { collection } }) => [
    from,
    to,
    terms.find(kind),
    collection === undefined ? NO_COLLECTION : terms.find(collection),
  ]);
  sql.run(
    `UPDATE links SET retired = @revision FROM json_each(@keys) AS asked
      WHERE source = value ->> 0 AND target = value ->> 1 AND kind = value ->> 2 AND collection = value ->> 3
      AND added < @revision AND retired IS NULL`,
    { revision, keys },
  );
}

export function linkReads({ sql, terms }: Tables): Pick<GraphReader, 'getLinks' | 'listLinkedTo' | 'getLinkColumns'> {
  const linksOf = (rows: Row[]): Link[] =>
    rows.map(([from, to, kind, status, term, row, detail]) => {
      const origin = terms.json<Origin>(term);
      const link: Link = { from, to, kind: terms.text(kind), origin, status: STATUSES[status]! };
      if (row !== null) link.row = row;
      if (detail !== null) link.detail = detail;
      return link;
    });
  return {
    async getLinks(at, { nodes, direction, kinds }) {
      const select = (end: string): string =>
        `SELECT json_array(source, target, kind, status, origin, line, json(detail)) FROM links
          WHERE ${end} IN ${listed('nodes')} AND ${holds('links')} ${kinds ? `AND +kind IN ${listed('kinds')}` : ''}`;
      const query = {
        out: select('source'),
        in: select('target'),
        both: `${select('source')} UNION ALL ${select('target')} AND source NOT IN ${listed('nodes')}`,
      }[direction];
      return linksOf(sql.json(query, { at, nodes, kinds: kinds?.map((kind) => terms.find(kind)) }));
    },
    async listLinkedTo(at, nodes, { after = -1, limit }) {
      const query = `SELECT DISTINCT source FROM links INDEXED BY links_by_target
        WHERE target = @node AND source > @after AND status != @rejected AND ${holds('links')}
        ORDER BY source LIMIT @limit`;
      const rejected = STATUSES.indexOf('REJECTED');
      return nodes.map((node) => sql.column(query, { at, node, after, limit, rejected }));
    },
    async getLinkColumns(at) {
      const columns = new LinkColumnsBuilder();
      const last = sql.value<number | null>('SELECT max(source) FROM links') ?? -1;
      const query = `SELECT '[' || group_concat(concat_ws(',', source, target, kind, status)) || ']' FROM links
        WHERE source >= @start AND source < @start + ${SOURCES_PER_READ} AND ${holds('links')}`;
      for (let start = 0; start <= last; start += SOURCES_PER_READ) {
        columns.add(JSON.parse(sql.value<string | null>(query, { at, start }) ?? '[]'));
      }
      return columns.build((term) => terms.text(term));
    },
  };
}
