import { inventoryLines } from '../../formats/inventory.js';
import type { Asset } from '../../model/asset.js';
import { COLLECTION } from '../../model/collection.js';
import { UserError } from '../../model/errors.js';
import type { JobOptions } from '../../model/progress.js';
import type { Catalog } from '../core/catalog.js';
import { allOf, assetPages } from '../core/paging.js';
import { type View, viewOf } from '../core/view.js';
import { portableHashes } from '../scan/pixel-hashes.js';
import { scan } from '../scan/scan.js';
import { loadSplitContents } from '../splits/contents.js';
import { resolveSplit } from '../splits/read-splits.js';
import { inventoryFingerprints } from './look-alikes.js';
import { partitionOf } from './partition-of.js';
import { type FilesResult, writeFiles } from './write-files.js';

export interface InventoryOptions extends JobOptions {
  /** A folder that is new or empty. */
  out: string;
  /** Only these partitions of a split, such as the one that a model was trained on. */
  partitions?: readonly string[];
}

/** Writes `inventory.jsonl` for a collection or a split: checksums and fingerprints, with no name and no picture. */
export function exportInventory(catalog: Catalog, name: string, options: InventoryOptions): Promise<FilesResult> {
  const { out, partitions = [], onProgress, signal } = options;
  return writeFiles(catalog, out, async () => {
    await scan(catalog, { onProgress, signal });
    const view = await viewOf(catalog);
    const assets = (await assetsOf(view, name, partitions)).filter(({ sha256, contentHash }) => sha256 ?? contentHash);
    if (assets.length === 0) {
      throw new UserError(
        'NOTHING_TO_LIST',
        `No asset of "${name}" has a file or a checksum.`,
        'Ingest the pictures, or a table with a sha256 column.',
      );
    }
    const fingerprints = await inventoryFingerprints(view, assets, { onProgress, signal });
    const hashOf = await portableHashes(view, assets, { onProgress, signal });
    const entries = assets.map((asset) => ({
      sha256: asset.sha256,
      contentHash: hashOf(asset),
      fingerprint: fingerprints.get(asset.sha256!),
    }));
    return { assets: assets.length, files: { 'inventory.jsonl': inventoryLines(entries) } };
  });
}

async function assetsOf(view: View, name: string, partitions: readonly string[]): Promise<Asset[]> {
  const [collection] = await view.graph.getDocuments(view.at, COLLECTION, [name]);
  if (collection && partitions.length === 0) return allOf(assetPages(view, { collections: [name], present: true }));
  const split = await resolveSplit(view, name);
  const wanted = partitions.map((each) => partitionOf(split, each));
  const isWanted = (partition: string | null): boolean =>
    partition !== null && (wanted.length === 0 || wanted.includes(partition));
  const { entries } = await loadSplitContents(view.catalog, name);
  return entries
    .filter(({ partition, alsoIn = [] }) => [partition, ...alsoIn].some(isWanted))
    .map(({ asset }) => asset);
}
