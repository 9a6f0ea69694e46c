import type { Asset } from '../../model/asset.js';
import type { SimilarityEdge } from '../../model/edge.js';
import type { EdgeFilter } from '../../stores/graph-store.js';
import type { Catalog } from '../core/catalog.js';
import { edgePages } from '../core/paging.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import type { EdgeEvidence } from '../grouping/steps.js';

export interface ListEdgesOptions extends EdgeFilter, ReadAt {
  /** The most to list; by default, all. */
  limit?: number;
}

/** The edges in order of ID, a page at a time, all as of one revision. */
export async function* listEdges(
  catalog: Catalog,
  { revision, limit, ...filter }: ListEdgesOptions = {},
): AsyncGenerator<EdgeEvidence[]> {
  const view = await viewOf(catalog, revision);
  for await (const edges of edgePages(view, filter, limit)) yield await withAssetIds(view, edges);
}

async function withAssetIds({ graph, at }: View, edges: readonly SimilarityEdge[]): Promise<EdgeEvidence[]> {
  const assets = (await graph.getAssets(at, [...new Set(edges.flatMap(({ a, b }) => [a, b]))])) as Asset[];
  const idOf = new Map(assets.map(({ no, id }) => [no, id]));
  return edges.map(({ id, a, b, kind, status, score, ...rest }) => ({
    id,
    a: idOf.get(a)!,
    b: idOf.get(b)!,
    kind,
    status,
    score,
    ...rest,
  }));
}
