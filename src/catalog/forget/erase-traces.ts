import type { Asset } from '../../model/asset.js';
import { eraseFingerprints } from '../../stores/fingerprint-cache.js';
import { openVectorIndex } from '../../stores/open-stores.js';
import type { View } from '../core/view.js';
import { forgetAnnotations } from '../export/forget-annotations.js';
import { eraseFinishedJobs } from '../jobs/jobs.js';
import { erasePictures } from '../scan/picture-index.js';
import { eraseVideos } from '../scan/video/frame-index.js';
import { withSpaceVectors } from '../similarity/space-vectors.js';
import { spacesAt } from '../similarity/spaces.js';
import { eraseIngestCaches } from './ingest-caches.js';

/**
 * Erases all that is kept of these versions of assets outside the graph.
 * @param sha256s those of their files that no other asset has.
 */
export async function eraseTraces(view: View, versions: readonly Asset[], sha256s: readonly string[]): Promise<void> {
  const { catalog } = view;
  await forgetAnnotations(view, [...new Set(versions.map(({ no }) => no))]);
  for (const space of await spacesAt(view))
    await withSpaceVectors(catalog, space, (vectors) => vectors.erase(versions));
  for (const erase of sha256s.length > 0 ? [erasePictures, eraseVideos] : [])
    await erase(await catalog.resource(openVectorIndex), sha256s);
  eraseFingerprints(catalog.dir, sha256s);
  eraseIngestCaches(catalog.dir);
  await eraseFinishedJobs(catalog);
}
