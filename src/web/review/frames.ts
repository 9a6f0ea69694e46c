import type { ComparedFragment, ReviewedEdgeFragment } from '../api/generated.js';
import { FULL_PIXELS, isVideo, pictureUrl } from '../ui/pictures.js';

/** Where in a shared stretch its frames are taken: clear of its ends, where a cut may fall either side. */
const MOMENTS = [0.1, 0.3, 0.5, 0.7, 0.9];

/** One picture to compare: a still, or a video at a second. */
export interface Frame {
  asset: ComparedFragment;
  seconds: number | undefined;
  url: string | undefined;
}

/** The pairs of pictures that show an edge: one for stills, and several along the stretch that two videos share. */
export function matchingFrames({ a, b, alignment }: ReviewedEdgeFragment): [Frame, Frame][] {
  const time = alignment?.time;
  const offsets = time?.durationSeconds ? MOMENTS.map((share) => share * time.durationSeconds) : [0];
  return offsets.map((offset) => [frameOf(a, time?.aStartSeconds, offset), frameOf(b, time?.bStartSeconds, offset)]);
}

function frameOf(asset: ComparedFragment, start: number | undefined, offset: number): Frame {
  const seconds = start !== undefined && isVideo(asset) ? start + offset : undefined;
  return { asset, seconds, url: asset.previewUrl ? pictureUrl(asset.previewUrl, FULL_PIXELS, seconds) : undefined };
}

export function preloadPair(edge: ReviewedEdgeFragment): void {
  for (const { url } of matchingFrames(edge)[0]!) if (url) new Image().src = url;
}

/** "1:05.2". */
export function formatTime(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}
