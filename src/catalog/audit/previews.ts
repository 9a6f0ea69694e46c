import { availableParallelism } from 'node:os';
import { hasFile } from '../../model/asset.js';
import type { Audit, Preview } from '../../model/audit.js';
import { batchesOf } from '../../model/batches.js';
import type { Catalog } from '../core/catalog.js';
import { findAssets } from '../core/nodes.js';
import { viewOf } from '../core/view.js';
import type { MediaFile } from '../scan/inspect-file.js';
import { mediaFilesOf } from '../scan/media-files.js';

const PREVIEW = { longestSide: 280, format: 'webp', quality: 60 } as const;

/** An asset to show and, in a video, the moment. */
export interface Shot {
  id: string;
  seconds?: number;
}

export function shotKey({ id, seconds }: Shot): string {
  return JSON.stringify([id, seconds]);
}

/** Small pictures of assets as the audit saw them, by `shotKey`. One whose file has changed or gone is left out. */
export async function previewsOf(
  catalog: Catalog,
  { revision }: Pick<Audit, 'revision'>,
  shots: readonly Shot[],
): Promise<Map<string, Preview>> {
  const view = await viewOf(catalog, revision);
  const distinct = [...new Map(shots.map((shot) => [shotKey(shot), shot])).values()];
  const wanted = (
    await findAssets(
      view,
      distinct.map(({ id }) => id),
    )
  ).flatMap((asset, i) =>
    asset && hasFile(asset) && asset.scan?.width !== undefined ? [{ asset, shot: distinct[i]! }] : [],
  );
  const files = await mediaFilesOf(
    view,
    wanted.map(({ asset }) => asset),
  );
  const previews = new Map<string, Preview>();
  for (const batch of batchesOf(wanted, availableParallelism())) {
    const rendering = batch.map(async ({ asset: { sha256, scan }, shot }) => {
      const rendered = await render(files.get(sha256)!, shot.seconds);
      if ('reason' in rendered) return;
      const url = `data:image/${PREVIEW.format};base64,${rendered.bytes.toString('base64')}`;
      previews.set(shotKey(shot), { url, width: scan!.width!, height: scan!.height! });
    });
    await Promise.all(rendering);
  }
  return previews;
}

async function render(file: MediaFile, seconds?: number): Promise<{ bytes: Buffer } | { reason: string }> {
  if (file.isVideo) return (await import('../scan/video/video-files.js')).previewOfVideo(file, { ...PREVIEW, seconds });
  const read = (await import('../scan/inspect-file.js')).readUnchanged(file);
  if ('reason' in read) return read;
  return { bytes: await (await import('../../media/preview.js')).renderPreview(read.bytes, PREVIEW) };
}
