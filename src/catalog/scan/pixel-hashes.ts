import { type Asset, hasFile } from '../../model/asset.js';
import type { JobOptions } from '../../model/progress.js';
import type { View } from '../core/view.js';
import { mediaFilesOf } from './media-files.js';
import { isVideo } from './video/is-video.js';
import { Workers } from './workers.js';

/** An asset's content as other catalogs know it: the hash of a picture's pixels, or of a record's cells. */
export type PortableHashOf = (asset: Asset) => string | undefined;

/** The scan does not decode a JPEG's colours, so they are hashed here when first wanted, and kept with its fingerprint. */
export async function portableHashes(view: View, assets: readonly Asset[], job: JobOptions): Promise<PortableHashOf> {
  const pictures = assets.filter((asset) => hasFile(asset) && asset.contentHash !== undefined && !isVideo(asset));
  if (pictures.length === 0) return ({ contentHash }) => contentHash;
  const files = [...(await mediaFilesOf(view, pictures)).values()];
  const workers = new Workers({ catalogDir: view.catalog.dir }, job.signal);
  let done = 0;
  const hashes = await workers
    .map('hashPixels', files, (count) => {
      done += count;
      job.onProgress?.({ stage: 'Hashing pixels', done, total: files.length });
    })
    .finally(() => workers.close());
  const bySha256 = new Map(files.map(({ sha256 }, i) => [sha256, hashes[i]]));
  return ({ sha256, contentHash }) => bySha256.get(sha256!) ?? contentHash;
}
