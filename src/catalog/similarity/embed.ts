import type { EmbeddingModel } from '../../media/embedding-model.js';
import { type Asset, hasFile } from '../../model/asset.js';
import { batchesOf, groupBy } from '../../model/batches.js';
import type { Embedding } from '../../stores/embedding-store.js';
import type { Catalog } from '../core/catalog.js';
import { assetPages } from '../core/paging.js';
import { type View, viewOf } from '../core/view.js';
import type { MediaFile } from '../scan/inspect-file.js';
import { mediaFilesOf } from '../scan/media-files.js';
import { checkMinScore, type Related, type RelateOptions, relate } from './relate.js';
import { embeddedOf, isComparable, keyOf, type SpaceVectors, withSpaceVectors } from './space-vectors.js';
import { ensureSpace } from './spaces.js';

/** Trained to tell one thing from another of its kind, where CLIP's likes are trained to name the kind. 88 MB. */
export const DEFAULT_MODEL = 'onnx-community/dinov2-small';

/** Decoded side by side, and stored together: an interrupted run loses no more than these. */
const FILES_PER_BATCH = 16;

export interface EmbedOptions extends RelateOptions {
  /** A folder, an `.onnx` file, or `owner/model[@revision]` on Hugging Face. */
  model?: string;
}

export interface EmbeddingResult extends Related {
  /** Assets that got a vector in this run. */
  embedded: number;
  /** Assets or rows that got none. */
  skipped: { id: string; reason: string }[];
}

/** Runs a model over the pictures that have no vector from it yet, and gives related ones pending `RELATED` edges. */
export async function embed(catalog: Catalog, options: EmbedOptions = {}): Promise<EmbeddingResult> {
  checkMinScore(options);
  const { openEmbeddingModel } = await import('../../media/embedding-model.js');
  const model = await openEmbeddingModel(options.model ?? DEFAULT_MODEL, options);
  try {
    const { name, version, dimensions } = model;
    const space = await ensureSpace(catalog, { name, version, dimensions, source: 'MODEL' });
    return await withSpaceVectors(catalog, space, async (vectors) => {
      const embedded = await embedMissing(await viewOf(catalog), vectors, model, options);
      return { ...embedded, ...(await relate(catalog, vectors, options)) };
    });
  } finally {
    await model.close();
  }
}

async function embedMissing(
  view: View,
  vectors: SpaceVectors,
  model: EmbeddingModel,
  { signal, onProgress }: EmbedOptions,
): Promise<Pick<EmbeddingResult, 'embedded' | 'skipped'>> {
  const known = new Set(vectors.store.list('all').map(keyOf));
  const missing: Asset[] = [];
  for await (const page of assetPages(view, { present: true })) {
    for (const asset of page) if (isPicture(asset) && !known.has(keyOf(asset))) missing.push(asset);
  }
  const assetsOf = groupBy(missing, (asset) => asset.sha256);
  const files = await mediaFilesOf(view, missing);
  const skipped: EmbeddingResult['skipped'] = [];
  let done = 0;
  for (const batch of batchesOf(files.values(), FILES_PER_BATCH)) {
    signal?.throwIfAborted();
    const reused = batch.map((file) => vectors.store.getByContent(file.sha256));
    const inputs = await Promise.allSettled(
      batch.map(async (file, i) => reused[i] ?? model.prepare(await bytesOf(file))),
    );
    const embeddings: Embedding[] = [];
    for (const [i, input] of inputs.entries()) {
      const vector = reused[i] ?? (input.status === 'fulfilled' ? await model.embed(input.value) : undefined);
      const reason = input.status === 'rejected' ? (input.reason as Error).message : 'the model gave NaN or infinity';
      for (const asset of assetsOf.get(batch[i]!.sha256)!) {
        if (vector?.every(Number.isFinite)) embeddings.push({ ...embeddedOf(asset), vector });
        else skipped.push({ id: asset.id, reason });
      }
    }
    await vectors.put(embeddings);
    done += batch.length;
    onProgress?.({ stage: 'Embedding', done, total: files.size });
  }
  return { embedded: missing.length - skipped.length, skipped };
}

function isPicture(asset: Asset): boolean {
  return isComparable(asset) && hasFile(asset) && (asset.type === 'IMAGE' || asset.type === 'FRAME');
}

async function bytesOf(file: MediaFile): Promise<Buffer> {
  const read = (await import('../scan/inspect-file.js')).readUnchanged(file);
  if ('reason' in read) throw new Error(read.reason);
  return read.bytes;
}
