import type { NodeNo } from '../../model/asset.js';
import { type GraphReader, MOST_NEIGHBOUR_BONDS, type Neighbour } from '../graph-store.js';
import { propertyAt } from './asset-reads.js';
import { parseRecords } from './columns.js';
import { nameOffset } from './entities.js';
import { LINK_ROW, type LinkRow, linkOf } from './link-rows.js';
import { ANY_LINK } from './link-types.js';
import { holds, matchNode, type Scope } from './scope.js';

/** An asset has its record, and an entity its kind and key. */
type NodeRow = [NodeNo, record: string | null, kind: string, key: string];
type LinkEnd = [LinkRow, kind: string | null, key: string];
type Row = [NodeRow, bonds: [LinkEnd[], edges: string[]] | null];

const BY_NUMBER = `UNWIND $starts AS no ${matchNode('start', 'no')}`;
const BY_ID = `UNWIND range(0, size($starts) - 1) AS i
  MATCH (start:Node {nameKey: $base + toInteger($offsets[i])}) USING INDEX start:Node(nameKey) WHERE start.id = $starts[i]`;

/** `DISTINCT` makes the expansion breadth-first, and so it stops at the limit however large the family is. */
const AROUND = `CALL {
    WITH start MATCH (start)-[:DERIVED_FROM*]-(relative) WITH DISTINCT relative LIMIT $reach RETURN collect(relative) AS family
  }
  UNWIND [start] + family AS n WITH DISTINCT n WHERE n.added <= $at
  RETURN collect([[n.uid - $base, ${propertyAt('record')}, n.kind, n.key],
    CASE WHEN COUNT { (n)--() } <= ${MOST_NEIGHBOUR_BONDS} THEN [
      [(n)-[link:${ANY_LINK}]-(far) WHERE ${holds('link')} | [${LINK_ROW}, far.kind, far.key]],
      [(n)-[edge:SIMILAR_TO]-() WHERE ${holds('edge')} | edge.record]] END])`;

export function neighbourhoodReads(scope: Scope): Required<Pick<GraphReader, 'getNeighbourhood'>> {
  return {
    async getNeighbourhood(at, starts, reach) {
      const offsets = typeof starts[0] === 'string' ? starts.map((id) => nameOffset('asset', String(id))) : undefined;
      const parameters = { at, starts, offsets, reach: BigInt(reach) };
      const found = new Map<NodeNo, Neighbour>();
      for (const row of await scope.list<Row>(`${offsets ? BY_ID : BY_NUMBER} ${AROUND}`, parameters)) {
        const [[no, record, kind, key], bonds] = row;
        const neighbour: Neighbour = { node: record === null ? { no, kind, key } : JSON.parse(record) };
        found.set(no, neighbour);
        if (!bonds) continue;
        neighbour.bonds = { links: bonds[0].map(([link]) => linkOf(link)), edges: parseRecords(bonds[1]) };
        for (const [[, to], farKind, farKey] of bonds[0]) {
          if (farKind !== null && !found.has(to)) found.set(to, { node: { no: to, kind: farKind, key: farKey } });
        }
      }
      return [...found.values()];
    },
  };
}
