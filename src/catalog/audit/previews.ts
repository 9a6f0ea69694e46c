import { availableParallelism } from 'node:os';
import { hasFile } from '../../model/asset.js';
import type { Audit, Preview } from '../../model/audit.js';
import { batchesOf } from '../../model/batches.js';
import type { Catalog } from '../core/catalog.js';
import { findAssets } from '../core/nodes.js';
import { viewOf } from '../core/view.js';
import { mediaFilesOf } from '../scan/media-files.js';

const PREVIEW = { longestSide: 280, format: 'webp', quality: 60 } as const;

/** Small pictures of these assets as the audit saw them, by ID. One whose file has changed or gone is left out. */
export async function previewsOf(
  catalog: Catalog,
  { revision }: Pick<Audit, 'revision'>,
  ids: readonly string[],
): Promise<Map<string, Preview>> {
  const view = await viewOf(catalog, revision);
  const pictures = (await findAssets(view, [...new Set(ids)])).flatMap((asset) =>
    asset && hasFile(asset) && asset.type !== 'VIDEO' && asset.scan?.width !== undefined ? [asset] : [],
  );
  const previews = new Map<string, Preview>();
  if (pictures.length === 0) return previews;
  const [{ renderPreview }, { readUnchanged }, files] = await Promise.all([
    import('../../media/preview.js'),
    import('../scan/inspect-file.js'),
    mediaFilesOf(view, pictures),
  ]);
  for (const batch of batchesOf(pictures, availableParallelism())) {
    const rendering = batch.map(async ({ id, sha256, scan }) => {
      const read = readUnchanged(files.get(sha256)!);
      if ('reason' in read) return;
      const bytes = await renderPreview(read.bytes, PREVIEW);
      const url = `data:image/${PREVIEW.format};base64,${bytes.toString('base64')}`;
      previews.set(id, { url, width: scan!.width!, height: scan!.height! });
    });
    await Promise.all(rendering);
  }
  return previews;
}
