import type { Asset } from '../../model/asset.js';
import { shortDigest } from '../../model/digest.js';
import type { RelatedThreshold } from '../../model/embedding.js';
import { compareText } from '../../model/order.js';
import type { View } from '../core/view.js';
import { rounded, type SpaceVectors } from './space-vectors.js';
import { nearestStrangers } from './strangers.js';

const SAMPLE_SIZE = 500;
/** Far enough down an asset's neighbours to be past its relatives, and near enough to be the same kind of picture. */
const BACKGROUND_RANK = 30;
/** Related assets are at most this share of the background's distance apart, where distance is 1 - cosine. */
const DISTANCE_SHARE = 0.25;
/** With nothing to go by: an unrelated pair's score under a model that spreads pictures evenly. */
const NO_BACKGROUND = 0;

/**
 * Chooses a collection's threshold from its own neighbour scores. No fixed score would do: one model scores unrelated
 * holiday pictures 0.2 and unrelated x-rays 0.95.
 */
export async function chooseThreshold(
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
