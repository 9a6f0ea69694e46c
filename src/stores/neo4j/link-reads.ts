import type { NodeNo } from '../../model/asset.js';
import { STATUSES, type Status } from '../../model/edge.js';
import type { LinkKind } from '../../model/link.js';
import type { GraphStore } from '../graph-store.js';
import { LinkColumnsBuilder } from '../link-columns.js';
import { distinct, valuePerKey, versionAt } from '../lookups.js';
import { MATCH_SPAN } from './blocks.js';
import { DETAIL_FIELDS, LINK_ROW, type LinkRow, linkOf } from './link-rows.js';
import { ANY_LINK, kindOf, typeOf } from './link-types.js';
import { nodeSpans } from './node-spans.js';
import { holds, matchNode, type Scope } from './scope.js';

type Alike = [type: string, own: string | null, Status, from: NodeNo[], to: NodeNo[]];

const HAS_DETAIL = `coalesce(${DETAIL_FIELDS.map((name) => `link.${name}`).join()}) IS NOT NULL`;

export function linkReads(
  scope: Scope,
): Pick<GraphStore, 'getLinks' | 'listLinkedTo' | 'findCrowded' | 'getLinkColumns' | 'getLinkVersions'> {
  return {
    async getLinks(at, { nodes, direction, kinds, detailed }) {
      if (kinds?.length === 0) return [];
      const types = kinds ? distinct(kinds.map(typeOf)).sort().join('|') : ANY_LINK;
      const pattern = `${direction === 'in' ? '<' : ''}-[link:${types}]-${direction === 'out' ? '>' : ''}`;
      const rows = await scope.list<LinkRow>(
        `UNWIND $nodes AS no ${matchNode('n', 'no')} WITH n MATCH (n)${pattern}() WHERE ${holds('link')}
          AND ($kinds IS NULL OR link.kind IS NULL OR link.kind IN $kinds) ${detailed ? `AND ${HAS_DETAIL}` : ''}
          WITH DISTINCT link RETURN collect(${LINK_ROW})`,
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
    // The first count is of a stored number, and the second reads only as many links as it must.
    findCrowded: (at, nodes, most) =>
      scope.list(
        `UNWIND $nodes AS no ${matchNode('n', 'no')} WHERE COUNT { (n)<--() } > $most CALL {
            WITH n MATCH (n)<-[link:${ANY_LINK}]-() WHERE link.added <= $at
            WITH link LIMIT $most + 1 RETURN count(link) AS links
          } WITH no WHERE links > $most RETURN collect(no)`,
        { at, nodes, most: BigInt(most) },
      ),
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
      const rows = await scope.list<LinkRow>(
        `UNWIND $from AS no ${matchNode('n', 'no')} WITH n MATCH (n)-[link:${ANY_LINK}]->() WHERE link.added <= $at
          RETURN collect(${LINK_ROW})`,
        { at, from: distinct(from) },
      );
      return rows.map((row) => versionAt(at, linkOf(row), row[3].added, row[3].retired));
    },
  };
}
