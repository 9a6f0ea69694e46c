import { basename } from 'node:path';
import type { Schemas } from '@qdrant/js-client-rest';
import { batchesOf } from '../../model/batches.js';
import type { Services } from '../store-location.js';
import type { Space, VectorEntry, VectorIndex, VectorMatch, VectorOf, VectorSearch } from '../vector-index.js';
import {
  collectionConfig,
  collectionName,
  fromQdrant,
  jsonBytes,
  pointId,
  requestsOf,
  toQdrant,
  VECTOR,
} from './points.js';
import { QdrantServer } from './qdrant-client.js';
import { searchCollection } from './qdrant-search.js';

const IDS_PER_REQUEST = 10_000;
const VECTORS_PER_ANSWER = 500;
const ALREADY_EXISTS = 409;

/** One collection for each space of the catalog that the folder names. */
export async function openQdrantIndex(dir: string, service: Services['qdrant']): Promise<VectorIndex> {
  const server = new QdrantServer(service);
  await server.checkVersion();
  return new QdrantIndex(server, basename(dir));
}

class QdrantIndex implements VectorIndex {
  constructor(
    private readonly server: QdrantServer,
    private readonly catalog: string,
  ) {}

  async put<In extends Space>(space: In, entries: readonly VectorEntry<In>[]): Promise<void> {
    const collection = collectionName(this.catalog, space);
    const latest = new Map(entries.map(({ key, vector }) => [key, vector]));
    for (const batch of requestsOf(latest, ([key, vector]) => jsonBytes(vector) + 6 * key.length)) {
      const points = batch.map(([key, vector]) => ({
        id: pointId(key),
        vector: { [VECTOR]: toQdrant(space, vector) },
        payload: { key },
      }));
      const upsert = (): Promise<string> =>
        this.server.write((client) => client.upsert(collection, { points, wait: true }));
      if ((await upsert()) === 'done') continue;
      await this.server.call((client) => client.createCollection(collection, collectionConfig(space)), ALREADY_EXISTS);
      if ((await upsert()) !== 'done')
        throw new Error(`The Qdrant collection ${collection} was dropped during a write.`);
    }
  }

  async remove(space: Space, keys: readonly string[]): Promise<void> {
    const collection = collectionName(this.catalog, space);
    for (const batch of batchesOf(keys, IDS_PER_REQUEST)) {
      await this.server.write((client) => client.delete(collection, { points: batch.map(pointId), wait: true }));
    }
  }

  /** When a deleted point leaves its disk is up to the server's optimiser. */
  erase(space: Space, keys: readonly string[]): Promise<void> {
    return this.remove(space, keys);
  }

  async has(space: Space, keys: readonly string[]): Promise<boolean[]> {
    return this.#retrieve(space, keys, false, () => true).then((found) => found.map(Boolean));
  }

  async count(space: Space): Promise<number> {
    const collection = collectionName(this.catalog, space);
    return (await this.server.call((client) => client.count(collection, { exact: true })))?.count ?? 0;
  }

  get<In extends Space>(space: In, keys: readonly string[]): Promise<(VectorOf<In> | undefined)[]> {
    return this.#retrieve(space, keys, true, (point) => fromQdrant(point) as VectorOf<In>);
  }

  async #retrieve<Value>(
    space: Space,
    keys: readonly string[],
    withVector: boolean,
    read: (point: Schemas['Record']) => Value,
  ): Promise<(Value | undefined)[]> {
    const collection = collectionName(this.catalog, space);
    const ids = keys.map(pointId);
    const found = new Map<unknown, Value>();
    for (const batch of batchesOf(new Set(ids), withVector ? VECTORS_PER_ANSWER : IDS_PER_REQUEST)) {
      const request = { ids: batch, with_payload: false, with_vector: withVector };
      for (const point of (await this.server.call((client) => client.retrieve(collection, request))) ?? []) {
        found.set(point.id, read(point));
      }
    }
    return ids.map((id) => found.get(id));
  }

  search<In extends Space>(
    space: In,
    queries: readonly VectorOf<In>[],
    search: VectorSearch,
  ): Promise<VectorMatch[][]> {
    const name = collectionName(this.catalog, space);
    return searchCollection(
      { server: this.server, name, space, get: (keys) => this.get(space, keys) },
      queries,
      search,
    );
  }

  async drop(space: Space): Promise<void> {
    await this.server.call((client) => client.deleteCollection(collectionName(this.catalog, space)));
  }

  /** The client holds nothing that keeps a process alive. */
  async close(): Promise<void> {}
}
