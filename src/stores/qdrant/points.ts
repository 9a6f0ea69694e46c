import type { Schemas } from '@qdrant/js-client-rest';
import { sha256, shortDigest } from '../../model/digest.js';
import type { Services } from '../store-location.js';
import type { Space, SparseVector, VectorOf } from '../vector-index.js';
import { distinctWords, unitVector } from '../vector-math.js';

/** The name of a point's one vector. */
export const VECTOR = 'vector';

/** Servers refuse a body over 32 MiB by default, and the proxies in front of them often less. */
const MOST_REQUEST_BYTES = 8 * 2 ** 20;
const BYTES_PER_FLOAT = 24;
const BYTES_PER_WORD = 15;
export const BYTES_PER_ID = 40;

export type QdrantVector = number[] | { indices: number[]; values: number[] };

/** Readable in Qdrant's dashboard, and kept apart by the digest where two names differ only in what was left out. */
function namePart(name: string, identity = name): string {
  return `${name.replace(/[^A-Za-z0-9]+/g, '-').slice(0, 60)}_${shortDigest(identity)}`;
}

/** How the names of one catalog's collections start. */
export function collectionPrefix(catalog: string): string {
  return `unseen_${namePart(catalog)}_`;
}

export function collectionName(catalog: string, { name, dimensions }: Space): string {
  return collectionPrefix(catalog) + namePart(name, `${dimensions} ${name}`);
}

/** Dot rather than Cosine, under which the server would scale the vectors again and they would read back changed. */
export function collectionConfig(
  { dimensions }: Space,
  { shards, replicas }: Services['qdrant'],
): Schemas['CreateCollection'] {
  return {
    ...(dimensions === 'sparse'
      ? { sparse_vectors: { [VECTOR]: {} } }
      : { vectors: { [VECTOR]: { size: dimensions, distance: 'Dot' } } }),
    shard_number: shards,
    replication_factor: replicas,
    write_consistency_factor: replicas && Math.floor(replicas / 2) + 1,
  };
}

/** A point's ID must be a number or a UUID, so the key itself is kept in the payload. */
export function pointId(key: string): string {
  return sha256(key).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

export function toQdrant(space: Space, vector: VectorOf<Space>): QdrantVector {
  if (space.dimensions !== 'sparse') return Array.from(unitVector(space, vector as Float32Array));
  const { words, weights } = distinctWords(vector as SparseVector);
  return { indices: Array.from(words), values: Array.from(weights) };
}

export function fromQdrant(point: Pick<Schemas['Record'], 'vector'>): VectorOf<Space> {
  const vector = (point.vector as Record<string, QdrantVector>)[VECTOR] ?? { indices: [], values: [] };
  if (Array.isArray(vector)) return Float32Array.from(vector);
  return distinctWords({ words: Uint32Array.from(vector.indices), weights: Uint8Array.from(vector.values) });
}

export function jsonBytes(vector: VectorOf<Space>): number {
  return 'words' in vector ? vector.words.length * BYTES_PER_WORD : vector.length * BYTES_PER_FLOAT;
}

/** The items in runs that each fit one request, or one answer. */
export function* requestsOf<Item>(items: Iterable<Item>, bytesOf: (item: Item) => number): Generator<Item[]> {
  const overheadBytes = 200;
  let batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    const itemBytes = bytesOf(item) + overheadBytes;
    if (batch.length > 0 && bytes + itemBytes > MOST_REQUEST_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(item);
    bytes += itemBytes;
  }
  if (batch.length > 0) yield batch;
}
