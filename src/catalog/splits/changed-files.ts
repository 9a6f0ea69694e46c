import { join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { type Asset, hasFile } from '../../model/asset.js';
import { batchesOf, groupBy } from '../../model/batches.js';
import { listProblems, UserError } from '../../model/errors.js';
import { countOf } from '../../model/phrases.js';
import type { JobOptions } from '../../model/progress.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { Placement } from '../../model/split.js';
import { DigestCache } from '../../stores/digest-cache.js';
import { collectionRoots } from '../core/roots.js';
import type { View } from '../core/view.js';
import { FILES_BETWEEN_PAUSES, hashFile } from '../ingest/hash-files.js';

export interface FileCheckOptions extends JobOptions {
  /** False judges the files as they were ingested, without looking whether they have changed on disk since. */
  checkFiles?: boolean;
}

/**
 * Refuses where a placed asset's file now holds other bytes, since a verdict would be about a picture that no trainer
 * will see. A file that cannot be read from here, as on a colleague's machine or outside a server's media
 * roots, is taken as it was ingested.
 */
export async function refuseChangedFiles(
  view: View,
  { assets }: Pick<Snapshot, 'assets'>,
  placements: readonly Placement[],
  { checkFiles = true, signal }: FileCheckOptions,
): Promise<void> {
  if (!checkFiles) return;
  const { catalog } = view;
  const placed: Asset[] = [];
  for (const { asset: no, partition } of placements) {
    const asset = assets[no];
    if (partition !== null && asset && !asset.absent && hasFile(asset)) placed.push(asset);
  }
  const roots = await collectionRoots(view);
  const changed = new Set<string>();
  for (const [collection, members] of groupBy(placed, (asset) => asset.collection)) {
    const cache = new DigestCache(catalog.dir, collection);
    for (const batch of batchesOf(members, FILES_BETWEEN_PAUSES)) {
      await yieldToOthers();
      signal?.throwIfAborted();
      for (const { path, sha256 } of batch) {
        const file = join(roots.get(collection) ?? '', path!);
        const hash = async (): ReturnType<typeof hashFile> => {
          catalog.checkPath?.(file);
          return hashFile(file, cache);
        };
        const found = await hash().catch(() => undefined);
        if (found && found.sha256 !== sha256) changed.add(file);
      }
    }
  }
  if (changed.size === 0) return;
  throw new UserError(
    'SOURCE_CHANGED',
    listProblems(
      `${countOf(changed.size, 'file has', 'files have')} changed since the last ingest:`,
      [...changed].sort(),
    ),
    'Ingest the dataset again, or put the originals back.',
  );
}
