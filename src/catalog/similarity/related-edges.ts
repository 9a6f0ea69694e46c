import { isDeepStrictEqual } from 'node:util';
import type { Asset } from '../../model/asset.js';
import { edgeId, type SimilarityEdge } from '../../model/edge.js';
import { EMBEDDING_METHOD_PREFIX, type EmbeddingSpace } from '../../model/embedding.js';
import { compareText } from '../../model/order.js';
import type { Draft } from '../core/draft.js';
import { withReviews } from '../grouping/review.js';
import type { Neighbour } from './space-vectors.js';

/** The same whichever end found it. */
export function relatedEdge(space: EmbeddingSpace, asset: Asset, neighbour: Neighbour): SimilarityEdge {
  const [a, b] = [asset, neighbour.asset].sort((x, y) => compareText(x.id, y.id)) as [Asset, Asset];
  return {
    id: edgeId(a, b),
    a: a.no,
    b: b.no,
    kind: 'RELATED',
    status: 'PENDING',
    score: Math.max(0, Math.min(1, neighbour.score)),
    method: EMBEDDING_METHOD_PREFIX + space.name,
    version: space.version,
    evidence: `alike to ${space.name}`,
  };
}

/** Only the space's own unreviewed edges, of any version, are its to replace or retire. */
export function isReplaceable(space: EmbeddingSpace, edge: SimilarityEdge): boolean {
  return edge.method === EMBEDDING_METHOD_PREFIX + space.name && !edge.reviewed;
}

/**
 * Writes edges that were found outside the lease, except where an end has changed since, or the pair has a review or
 * other evidence. Then retires those of `outdated` that still stand as they were.
 * @returns how many pairs had no edge before.
 */
export async function storeRelatedEdges(
  draft: Draft,
  space: EmbeddingSpace,
  found: readonly SimilarityEdge[],
  outdated: readonly SimilarityEdge[],
): Promise<number> {
  const { graph, at } = draft.base;
  const standingOf = (edges: readonly SimilarityEdge[]): Promise<(SimilarityEdge | undefined)[]> =>
    graph.getEdges(
      at,
      edges.map(({ id }) => id),
    );
  const ends = await graph.getAssets(
    at,
    found.flatMap(({ a, b }) => [a, b]),
  );
  const edges = await withReviews(
    draft.base,
    found.filter(({ id }, i) => id === edgeId(ends[2 * i]!, ends[2 * i + 1]!)),
  );
  const standing = await standingOf(edges);
  const stillOutdated = await standingOf(outdated);
  await draft.retireEdges(outdated.filter((edge, i) => isDeepStrictEqual(edge, stillOutdated[i])));
  await draft.putEdges(
    edges.filter(
      (edge, i) => !standing[i] || (isReplaceable(space, standing[i]) && !isDeepStrictEqual(edge, standing[i])),
    ),
  );
  return standing.filter((edge) => !edge).length;
}
