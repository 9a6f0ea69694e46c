import { UserError } from '../../model/errors.js';
import type { DenseSpace, Space, SparseVector } from '../vector-index.js';
import { distinctWords, unitVector } from '../vector-math.js';
import { ForestSearcher } from './forest-searcher.js';
import type { Searcher } from './searcher.js';
import { SparseSearcher } from './sparse-searcher.js';

/** Up to here trees find near vectors sooner than a graph does, and far sooner add them. */
const MOST_DIMENSIONS_FOR_TREES = 64;

/** How the vectors of a space are stored and searched. */
export interface VectorKind<Vector> {
  encode(vector: Vector): Buffer;
  decode(data: Buffer): Vector;
  asQuery(vector: Vector): Vector;
  loadSearcher(): Promise<() => Searcher<Vector>>;
}

export function kindOf(space: Space): VectorKind<unknown> {
  return space.dimensions === 'sparse' ? SPARSE : denseKind(space);
}

/** Stored as the words and then their weights. */
const SPARSE: VectorKind<SparseVector> = {
  encode(vector) {
    const { words, weights } = distinctWords(vector);
    return Buffer.concat([new Uint8Array(words.buffer, words.byteOffset, words.byteLength), weights]);
  },
  decode(data) {
    const count = data.length / (Uint32Array.BYTES_PER_ELEMENT + 1);
    const { buffer } = new Uint8Array(data);
    return { words: new Uint32Array(buffer, 0, count), weights: new Uint8Array(buffer, data.length - count) };
  },
  asQuery: (vector) => vector,
  loadSearcher: async () => () => new SparseSearcher(),
};

function denseKind(space: DenseSpace): VectorKind<Float32Array> {
  return {
    encode: (vector) => Buffer.from(unitVector(space, vector).buffer),
    decode: (data) => new Float32Array(new Uint8Array(data).buffer),
    asQuery: (vector) => unitVector(space, vector),
    async loadSearcher() {
      if (space.dimensions <= MOST_DIMENSIONS_FOR_TREES) return () => new ForestSearcher(space.dimensions);
      const { GraphSearcher } = await import('./graph-searcher.js').catch((cause: Error) => {
        throw new UserError(
          'MISSING_RUNTIME',
          `Searching embeddings needs the optional package usearch, which did not load: ${cause.message}`,
          'Install it beside Unseen with `npm install usearch`. On Windows that needs a C++ compiler.',
          { cause },
        );
      });
      return () => new GraphSearcher(space.dimensions);
    },
  };
}
