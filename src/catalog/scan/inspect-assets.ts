import { existsSync } from 'node:fs';
import type { Sketch } from '../../matching/fingerprint.js';
import { whyNotDecoded } from '../../media/picture-kinds.js';
import { type Asset, hasFile, type ScanState } from '../../model/asset.js';
import type { JobOptions } from '../../model/progress.js';
import { FingerprintCache } from '../../stores/fingerprint-cache.js';
import type { View } from '../core/view.js';
import { earlierInspectionOf } from './earlier-fingerprints.js';
import { mediaFilesOf } from './media-files.js';
import { RECIPE, RECIPE_TO_RETRY } from './recipe.js';
import type { Workers } from './workers.js';

const GONE: ScanState = { recipe: RECIPE_TO_RETRY, outcome: 'UNREADABLE', reason: 'the file is gone' };

/** About 2 kB each. The rest are read from the cache when they are wanted. */
const MOST_SKETCHES_KEPT = 4_000;

/**
 * Fingerprints the assets' files, each distinct one once, and adds some of their sketches to `sketches` by SHA-256.
 * @returns the assets as they will be once scanned.
 */
export async function inspectAssets(
  view: View,
  assets: readonly Asset[],
  workers: Workers,
  { onProgress }: JobOptions,
  sketches?: Map<string, Sketch>,
): Promise<Asset[]> {
  const cache = new FingerprintCache(view.catalog.dir, RECIPE);
  const pictures = assets.filter((asset) => !stateWithoutDecoding(asset));
  // Checked here, so that a file that stays away does not start the workers on every scan.
  const files = [...(await mediaFilesOf(view, pictures)).values()].filter(
    ({ sha256, paths }) => paths.some(existsSync) || cache.has(sha256) || earlierInspectionOf(view.catalog.dir, sha256),
  );
  let done = 0;
  const tasks = files.map((file, i) => (sketches && i < MOST_SKETCHES_KEPT ? { ...file, wantsSketch: true } : file));
  const results = await workers.map('inspect', tasks, (count) => {
    done += count;
    onProgress?.({ stage: 'Fingerprinting', done, total: files.length });
  });
  const bySha256 = new Map(files.map(({ sha256 }, i) => [sha256, results[i]!]));
  for (const [sha256, { sketch }] of bySha256) if (sketch) sketches!.set(sha256, sketch);
  return assets.map((asset) => {
    const state = stateWithoutDecoding(asset);
    if (state) return withScan(asset, state);
    const { scan = GONE, contentHash } = bySha256.get(asset.sha256!) ?? {};
    return withScan(asset, { ...scan }, contentHash);
  });
}

/** Not by spreading: V8 gives each such copy that gains a field a shape of its own, which is larger than the asset. */
export function withScan(asset: Asset, scan: ScanState | undefined, contentHash?: string): Asset {
  return Object.assign({}, asset, { scan }, contentHash && { contentHash });
}

function stateWithoutDecoding(asset: Asset): ScanState | undefined {
  // All that a record offers is its hash, and that is compared.
  if (!hasFile(asset)) return { recipe: RECIPE, outcome: 'CHECKED' };
  const reason = whyNotDecoded(asset.path);
  return reason ? { recipe: RECIPE, outcome: 'UNCHECKED', reason } : undefined;
}
