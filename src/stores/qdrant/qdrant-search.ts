import type { Schemas } from '@qdrant/js-client-rest';
import { batchesOf } from '../../model/batches.js';
import type { Space, VectorMatch, VectorOf, VectorSearch } from '../vector-index.js';
import { compareMatches, dot, unitVector } from '../vector-math.js';
import { BYTES_PER_ID, jsonBytes, pointId, requestsOf, toQdrant, VECTOR } from './points.js';

/** How far the server's single-precision score may be from the exact one. Its threshold also leaves out equals. */
const SCORE_ERROR = 1e-4;
const SPARE_MATCHES = 8;
/** A longer run of equal scores is cut where the server cuts it. */
const MOST_TIES = 4_096;
const IDS_PER_FILTER = 50_000;
const BYTES_PER_MATCH = 200;
/** A server gives a whole batch one minute, which leaves each of this many queries over 100 ms. */
const QUERIES_PER_REQUEST = 500;
const FEWEST_NEIGHBOURS_VISITED = 128;

export interface Collection {
  space: Space;
  /** Nothing if there is no such collection. */
  query(searches: Schemas['QueryRequest'][]): Promise<Schemas['QueryResponse'][] | undefined>;
  get(keys: string[]): Promise<(VectorOf<Space> | undefined)[]>;
}

/** One query, and the server's answer so far. */
interface Asked {
  query: VectorOf<Space>;
  matches: VectorMatch[];
}

/** The server proposes; the scores and the order of ties are settled here, as in the embedded index. */
export async function searchCollection(
  collection: Collection,
  queries: readonly VectorOf<Space>[],
  search: VectorSearch,
): Promise<VectorMatch[][]> {
  const { limit, minScore = -Infinity } = search;
  const results: VectorMatch[][] = [];
  for (const round of batchesOf(queries, QUERIES_PER_REQUEST)) {
    const asked = round.map((query): Asked => ({ query, matches: [] }));
    if (limit > 0) await propose(collection, asked, search);
    await rescore(collection, asked);
    for (const { matches } of asked) {
      const passing = matches.filter(({ score }) => score >= minScore);
      results.push(passing.sort(compareMatches).slice(0, limit));
    }
  }
  return results;
}

async function propose(collection: Collection, asked: Asked[], search: VectorSearch): Promise<void> {
  const { among, limit } = search;
  // A filter is sent with every query, so it is kept for those whose nearest matches are mostly outside the subset.
  const open = await ask(collection, asked, search, (among ? 4 : 1) * limit + SPARE_MATCHES);
  if (!among) return widen(collection, open, search);
  for (const each of open) each.matches = [];
  if (open.length === 0) return;
  for (const keys of batchesOf(among, IDS_PER_FILTER)) {
    const ids = keys.map(pointId);
    const parts = open.map(({ query }): Asked => ({ query, matches: [] }));
    await widen(collection, await ask(collection, parts, search, limit + SPARE_MATCHES, ids), search, ids);
    for (const [i, each] of open.entries()) each.matches = each.matches.concat(parts[i]!.matches);
  }
}

/** Asks for more where the answer ended among equal scores. */
async function widen(collection: Collection, asked: Asked[], search: VectorSearch, ids?: string[]): Promise<void> {
  let open = asked;
  for (let spare = 8 * SPARE_MATCHES; open.length > 0 && spare <= MOST_TIES; spare *= 8) {
    open = await ask(collection, open, search, search.limit + spare, ids);
  }
}

/**
 * Replaces each query's matches with those of the server's best `count` that could make the limit.
 * @returns the queries for which one further down could too.
 */
async function ask(
  collection: Collection,
  asked: Asked[],
  { limit, minScore, among }: VectorSearch,
  count: number,
  ids?: string[],
): Promise<Asked[]> {
  const shared = {
    using: VECTOR,
    limit: count,
    with_payload: true,
    score_threshold: Number.isFinite(minScore) ? minScore! - SCORE_ERROR : undefined,
    filter: ids && { must: [{ has_id: ids }] },
    params: { hnsw_ef: Math.max(FEWEST_NEIGHBOURS_VISITED, count) },
  };
  const sharedBytes = count * BYTES_PER_MATCH + (ids?.length ?? 0) * BYTES_PER_ID;
  const open: Asked[] = [];
  for (const batch of requestsOf(asked, ({ query }) => jsonBytes(query) + sharedBytes)) {
    const searches = batch.map(({ query }) => ({ ...shared, query: toQdrant(collection.space, query) }));
    const answers = await collection.query(searches);
    for (const [i, each] of batch.entries()) {
      const points = answers?.[i]?.points ?? [];
      const matches = points
        .map(({ payload, score }) => ({ key: payload?.key as string, score }))
        .filter(({ key }) => among?.has(key) ?? true);
      const floor = (matches[limit - 1]?.score ?? -Infinity) - 2 * SCORE_ERROR;
      each.matches = matches.filter(({ score }) => score >= floor);
      if (points.length === count && points.at(-1)!.score >= floor) open.push(each);
    }
  }
  return open;
}

/** Sparse scores are sums of whole numbers, and exact already. */
async function rescore({ space, get }: Collection, asked: Asked[]): Promise<void> {
  if (space.dimensions === 'sparse') return;
  const keys = [...new Set(asked.flatMap(({ matches }) => matches.map(({ key }) => key)))];
  const vectors = new Map((await get(keys)).map((vector, i) => [keys[i]!, vector as Float32Array | undefined]));
  for (const each of asked) {
    const query = unitVector(space, each.query as Float32Array);
    each.matches = each.matches.flatMap(({ key }) => {
      const vector = vectors.get(key);
      return vector ? [{ key, score: dot(query, vector) }] : [];
    });
  }
}
