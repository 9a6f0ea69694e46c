import { join } from 'node:path';
import { type Asset, hasFile } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { collectionRoots } from '../core/roots.js';
import type { View } from '../core/view.js';
import type { MediaFile } from './inspect-file.js';
import { isVideo } from './video/is-video.js';

/**
 * The distinct files of these assets by SHA-256, each with the absolute paths at which it should be.
 * Whatever reads assets' files gets their paths here, where a server refuses those outside its media roots.
 */
export async function mediaFilesOf(view: View, assets: readonly Asset[]): Promise<Map<string, MediaFile>> {
  const roots = await collectionRoots(view);
  const files = new Map<string, MediaFile>();
  for (const [sha256, alike] of groupBy(assets.filter(hasFile) as Asset[], (asset) => asset.sha256!)) {
    const paths = alike.map(({ collection, path }) => join(roots.get(collection) ?? '', path!));
    for (const path of paths) view.catalog.checkPath?.(path);
    files.set(sha256, { sha256, paths, isVideo: alike.some(isVideo) });
  }
  return files;
}
