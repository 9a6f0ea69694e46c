import type { Asset } from '../../model/asset.js';
import { hasRole, type Role, TRUSTED_ROLE, type Viewer } from '../../model/role.js';
import { type SplitRef, splitId } from '../../model/split.js';

export const PREVIEW_PATH = '/preview';
export const DOWNLOAD_PATH = '/download';

/** The checksum is there so that a browser never shows old bytes for new. */
export function previewUrl(
  { id, sha256, bytes, absent }: Pick<Asset, 'id' | 'sha256' | 'bytes' | 'absent'>,
  viewer: Viewer,
): string | undefined {
  if (bytes === undefined || absent || !hasRole(viewer, TRUSTED_ROLE)) return undefined;
  return `${PREVIEW_PATH}?${new URLSearchParams({ asset: id, v: sha256!.slice(0, 12) })}`;
}

/** A split's downloads, with the least role for each. A public file needs the catalog's secret, which may be made for it. */
export const DOWNLOADS = {
  'manifest.jsonl': TRUSTED_ROLE,
  'manifest.header.json': TRUSTED_ROLE,
  'report.html': TRUSTED_ROLE,
  'assets.jsonl': 'admin',
  'audit.json': 'admin',
} satisfies Record<string, Role>;

export type Download = keyof typeof DOWNLOADS;

export function downloadUrl(split: SplitRef, file: Download, revision: number, viewer: Viewer): string | undefined {
  if (!hasRole(viewer, DOWNLOADS[file])) return undefined;
  return `${DOWNLOAD_PATH}/${file}?${new URLSearchParams({ split: splitId(split), revision: String(revision) })}`;
}
