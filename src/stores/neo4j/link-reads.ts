import type { NodeNo } from '../../model/asset.js';
import { STATUSES, type Status } from '../../model/edge.js';
import type { Link, LinkDetail, LinkKind, OriginType } from '../../model/link.js';
import type { GraphStore } from '../graph-store.js';
import { LinkColumnsBuilder } from '../link-columns.js';
import { distinct, valuePerKey, versionAt } from '../lookups.js';
import { MATCH_SPAN } from './blocks.js';
import { ANY_LINK, kindOf, typeOf } from './link-types.js';
import { nodeSpans } from './node-spans.js';
import { holds, matchNode, type Scope } from './scope.js';

interface Properties extends LinkDetail {
  added: number;
  retired?: number;
  status: Status;
  origin: OriginType;
  source: string;
  collection?: string;
  kind?: string;
  row?: number;
}

type Row = [from: NodeNo, to: NodeNo, type: string, Properties];
type Alike = [type: string, own: string | null, Status, from: NodeNo[], to: NodeNo[]];

const ROW = '[startNode(link).uid - $base, endNode(link).uid - $base, type(link), properties(link)]';

export function linkReads(
  scope: Scope,
): Pick<GraphStore, 'getLinks' | 'listLinkedTo' | 'getLinkColumns' | 'getLinkVersions'> {
  return {
    async getLinks(at, { nodes, direction, kinds }) {
      if (nodes.length === 0 || kinds?.length === 0) return [];
      const types = kinds ? distinct(kinds.map(typeOf)).sort().join('|') : ANY_LINK;
      const pattern = `${direction === 'in' ? '<' : ''}-[link:${types}]-${direction === 'out' ? '>' : ''}`;
      const rows = await scope.list<Row>(
        `UNWIND $nodes AS no ${matchNode('n', 'no')} WITH n MATCH (n)${pattern}() WHERE ${holds('link')}
          AND ($kinds IS NULL OR link.kind IS NULL OR link.kind IN $kinds) WITH DISTINCT link
          RETURN collect(${ROW})`,
        { at, nodes, kinds: kinds ?? null },
      );
      return rows.map(linkOf);
    },
    async listLinkedTo(at, nodes, { after = -1, limit }) {
      const pages = await scope.list<[NodeNo, NodeNo[]]>(
        `UNWIND $nodes AS no ${matchNode('n', 'no')} CALL {
            WITH n MATCH (n)<-[link:${ANY_LINK}]-(other) WHERE ${holds('link')} AND link.status <> 'REJECTED'
            WITH DISTINCT other.uid - $base AS from WHERE from > $after
            WITH from ORDER BY from LIMIT $limit RETURN collect(from) AS page
          } RETURN collect([no, page])`,
        { at, nodes, after, limit: BigInt(limit) },
      );
      return valuePerKey(nodes, pages).map((page) => page ?? []);
    },
    async getLinkColumns(at) {
      const columns = new LinkColumnsBuilder();
      const kinds: LinkKind[] = [];
      for (const span of await nodeSpans(scope)) {
        const runs = await scope.run<Alike>(
          `WITH $span AS span ${MATCH_SPAN} WITH n MATCH (n)-[link:${ANY_LINK}]->(other) WHERE ${holds('link')}
            WITH type(link) AS type, link.kind AS own, link.status AS status,
              collect(toFloat(n.uid - $base)) AS from, collect(toFloat(other.uid - $base)) AS to
            RETURN [type, own, status, from, to]`,
          { at, span },
        );
        for (const [type, own, status, from, to] of runs) {
          const [code, statusIndex] = [kinds.push(kindOf(type, own)) - 1, STATUSES.indexOf(status)];
          for (const [index, no] of from.entries()) columns.add(no, to[index]!, code, statusIndex);
        }
      }
      return columns.build((code) => kinds[code]!);
    },
    async getLinkVersions(at, from) {
      const rows = await scope.list<Row>(
        `UNWIND $from AS no ${matchNode('n', 'no')} WITH n MATCH (n)-[link:${ANY_LINK}]->() WHERE link.added <= $at
          RETURN collect(${ROW})`,
        { at, from: distinct(from) },
      );
      return rows.map((row) => versionAt(at, linkOf(row), row[3].added, row[3].retired));
    },
  };
}

function linkOf([from, to, type, properties]: Row): Link {
  const { added, retired, status, origin, source, collection, kind, row, ...detail } = properties;
  const link: Link = { from, to, kind: kindOf(type, kind), origin: { type: origin, source }, status };
  if (collection !== undefined) link.origin.collection = collection;
  if (row !== undefined) link.row = row;
  if (Object.keys(detail).length > 0) link.detail = detail;
  return link;
}
