import type { Asset } from '../../model/asset.js';
import { batchesOf } from '../../model/batches.js';
import { type EmbeddingSpace, spaceId } from '../../model/embedding.js';
import { type Embedded, type Embedding, EmbeddingStore } from '../../stores/embedding-store.js';
import { openVectorIndex } from '../../stores/open-stores.js';
import type { DenseSpace, VectorIndex, VectorSearch } from '../../stores/vector-index.js';
import type { Catalog } from '../core/catalog.js';
import { findAssets } from '../core/nodes.js';
import type { View } from '../core/view.js';

const VECTORS_PER_PUT = 5_000;

export interface Neighbour {
  asset: Asset;
  score: number;
}

/** What one search found. */
export interface Neighbours {
  /** Best first. Assets that are gone, blank or have other bytes now are left out. */
  found: Neighbour[];
  /** The search stopped at its limit. */
  isCut: boolean;
}

export function embeddedOf({ id, sha256 = '' }: Asset): Embedded {
  return { id, sha256 };
}

/** With the bytes in it, so that the vector of an asset's earlier picture is never taken for its present one's. */
export function keyOf({ id, sha256 = '' }: Pick<Asset, 'id' | 'sha256'>): string {
  return `${sha256} ${id}`;
}

/** Blank pictures all look alike to a model, and must match nothing. */
export function isComparable(asset: Asset | undefined): asset is Asset {
  return asset !== undefined && !asset.absent && asset.scan?.outcome !== 'BLANK';
}

/** Those of the store's assets that can be compared, and still have the bytes that their vectors are of. */
export async function currentAssets(view: View, embedded: readonly Embedded[]): Promise<Asset[]> {
  const assets = await findAssets(
    view,
    embedded.map(({ id }) => id),
  );
  return assets.filter((asset, i): asset is Asset => isComparable(asset) && keyOf(asset) === keyOf(embedded[i]!));
}

/** The vectors of one space: kept in the store, and searched through the index. */
export class SpaceVectors {
  readonly #indexSpace: DenseSpace;

  constructor(
    readonly space: EmbeddingSpace,
    readonly store: EmbeddingStore,
    private readonly index: VectorIndex,
  ) {
    this.#indexSpace = { name: `embedding ${spaceId(space)}`, dimensions: space.dimensions };
  }

  /** They reach the index with the next `updateIndex`. */
  async put(embeddings: Iterable<Embedding>): Promise<void> {
    await this.index.remove(this.#indexSpace, this.store.put(embeddings).map(keyOf));
  }

  /** Erases the vectors of these versions of assets from the store and the index. */
  async erase(versions: readonly Asset[]): Promise<void> {
    this.store.erase(versions.map(({ id }) => id));
    await this.index.erase(this.#indexSpace, versions.map(keyOf));
  }

  /** Gives the index the new and changed vectors, and any that it has lost. */
  async updateIndex(): Promise<void> {
    await this.#index(this.store.list('unrelated'));
    if ((await this.index.count(this.#indexSpace)) >= this.store.count()) return;
    const all = this.store.list('all');
    const isHeld = await this.index.has(this.#indexSpace, all.map(keyOf));
    await this.#index(all.filter((_, i) => !isHeld[i]));
  }

  async #index(assets: readonly Embedded[]): Promise<void> {
    for (const batch of batchesOf(assets, VECTORS_PER_PUT)) {
      const entries = this.store.get(batch).flatMap((vector, i) => (vector ? { key: keyOf(batch[i]!), vector } : []));
      await this.index.put(this.#indexSpace, entries);
    }
  }

  /** From the index, which on the services also holds what other machines embedded. */
  get(assets: readonly Asset[]): Promise<(Float32Array | undefined)[]> {
    return this.index.get(this.#indexSpace, assets.map(keyOf));
  }

  async search(view: View, queries: readonly Float32Array[], search: VectorSearch): Promise<Neighbours[]> {
    const results = await this.index.search(this.#indexSpace, queries, search);
    const keys = new Set(results.flatMap((matches) => matches.map(({ key }) => key)));
    const assets = await findAssets(
      view,
      Array.from(keys, (key) => key.slice(key.indexOf(' ') + 1)),
    );
    const assetOf = new Map(assets.filter(isComparable).map((asset) => [keyOf(asset), asset]));
    return results.map((matches) => ({
      found: matches.flatMap(({ key, score }) =>
        assetOf.has(key) ? { asset: assetOf.get(key)!, score: rounded(score) } : [],
      ),
      isCut: matches.length === search.limit,
    }));
  }
}

/** Four decimals are all that a model's score means, and the rest differs from one processor to another. */
export function rounded(score: number): number {
  return Math.round(score * 1e4) / 1e4;
}

export async function withSpaceVectors<Result>(
  catalog: Catalog,
  space: EmbeddingSpace,
  work: (vectors: SpaceVectors) => Promise<Result>,
): Promise<Result> {
  const index = await catalog.resource(openVectorIndex);
  const store = new EmbeddingStore(catalog.dir, spaceId(space));
  try {
    return await work(new SpaceVectors(space, store, index));
  } finally {
    store.close();
  }
}
