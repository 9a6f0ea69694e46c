import { describeMatch, isFirstTheSource, reversed } from '../../../matching/evidence.js';
import { describeStill, describeVideoMatch, orientVideoMatch } from '../../../matching/video/evidence.js';
import { TICKS_PER_SECOND } from '../../../matching/video/footage.js';
import { edgeId, type SimilarityEdge } from '../../../model/edge.js';
import { ALIGNED_FRAMES, VIDEO_STILL } from '../methods.js';
import { rounded, sizeOf } from '../pair-edges.js';
import type { Picture, Pictures } from '../pictures.js';
import { RECIPE } from '../recipe.js';
import type { VideoPair } from './find-video-pairs.js';
import type { StillPair } from './verify-stills.js';
import type { Videos } from './videos.js';

/** The edge for two videos, from the likelier original. Only a pair of which no doubt is left is confirmed. */
export function edgeOfVideos(pair: VideoPair, videos: Videos): SimilarityEdge {
  const [longer, shorter] = [pair.a, pair.b].map((key) => {
    const video = videos.get(key)!;
    return { video, ...sizeOf(video), ticks: Math.round(videos.secondsOf(key) * TICKS_PER_SECOND) };
  });
  const { a, b, match } = orientVideoMatch(pair, longer!, shorter!, longer!.video.hub.no < shorter!.video.hub.no);
  const secondsOf = (ticks: number): number => rounded(ticks / TICKS_PER_SECOND);
  const time = {
    aStartSeconds: secondsOf(match.aStart),
    bStartSeconds: secondsOf(match.bStart),
    durationSeconds: secondsOf(match.ticks),
  };
  return {
    ...endsOf(a.video, b.video),
    kind: match.kind,
    status: match.doubt ? 'PENDING' : 'CONFIRMED',
    score: rounded(match.score),
    method: ALIGNED_FRAMES,
    evidence: describeVideoMatch(match, a, b),
    alignment: { matrix: match.matrix.map(rounded), time },
  };
}

/** The edge from a video to a still of it, or from a mosaic to the video that one of its panels shows. */
export function edgeOfStill(pair: StillPair, videos: Videos, pictures: Pictures): SimilarityEdge {
  const [video, picture] = [videos.get(pair.a)!, pictures.get(pair.b)!];
  const isMosaic = pair.kind === 'CONTAINS' && isFirstTheSource(pair, sizeOf(video), sizeOf(picture)) === false;
  const [a, b, match] = isMosaic ? [picture, video, reversed(pair)] : [video, picture, pair];
  const seconds = rounded(pair.seconds);
  const time = { aStartSeconds: isMosaic ? 0 : seconds, bStartSeconds: isMosaic ? seconds : 0, durationSeconds: 0 };
  return {
    ...endsOf(a, b),
    kind: match.kind,
    status: match.certainty === 'SAME' ? 'CONFIRMED' : 'PENDING',
    score: rounded(match.score),
    method: VIDEO_STILL,
    evidence: `${describeStill(seconds)}, ${describeMatch(match, sizeOf(a), sizeOf(b))}`,
    alignment: { matrix: match.matrix.map(rounded), time },
  };
}

function endsOf(a: Picture, b: Picture): Pick<SimilarityEdge, 'id' | 'a' | 'b' | 'version'> {
  return { id: edgeId(a.hub, b.hub), a: a.hub.no, b: b.hub.no, version: RECIPE };
}
