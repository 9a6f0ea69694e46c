/** A set of words, each any 32-bit number, in any order. A repeated word counts once, with its first weight. */
export interface SparseVector {
  words: Uint32Array;
  /** By position in `words`; all 1 if left out. Whole numbers, so that every engine adds them up alike. */
  weights?: Uint8Array;
}

/** Vectors of one length, scored by cosine. They are kept at unit length, and a zero vector scores 0 with all. */
export interface DenseSpace {
  name: string;
  dimensions: number;
}

/** Sparse vectors, scored by the sum of the products of their shared words' weights. One shared word is a match. */
export interface SparseSpace {
  name: string;
  dimensions: 'sparse';
}

/** Vectors that can be compared. It comes to be on the first `put`, and until then reads as empty. */
export type Space = DenseSpace | SparseSpace;

export type VectorOf<In extends Space> = In extends SparseSpace ? SparseVector : Float32Array;

export interface VectorEntry<In extends Space = Space> {
  /** A content hash or an asset's ID. */
  key: string;
  vector: VectorOf<In>;
}

export interface VectorSearch {
  /** The most matches for one query. A query that is itself in the space finds itself, so ask for one more. */
  limit: number;
  /** The lowest score that counts, inclusive. */
  minScore?: number;
  /** Only these keys can match, however many others are nearer. Reuse one unchanged set from call to call. */
  among?: ReadonlySet<string>;
}

export interface VectorMatch {
  key: string;
  score: number;
}

/**
 * Finds the nearest vectors. It holds nothing that cannot be put again from the catalog's folder, and may lose it:
 * compare `count` or `has` with what should be there. Every call sees all that any process finished putting before.
 * Look-ups take any number of keys and answer in the order asked.
 */
export interface VectorIndex {
  /** Adds vectors or replaces them. Putting what is already there changes nothing. */
  put<In extends Space>(space: In, entries: readonly VectorEntry<In>[]): Promise<void>;
  remove(space: Space, keys: readonly string[]): Promise<void>;
  /** As `remove`, and leaves no trace of the vectors or their keys that is ours to clear. It may be slow. */
  erase(space: Space, keys: readonly string[]): Promise<void>;
  has(space: Space, keys: readonly string[]): Promise<boolean[]>;
  count(space: Space): Promise<number>;
  /** As kept: dense at unit length, sparse with ascending words and their weights. */
  get<In extends Space>(space: In, keys: readonly string[]): Promise<(VectorOf<In> | undefined)[]>;
  /**
   * For each query its matches, best first and then by key. Scores are exact, and the same on every engine. So are
   * the matches, except that in a space of many thousands an approximate search may miss one.
   */
  search<In extends Space>(space: In, queries: readonly VectorOf<In>[], search: VectorSearch): Promise<VectorMatch[][]>;
  /** Removes the space with all its vectors. */
  drop(space: Space): Promise<void>;
  /** Removes every space of the catalog. */
  clear(): Promise<void>;
  close(): Promise<void>;
}
