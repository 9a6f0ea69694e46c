import { mediaTypeOf } from '../../../formats/folder/media-types.js';
import type { AssetFacts } from '../../../model/asset.js';

/** Whether an asset's file is for ffmpeg to decode. A table may call a row a frame and still point at the video. */
export function isVideo({ type, path = '' }: AssetFacts): boolean {
  return type === 'VIDEO' || (type !== 'IMAGE' && mediaTypeOf(path) === 'VIDEO');
}
