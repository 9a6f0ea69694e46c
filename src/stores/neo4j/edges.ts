import type { SimilarityEdge } from '../../model/edge.js';
import { statesOf } from '../edge-states.js';
import type { EdgeFilter, GraphReader } from '../graph-store.js';
import { distinct, givenConditions, onePerKey } from '../lookups.js';
import { Columns, parseRecords } from './columns.js';
import { holds, matchNode, type Scope } from './scope.js';
import type { Run } from './server.js';

const PROPERTIES: Record<string, (edge: SimilarityEdge) => unknown> = {
  id: ({ id }) => id,
  kind: ({ kind }) => kind,
  status: ({ status }) => status,
  reviewed: ({ reviewed }) => reviewed ?? false,
  score: ({ score }) => score,
  method: ({ method }) => method,
  evidence: ({ evidence }) => evidence,
  record: (edge) => JSON.stringify(edge),
};

const NEW = new Columns<SimilarityEdge>({ ...PROPERTIES, a: ({ a }) => a, b: ({ b }) => b });

const SCORE_CONDITIONS = { minScore: 'edge.score >= $minScore', maxScore: 'edge.score <= $maxScore' };

/** Edges are listed by ID, so their key is text: the base, a colon, and the ID. A semicolon sorts just after. */
const MATCH_EDGE = 'MATCH ()-[edge:SIMILAR_TO]->() USING INDEX edge:SIMILAR_TO(idKey) WHERE';
const keyOf = (id: string): string => `toString($base) + ':' + ${id}`;
const IS_AFTER = `edge.idKey > ${keyOf('$after')} AND edge.idKey < toString($base) + ';'`;

const MATCH_IN_STATE = `MATCH ()-[edge:SIMILAR_TO]->() USING INDEX edge:SIMILAR_TO(status, kind, reviewed, idKey)
  WHERE edge.status = state[0] AND edge.kind = state[1] AND edge.reviewed = state[2] AND`;
/** Neo4j takes its order from an index only when asked for the order of all its properties. */
const STATE_ORDER = 'edge.status, edge.kind, edge.reviewed, edge.idKey';

export async function retireEdges(run: Run, revision: bigint, ids: readonly string[]): Promise<void> {
  await run(
    `UNWIND $ids AS id ${MATCH_EDGE} edge.idKey = ${keyOf('id')} AND edge.added < $revision AND edge.retired IS NULL
      SET edge.retired = $revision`,
    { revision, ids },
  );
}

export async function putEdges(run: Run, revision: bigint, edges: readonly SimilarityEdge[]): Promise<void> {
  await retireEdges(
    run,
    revision,
    edges.map(({ id }) => id),
  );
  const [isRepeat] = await run(`${MATCH_EDGE} edge.idKey = ${keyOf('$id')} AND edge.added = $revision RETURN true`, {
    revision,
    id: edges[0]!.id,
  });
  if (isRepeat) return;
  await run(
    `${Columns.UNWIND} ${matchNode('a', Columns.value('a'))} ${matchNode('b', Columns.value('b'))}
      CREATE (a)-[:SIMILAR_TO {${new Columns(PROPERTIES).entries}, added: $revision, idKey: ${keyOf(Columns.value('id'))}}]->(b)`,
    { ...NEW.parametersOf(edges), revision },
  );
}

export function edgeReads(scope: Scope): Pick<GraphReader, 'getEdges' | 'getEdgesOf' | 'listEdges' | 'countEdges'> {
  const isKept = (filter: EdgeFilter): string =>
    [IS_AFTER, holds('edge'), ...givenConditions(SCORE_CONDITIONS, filter)].join(' AND ');
  return {
    async getEdges(at, ids) {
      const query = `UNWIND $ids AS id ${MATCH_EDGE} edge.idKey = ${keyOf('id')} AND ${holds('edge')}
        RETURN collect(edge.record)`;
      return onePerKey(ids, parseRecords<SimilarityEdge>(await scope.list(query, { at, ids })), ({ id }) => id);
    },
    async getEdgesOf(at, assets) {
      const query = `UNWIND $assets AS no ${matchNode('n', 'no')} WITH n MATCH (n)-[edge:SIMILAR_TO]-()
        WHERE ${holds('edge')} WITH DISTINCT edge RETURN collect(edge.record)`;
      return parseRecords(await scope.list(query, { at, assets: distinct(assets) }));
    },
    async listEdges(at, filter, { after = '', limit }) {
      const states = statesOf(filter);
      const match = states
        ? `UNWIND $states AS state
          CALL { WITH state ${MATCH_IN_STATE} ${isKept(filter)} RETURN edge ORDER BY ${STATE_ORDER} LIMIT $limit }`
        : `${MATCH_EDGE} ${isKept(filter)}`;
      const query = `${match} WITH edge ORDER BY edge.idKey LIMIT $limit RETURN collect(edge.record)`;
      return parseRecords(await scope.list(query, { ...filter, states, at, after, limit: BigInt(limit) }));
    },
    async countEdges(at, filter) {
      const states = statesOf(filter);
      const query = `${states ? `UNWIND $states AS state ${MATCH_IN_STATE}` : MATCH_EDGE} ${isKept(filter)} RETURN count(edge)`;
      return (await scope.run<number>(query, { ...filter, states, at, after: '' }))[0]!;
    },
  };
}
