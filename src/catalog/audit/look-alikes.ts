import { randomUUID } from 'node:crypto';
import { LEAST_INVENTORY_COSINE } from '../../auditing/checks/outside-corpus.js';
import { OUTLINE_DIMENSIONS, uprightOutlines } from '../../matching/outline.js';
import { type Asset, hasFile } from '../../model/asset.js';
import { batchesOf } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import type { JobOptions } from '../../model/progress.js';
import { FingerprintCache } from '../../stores/fingerprint-cache.js';
import { openVectorIndex } from '../../stores/open-stores.js';
import type { View } from '../core/view.js';
import { UPRIGHT_SLACK } from '../scan/fingerprint-spaces.js';
import { inspectAssets } from '../scan/inspect-assets.js';
import type { Inspection } from '../scan/inspection.js';
import { RECIPE } from '../scan/recipe.js';
import { Workers } from '../scan/workers.js';

/** Inventories outlive releases, so a change to how outlines are computed needs a new prefix. */
const PREFIX = 'outline1:';
const LARGEST_BYTE = 127;

const QUERIES_PER_SEARCH = 2_000;
const MATCHES_PER_QUERY = 50;

/** The outlines of these assets' pictures by SHA-256. Those that this machine's cache lacks are computed again. */
async function outlinesOf(view: View, assets: readonly Asset[], job: JobOptions): Promise<Map<string, Float32Array>> {
  const pictures = assets.filter((asset) => hasFile(asset) && asset.scan?.outcome === 'CHECKED');
  const cache = new FingerprintCache<Inspection>(view.catalog.dir, RECIPE);
  const lost = pictures.filter(({ sha256 }) => !cache.has(sha256!));
  if (lost.length > 0) {
    const workers = new Workers({ catalogDir: view.catalog.dir }, job.signal);
    await inspectAssets(view, lost, workers, job).finally(() => workers.close());
  }
  return new Map(
    pictures.flatMap(({ sha256 }) => {
      // Copied, or it would keep its whole fingerprint in memory.
      const outline = cache.read(sha256!)?.fingerprint?.outline.slice();
      return outline ? [[sha256!, outline] as const] : [];
    }),
  );
}

/** An inventory's fingerprint for each picture, by SHA-256: the 64 lowest frequencies of its brightness, a byte each. */
export async function inventoryFingerprints(
  view: View,
  assets: readonly Asset[],
  job: JobOptions,
): Promise<Map<string, string>> {
  const encode = (outline: Float32Array): string => {
    const largest = Math.max(...outline.map(Math.abs)) || 1;
    const bytes = Int8Array.from(outline, (term) => Math.round((term / largest) * LARGEST_BYTE));
    return PREFIX + Buffer.from(bytes.buffer).toString('base64');
  };
  return new Map(Array.from(await outlinesOf(view, assets, job), ([sha256, outline]) => [sha256, encode(outline)]));
}

function decode(fingerprint: string): Float32Array {
  const bytes = new Int8Array(
    fingerprint.startsWith(PREFIX) ? Buffer.from(fingerprint.slice(PREFIX.length), 'base64') : [],
  );
  if (bytes.length !== OUTLINE_DIMENSIONS) {
    throw new UserError(
      'BAD_INVENTORY',
      `This release cannot read the fingerprint "${fingerprint.slice(0, 20)}".`,
      'Export the inventory again with this release, or remove its fingerprint column.',
    );
  }
  const length = Math.hypot(...bytes) || 1;
  return Float32Array.from(bytes, (term) => term / length);
}

/** The assets whose picture as a whole is close to one of an inventory's, under any flip or quarter turn. */
export async function findLookAlikes(
  view: View,
  assets: readonly Asset[],
  fingerprints: readonly string[],
  job: JobOptions,
): Promise<Asset[]> {
  const outlines = await outlinesOf(view, assets, job);
  const index = await view.catalog.resource(openVectorIndex);
  // The inventory may be far larger than memory would hold as an index, so it is the one that asks.
  const space = { name: `evaluation-${randomUUID()}`, dimensions: OUTLINE_DIMENSIONS };
  const matched = new Set<string | undefined>();
  try {
    await index.put(
      space,
      Array.from(outlines, ([key, outline]) => ({ key, vector: uprightOutlines(outline, 0)[0]! })),
    );
    let done = 0;
    for (const batch of batchesOf(fingerprints, QUERIES_PER_SEARCH)) {
      job.signal?.throwIfAborted();
      const queries = batch.flatMap((fingerprint) => uprightOutlines(decode(fingerprint), UPRIGHT_SLACK));
      const matches = await index.search(space, queries, {
        limit: MATCHES_PER_QUERY,
        minScore: LEAST_INVENTORY_COSINE,
      });
      for (const { key } of matches.flat()) matched.add(key);
      done += batch.length;
      job.onProgress?.({ stage: 'Comparing with the inventory', done, total: fingerprints.length });
    }
  } finally {
    await index.drop(space);
  }
  return assets.filter(({ sha256 }) => matched.has(sha256));
}
