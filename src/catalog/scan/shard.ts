import { type Asset, hasFile } from '../../model/asset.js';
import { UserError } from '../../model/errors.js';
import type { Catalog } from '../core/catalog.js';
import { assetPages } from '../core/paging.js';
import { viewOf } from '../core/view.js';
import { inspectAssets } from './inspect-assets.js';
import { RECIPE } from './recipe.js';
import type { ScanOptions, UncheckedAsset } from './scan.js';
import { Workers } from './workers.js';

/** One of `count` shares. Index 0 and index `count` are the same share, so a scheduler may count from 0 or from 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface ShardResult {
  shard: Shard;
  /** The unscanned assets with a file in this share. */
  assets: number;
  /** Those of them that are damaged, or that this machine cannot reach. The scan itself tries them again. */
  unreadable: UncheckedAsset[];
}

/**
 * Fingerprints one share of the unscanned files into the fingerprint cache, so that `scan` has only to match them. It
 * changes nothing else, and any number can run at once. Files are dealt by checksum, so identical ones are read once.
 */
export async function fingerprintShard(
  catalog: Catalog,
  shard: Shard,
  options: ScanOptions = {},
): Promise<ShardResult> {
  const { index, count } = shard;
  if (!Number.isInteger(index) || !Number.isInteger(count) || count < 1 || index < 0 || index > count) {
    throw new UserError(
      'INVALID_SHARD',
      `There is no shard ${index}/${count}.`,
      'Give I/N with I up to N, such as 2/8.',
    );
  }
  const view = await viewOf(catalog);
  const share: Asset[] = [];
  for await (const page of assetPages(view, { unscannedBy: RECIPE, present: true })) {
    for (const asset of page) {
      if (hasFile(asset) && Number.parseInt(asset.sha256.slice(0, 8), 16) % count === index % count) share.push(asset);
    }
  }
  const workers = new Workers({ catalogDir: catalog.dir, maxPixels: options.maxPixels }, options.signal);
  try {
    const unreadable = (await inspectAssets(view, share, workers, options))
      .filter(({ scan }) => scan!.outcome === 'UNREADABLE')
      .map(({ id, scan }) => ({ id, reason: scan!.reason ?? '' }));
    return { shard, assets: share.length, unreadable };
  } finally {
    await workers.close();
  }
}
