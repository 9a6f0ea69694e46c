import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { hasFile } from '../../model/asset.js';
import { COLLECTION } from '../../model/collection.js';
import { sha256 } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';
import type { MediaRoots } from '../access/media-roots.js';
import { findAssets } from '../core/nodes.js';
import type { View } from '../core/view.js';
import { isVideo } from '../scan/video/is-video.js';
import { previewOfVideo } from '../scan/video/video-files.js';

const CACHE_BYTES = 64 * 2 ** 20;
/** Each holds a whole file in memory, or runs ffmpeg. */
const MOST_RENDERS_AT_ONCE = 4;

/** Renders assets as JPEG. Previews are kept in memory only, so that erasing an asset leaves none behind on disk. */
export class Previews {
  readonly #turn = pLimit(MOST_RENDERS_AT_ONCE);
  readonly #cache = new LRUCache<string, Buffer, () => Promise<Buffer>>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (preview) => preview.length,
    fetchMethod: (_key, _stale, { context: render }) => this.#turn(render),
    ignoreFetchAbort: true,
  });

  constructor(private readonly roots: MediaRoots) {}

  /** Of a video, the frame at `seconds`. */
  async of(view: View, id: string, longestSide: number, seconds = 0): Promise<Buffer> {
    const [asset] = await findAssets(view, [id]);
    if (!asset || asset.absent || !hasFile(asset)) throw noPreview(id, 'the catalog has no file for it');
    const [collection] = await view.graph.getDocuments(view.at, COLLECTION, [asset.collection]);
    const path = this.roots.resolve(join(collection!.root, asset.path));
    const render = async (): Promise<Buffer> => {
      if (isVideo(asset)) {
        const frame = await previewOfVideo({ sha256: asset.sha256, paths: [path] }, { longestSide, seconds });
        if ('reason' in frame) throw noPreview(id, frame.reason);
        return frame.bytes;
      }
      const bytes = await readFile(path).catch(() => Promise.reject(noPreview(id, 'its file cannot be read')));
      // A reviewer must never judge other pixels than the edge was found in.
      if (sha256(bytes) !== asset.sha256) throw noPreview(id, 'its file has changed since it was ingested');
      const { renderPreview } = await import('../../media/preview.js');
      return renderPreview(bytes, { longestSide }).catch(() => Promise.reject(noPreview(id, 'it cannot be decoded')));
    };
    return this.#cache.forceFetch(`${asset.sha256} ${longestSide} ${seconds}`, { context: render });
  }
}

function noPreview(id: string, reason: string): UserError {
  return new UserError(
    'NO_PREVIEW',
    `There is no preview of "${id}": ${reason}.`,
    'Check the file, and ingest it again.',
  );
}
