import type { Asset } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { shortDigest } from '../../model/digest.js';
import { EMBEDDING_SPACE, type RelatedThreshold, spaceId } from '../../model/embedding.js';
import { compareText } from '../../model/order.js';
import { writeRevision } from '../core/draft.js';
import type { View } from '../core/view.js';
import { currentAssets, embeddedOf, rounded, type SpaceVectors } from './space-vectors.js';
import { nearestStrangers } from './strangers.js';

const SAMPLE_SIZE = 500;
/** Far enough down an asset's neighbours to be past its relatives, and near enough to be the same kind of picture. */
const BACKGROUND_RANK = 30;
/** Related assets are at most this share of the background's distance apart, where distance is 1 - cosine. */
const DISTANCE_SHARE = 0.25;
/** With nothing to go by: an unrelated pair's score under a model that spreads pictures evenly. */
const NO_BACKGROUND = 0;

/** Chooses the thresholds that are missing or out of date. A collection whose threshold changes is compared anew. */
export async function settleThresholds(
  view: View,
  vectors: SpaceVectors,
  { minScore, signal }: { minScore?: number; signal?: AbortSignal },
): Promise<RelatedThreshold[]> {
  const { space, store } = vectors;
  const standing = new Map(space.thresholds.map((threshold) => [threshold.collection, threshold]));
  const count = store.count();
  const isSettled = (collection: string): boolean => {
    const threshold = standing.get(collection);
    if (!threshold || minScore !== undefined) return threshold !== undefined && threshold.minScore === minScore;
    return threshold.backgroundScore === undefined || count < 2 * threshold.vectors;
  };
  const candidates = await currentAssets(view, store.list([...standing.keys()].every(isSettled) ? 'unrelated' : 'all'));
  for (const [collection, assets] of groupBy(candidates, (asset) => asset.collection)) {
    if (isSettled(collection)) continue;
    const chosen =
      minScore === undefined
        ? await chooseThreshold(view, vectors, collection, assets)
        : { collection, minScore, vectors: count };
    if (chosen.minScore !== standing.get(collection)?.minScore) store.setRelated(assets.map(embeddedOf), false);
    standing.set(collection, chosen);
  }
  const thresholds = [...standing.values()].sort((a, b) => compareText(a.collection, b.collection));
  if (thresholds.some((threshold) => !space.thresholds.includes(threshold))) {
    await writeRevision(view.catalog, { action: `thresholds of ${spaceId(space)}`, signal }, async (draft) => {
      await draft.putDocuments(EMBEDDING_SPACE, [[spaceId(space), { ...space, thresholds }]]);
      return {};
    });
  }
  return thresholds;
}

/**
 * Chooses a collection's threshold from its own neighbour scores. No fixed score would do: one model scores unrelated
 * holiday pictures 0.2 and unrelated x-rays 0.95.
 */
async function chooseThreshold(
  view: View,
  vectors: SpaceVectors,
  collection: string,
  assets: readonly Asset[],
): Promise<RelatedThreshold> {
  const sample = assets
    .map((asset) => ({ asset, order: shortDigest(asset.id) }))
    .sort((a, b) => compareText(a.order, b.order))
    .slice(0, SAMPLE_SIZE)
    .map(({ asset }) => asset);
  const neighbours = await nearestStrangers(view, vectors, sample, { limit: BACKGROUND_RANK });
  const scores = neighbours.flatMap((found) => found.at(-1)?.score ?? []).sort((a, b) => a - b);
  const backgroundScore = Math.max(NO_BACKGROUND, scores[scores.length >> 1] ?? NO_BACKGROUND);
  const minScore = rounded(1 - DISTANCE_SHARE * (1 - backgroundScore));
  return { collection, minScore, backgroundScore, vectors: vectors.store.count() };
}
