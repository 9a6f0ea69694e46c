import type { Asset, NodeNo } from '../../model/asset.js';
import { batchesOf, groupBy } from '../../model/batches.js';
import type { SimilarityEdge } from '../../model/edge.js';
import { type RelatedThreshold, spaceId } from '../../model/embedding.js';
import { UserError } from '../../model/errors.js';
import type { JobOptions } from '../../model/progress.js';
import { isEvaluation, SPLIT } from '../../model/split.js';
import { dot, unitVector } from '../../stores/vector-math.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { allOf, placementPages } from '../core/paging.js';
import { type View, viewOf } from '../core/view.js';
import { isReplaceable, relatedEdge, storeRelatedEdges } from './related-edges.js';
import { currentAssets, embeddedOf, keyOf, rounded, type SpaceVectors } from './space-vectors.js';
import { nearestStrangers } from './strangers.js';
import { settleThresholds } from './thresholds.js';

/** Enough to hold a family together, and few enough that its edges grow with its size and not the square of it. */
const EDGES_PER_ASSET = 3;
const ASSETS_PER_REVISION = 10_000;

export interface RelateOptions extends JobOptions {
  /** The lowest score of a `RELATED` edge, for every collection. By default each gets its own, from its scores. */
  minScore?: number;
}

/** What comparing the new vectors with the whole space gave. */
export interface Related {
  /** As `name@version`. */
  space: string;
  dimensions: number;
  /** In the space now. */
  vectors: number;
  /** Assets whose neighbours were looked for. */
  compared: number;
  /** New `RELATED` edges. */
  edges: number;
  thresholds: RelatedThreshold[];
  revision: number;
}

/** One side of a dataset's own split, and the keys of the assets on the other. */
interface Side {
  assets: Set<NodeNo>;
  opposite: Set<string>;
}

export function checkMinScore({ minScore = 0 }: RelateOptions): void {
  if (minScore >= 0 && minScore <= 1) return;
  throw new UserError('INVALID_SCORE', `The lowest related score is ${minScore}.`, 'Give a number from 0 to 1.');
}

/** Gives the vectors that have not been compared yet their pending `RELATED` edges. With none, it changes nothing. */
export async function relate(catalog: Catalog, vectors: SpaceVectors, options: RelateOptions): Promise<Related> {
  const { signal, onProgress } = options;
  const { space, store } = vectors;
  await vectors.updateIndex();
  const view = await viewOf(catalog);
  const thresholds = await settleThresholds(view, vectors, options);
  const minScoreOf = new Map(thresholds.map(({ collection, minScore }) => [collection, minScore]));
  // A pair from two collections must stand out in both.
  const passes = (a: Asset, b: Asset, score: number): boolean =>
    [a, b].every(({ collection }) => score >= (minScoreOf.get(collection) ?? 0));

  const assets = await currentAssets(view, store.list('unrelated'));
  const sides = await sidesOf(view, assets);
  let [done, edges] = [0, 0];
  for (const [collection, members] of groupBy(assets, (asset) => asset.collection)) {
    const minScore = minScoreOf.get(collection);
    for (const batch of batchesOf(members, ASSETS_PER_REVISION)) {
      signal?.throwIfAborted();
      const found = new Map<string, SimilarityEdge>();
      const look = async (from: Asset[], limit: number, among?: Set<string>): Promise<void> => {
        for (const [i, neighbours] of (
          await nearestStrangers(view, vectors, from, { limit, minScore, among })
        ).entries()) {
          for (const neighbour of neighbours.filter(({ asset, score }) => passes(from[i]!, asset, score))) {
            const edge = relatedEdge(space, from[i]!, neighbour);
            found.set(edge.id, edge);
          }
        }
      };
      await look(batch, EDGES_PER_ASSET);
      // Relatives on an asset's own side could fill its list, and hide the one that matters.
      for (const side of sides)
        await look(
          batch.filter(({ no }) => side.assets.has(no)),
          1,
          side.opposite,
        );

      const outdated: SimilarityEdge[] = [];
      for (const { edge, a, b, score } of await rescoreStanding(view, vectors, batch)) {
        if (found.has(edge.id)) continue;
        if (passes(a, b, score)) found.set(edge.id, relatedEdge(space, a, { asset: b, score }));
        else outdated.push(edge);
      }
      const stored = await writeRevision(catalog, { action: `relate ${spaceId(space)}`, signal }, async (draft) => ({
        added: await storeRelatedEdges(draft, space, [...found.values()], outdated),
      }));
      store.setRelated(batch.map(embeddedOf), true);
      edges += stored.added;
      done += batch.length;
      onProgress?.({ stage: 'Finding related assets', done, total: assets.length });
    }
  }
  const revision = (await viewOf(catalog)).at;
  return {
    space: spaceId(space),
    dimensions: space.dimensions,
    vectors: store.count(),
    compared: done,
    edges,
    thresholds,
    revision,
  };
}

/** Training and evaluation, for each split that came with one of these assets' collections. */
async function sidesOf(view: View, assets: readonly Asset[]): Promise<Side[]> {
  const { graph, at } = view;
  const sides: Side[] = [];
  for (const split of await graph.getDocuments(at, SPLIT, [...new Set(assets.map(({ collection }) => collection))])) {
    if (split?.state !== 'IMPORTED') continue;
    const placements = await allOf(placementPages(view, split.placementSet));
    const placed = await graph.getAssets(
      at,
      placements.map(({ asset }) => asset),
    );
    for (const evaluation of [true, false]) {
      const isOnSide = (i: number): boolean => isEvaluation(placements[i]!.partition!) === evaluation;
      sides.push({
        assets: new Set(placed.flatMap((asset, i) => (isOnSide(i) ? asset!.no : []))),
        opposite: new Set(placed.flatMap((asset, i) => (isOnSide(i) ? [] : keyOf(asset!)))),
      });
    }
  }
  return sides;
}

/** The space's edges at these assets, scored by the present vectors. One whose other end has none yet is left be. */
async function rescoreStanding(
  { graph, at }: View,
  { space, store }: SpaceVectors,
  assets: readonly Asset[],
): Promise<{ edge: SimilarityEdge; a: Asset; b: Asset; score: number }[]> {
  const edges = (
    await graph.getEdgesOf(
      at,
      assets.map(({ no }) => no),
    )
  ).filter((edge) => isReplaceable(space, edge));
  const ends = (await graph.getAssets(
    at,
    edges.flatMap(({ a, b }) => [a, b]),
  )) as Asset[];
  const units = store.get(ends.map(embeddedOf)).map((vector) => vector && unitVector(space, vector));
  return edges.flatMap((edge, i) => {
    const [first, second] = [units[2 * i], units[2 * i + 1]];
    return first && second ? { edge, a: ends[2 * i]!, b: ends[2 * i + 1]!, score: rounded(dot(first, second)) } : [];
  });
}
