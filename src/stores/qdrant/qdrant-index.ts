import { basename } from 'node:path';
import type { Schemas } from '@qdrant/js-client-rest';
import { batchesOf } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import type { Services } from '../store-location.js';
import type { Space, VectorEntry, VectorIndex, VectorMatch, VectorOf, VectorSearch } from '../vector-index.js';
import {
  collectionConfig,
  collectionName,
  collectionPrefix,
  fromQdrant,
  jsonBytes,
  pointId,
  requestsOf,
  toQdrant,
  VECTOR,
} from './points.js';
import { COLLECTION_EXISTS, QdrantServer } from './qdrant-client.js';
import { type Collection, searchCollection } from './qdrant-search.js';

const IDS_PER_REQUEST = 10_000;
const VECTORS_PER_ANSWER = 500;

/** One collection for each space of the catalog that the folder names. */
export async function openQdrantIndex(dir: string, service: Services['qdrant']): Promise<VectorIndex> {
  const server = new QdrantServer(service);
  await server.checkVersion();
  return new QdrantIndex(server, basename(dir), service);
}

class QdrantIndex implements VectorIndex {
  /** The collections that were there when last used. */
  readonly #seen = new Set<string>();

  constructor(
    private readonly server: QdrantServer,
    private readonly catalog: string,
    private readonly service: Services['qdrant'],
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
      const upsert = (): Promise<true | undefined> =>
        this.server.write((client) => client.upsert(collection, { points, ...this.server.writing }));
      if (this.#expect(collection, await upsert())) continue;
      await this.server.call(
        (client) => client.createCollection(collection, collectionConfig(space, this.service)),
        COLLECTION_EXISTS,
      );
      this.#seen.add(collection);
      this.#expect(collection, await upsert());
    }
  }

  async remove(space: Space, keys: readonly string[]): Promise<void> {
    const collection = collectionName(this.catalog, space);
    for (const batch of batchesOf(keys, IDS_PER_REQUEST)) {
      await this.server.write((client) =>
        client.delete(collection, { points: batch.map(pointId), ...this.server.writing }),
      );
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
    return (
      this.#notice(collection, await this.server.call((client) => client.count(collection, { exact: true })))?.count ??
      0
    );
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
      const request = { ids: batch, with_payload: false, with_vector: withVector, ...this.server.reading };
      const points = await this.server.call((client) => client.retrieve(collection, request));
      // Asking only whether keys are there is how a caller finds out what was lost.
      for (const point of (withVector ? this.#expect(collection, points) : this.#notice(collection, points)) ?? []) {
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
    const query: Collection['query'] = async (searches) =>
      this.#expect(
        name,
        await this.server.call((client) => client.queryBatch(name, { searches, ...this.server.reading })),
      );
    return searchCollection({ space, query, get: (keys) => this.get(space, keys) }, queries, search);
  }

  async drop(space: Space): Promise<void> {
    await this.#drop(collectionName(this.catalog, space));
  }

  async clear(): Promise<void> {
    const { collections = [] } = (await this.server.call((client) => client.getCollections())) ?? {};
    for (const { name } of collections.filter(({ name }) => name.startsWith(collectionPrefix(this.catalog)))) {
      await this.#drop(name);
    }
  }

  async #drop(collection: string): Promise<void> {
    this.#seen.delete(collection);
    await this.server.call((client) => client.deleteCollection(collection));
  }

  /** Remembers whether the collection is there. No answer means that it is not. */
  #notice<Answer>(collection: string, answer: Answer | undefined): Answer | undefined {
    if (answer === undefined) this.#seen.delete(collection);
    else this.#seen.add(collection);
    return answer;
  }

  /** As `#notice`, but a collection that has vanished is a failure: read as empty, it would make a scan find nothing. */
  #expect<Answer>(collection: string, answer: Answer | undefined): Answer | undefined {
    const wasThere = this.#seen.has(collection);
    if (this.#notice(collection, answer) !== undefined || !wasThere) return answer;
    throw new UserError(
      'STORE_UNAVAILABLE',
      `Qdrant lost the collection ${collection} while it was in use.`,
      'Run the command again, which builds it anew. If this recurs, check that its storage outlives a restart.',
    );
  }

  /** The client holds nothing that keeps a process alive. */
  async close(): Promise<void> {}
}
