import type { Asset } from '../../model/asset.js';
import { hasRole, TRUSTED_ROLE, type Viewer } from '../../model/role.js';
import { type SplitRef, splitId } from '../../model/split.js';

export const PREVIEW_PATH = '/preview';
export const MANIFEST_PATH = '/manifest';

/** The checksum is there so that a browser never shows old bytes for new. */
export function previewUrl(
  { id, sha256, bytes, absent }: Pick<Asset, 'id' | 'sha256' | 'bytes' | 'absent'>,
  viewer: Viewer,
): string | undefined {
  if (bytes === undefined || absent || !hasRole(viewer, TRUSTED_ROLE)) return undefined;
  return `${PREVIEW_PATH}?${new URLSearchParams({ asset: id, v: sha256!.slice(0, 12) })}`;
}

export function manifestUrl(split: SplitRef, part: 'lines' | 'header'): string {
  return `${MANIFEST_PATH}?${new URLSearchParams({ split: splitId(split), part })}`;
}
