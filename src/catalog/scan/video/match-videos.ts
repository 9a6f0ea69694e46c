import { type Holding, sharedParts } from '../../../matching/video/shared-parts.js';
import type { Asset, NodeNo } from '../../../model/asset.js';
import type { SimilarityEdge } from '../../../model/edge.js';
import type { JobOptions } from '../../../model/progress.js';
import type { View } from '../../core/view.js';
import { ALIGNED_FRAMES, VIDEO_STILL } from '../methods.js';
import type { Pictures } from '../pictures.js';
import { findStills } from './find-stills.js';
import { findVideoPairs } from './find-video-pairs.js';
import { FrameIndex } from './frame-index.js';
import { edgeOfStill, edgeOfVideos } from './video-edges.js';
import { Videos } from './videos.js';

/** What shows less of a video than this share of its length is a part of it. */
const WHOLE_SHARE = 0.9;

/**
 * Finds the copies, excerpts and stills among the scanned assets and the rest of the catalog, once the pictures have
 * been matched. `sets` are the identical sets of the `scanned` assets.
 */
export async function matchVideos(
  pictures: Pictures,
  scanned: readonly Asset[],
  sets: readonly Asset[][],
  options: JobOptions,
): Promise<SimilarityEdge[]> {
  const videos = new Videos(pictures.view, pictures.workers, scanned, sets);
  if (videos.fresh.size + pictures.fresh.size === 0) return [];
  const index = await FrameIndex.open(videos);
  const pairs = await findVideoPairs(videos, index, options);
  if (await index.isEmpty()) return [];
  const stills = await findStills(pictures, videos, index, options);
  const edges = [
    ...pairs.map((pair) => edgeOfVideos(pair, videos)),
    ...stills.map((pair) => edgeOfStill(pair, videos, pictures)),
  ];
  return withSharedPartsInDoubt(pictures.view, edges, scanned);
}

/**
 * A logo that was saved as a clip, or a still of an empty room, is truly part of many recordings, and would join them
 * all. Its edges are left to a reviewer, also those that an earlier scan confirmed.
 */
async function withSharedPartsInDoubt(
  { graph, at }: View,
  found: readonly SimilarityEdge[],
  scanned: readonly Asset[],
): Promise<SimilarityEdge[]> {
  const edges = new Map(found.map((edge) => [edge.id, edge]));
  const isNew = new Set(edges.keys());
  const isSure = ({ method, status }: SimilarityEdge): boolean =>
    status === 'CONFIRMED' && (method === ALIGNED_FRAMES || method === VIDEO_STILL);
  // First the parts' other holders, then what joins the holders to each other.
  for (const end of ['b', 'a'] as const) {
    const nos = new Set([...edges.values()].filter(isSure).map((edge) => edge[end]));
    for (const edge of await graph.getEdgesOf(at, [...nos])) if (!edges.has(edge.id)) edges.set(edge.id, edge);
  }
  const sure = [...edges.values()].filter(isSure);
  const holders = await graph.getAssets(at, [...new Set(sure.map(({ a }) => a))]);
  const secondsOf = new Map<NodeNo, number>(
    [...(holders as Asset[]), ...scanned].map(({ no, scan }) => [no, scan?.durationSeconds ?? 0]),
  );
  const holdings = sure.map((edge): Holding & { edge: SimilarityEdge } => {
    const isWhole = edge.alignment!.time!.durationSeconds >= WHOLE_SHARE * secondsOf.get(edge.a)!;
    return { edge, a: edge.a, b: edge.b, isPart: edge.kind === 'COPY' && !isWhole };
  });
  for (const { edge } of sharedParts(holdings)) {
    if (edge.reviewed) continue;
    edges.set(edge.id, { ...edge, status: 'PENDING', evidence: `${edge.evidence}, but other recordings show it too` });
    isNew.add(edge.id);
  }
  return [...isNew].map((id) => edges.get(id)!);
}
