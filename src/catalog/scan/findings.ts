import { connectedSets } from '../../matching/connected-sets.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import type { SimilarityEdge } from '../../model/edge.js';

/** Assets that belong to one scene, which may exist already and have other members. */
export interface FoundScene {
  key: string;
  method: string;
  /** Why they are one scene, as a phrase. */
  reason: string;
  members: NodeNo[];
  /** Edges that the scene stands in for. An earlier scan may have stored them. */
  replaces?: string[];
}

/** What a scan has to store. */
export interface Findings {
  /** The assets that were scanned, as they are to be. */
  assets: Asset[];
  edges: SimilarityEdge[];
  scenes: FoundScene[];
}

/**
 * Divides findings into chunks of about `size` assets, keeping together all that an edge or scene connects. A scan
 * that stops between two chunks therefore finds the rest again just as it was.
 */
export function chunksOf({ assets, edges, scenes }: Findings, size: number): Findings[] {
  const sets = connectedSets<NodeNo>([
    ...assets.map(({ no }) => [no]),
    ...edges.map(({ a, b }) => [a, b]),
    ...scenes.map(({ members }) => members),
  ]);
  const chunkOf = new Map<NodeNo, number>();
  let [last, filled] = [0, 0];
  for (const set of sets) {
    if (filled >= size) [last, filled] = [last + 1, 0];
    for (const no of set) chunkOf.set(no, last);
    filled += set.length;
  }
  const assetsIn = groupBy(assets, ({ no }) => chunkOf.get(no));
  const edgesIn = groupBy(edges, ({ a }) => chunkOf.get(a));
  const scenesIn = groupBy(scenes, ({ members }) => chunkOf.get(members[0]!));
  return Array.from({ length: last + 1 }, (_, chunk) => ({
    assets: assetsIn.get(chunk) ?? [],
    edges: edgesIn.get(chunk) ?? [],
    scenes: scenesIn.get(chunk) ?? [],
  }));
}
