import { stat } from 'node:fs/promises';
import { digestFile } from '../../../media/file-digest.js';
import type { VideoPreviewOptions } from '../../../media/video-preview.js';
import type { MediaFile } from '../inspect-file.js';

const MOST_DIGESTS_KEPT = 1_000;

/** By path, size and time of last change, so that looking at one frame after another hashes a long video once. */
const digests = new Map<string, string>();

/** The first path that still has the bytes. A video may be too large to read into memory. */
export async function findUnchanged(file: MediaFile): Promise<{ path: string; bytes: number } | { reason: string }> {
  let reason = 'the file is gone';
  for (const path of file.paths) {
    try {
      const { size, ino, ctimeNs } = await stat(path, { bigint: true });
      const state = `${size} ${ino} ${ctimeNs} ${path}`;
      const sha256 = digests.get(state) ?? (await digestFile(path)).sha256;
      if (digests.size >= MOST_DIGESTS_KEPT) digests.clear();
      digests.set(state, sha256);
      if (sha256 === file.sha256) return { path, bytes: Number(size) };
      reason = 'the file has changed since it was ingested';
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'ENOENT') reason = `the file cannot be read (${code})`;
    }
  }
  return { reason };
}

/** A frame of a video as it was ingested, or why there is none. */
export async function previewOfVideo(
  file: MediaFile,
  options: VideoPreviewOptions,
): Promise<{ bytes: Buffer } | { reason: string }> {
  const found = await findUnchanged(file);
  if ('reason' in found) return found;
  const { renderVideoPreview } = await import('../../../media/video-preview.js');
  return renderVideoPreview(found.path, options).then(
    (bytes) => ({ bytes }),
    (error: Error) => ({ reason: error.message }),
  );
}
