import type { Sketch } from '../../matching/fingerprint.js';
import { OUTLINE_DIMENSIONS, uprightOutlines } from '../../matching/outline.js';
import { FULL_WEIGHT, indexWords, queryWords, weighByRarity } from '../../matching/words.js';
import type { DenseSpace, SparseSpace, VectorIndex, VectorMatch } from '../../stores/vector-index.js';
import { EARLIER_RECIPES, RECIPE } from './recipe.js';

/** Put in each space once it holds all that was scanned so far. Its vectors match nothing. */
const COMPLETE = 'complete';
const NO_WORD = 0x7fffffff;

/** Fewer shared words are chance, and so is a lower cosine between outlines. */
export const LEAST_SHARED_WORDS = 2;
export const LEAST_OUTLINE_COSINE = 0.85;

/** How far an edit can tip the choice of which way up an outline is indexed. */
export const UPRIGHT_SLACK = 0.04;

/** What resembles a fingerprint, by each route the likeliest first. */
export interface Resemblances {
  /** Scored by the words that they share, a common one counting for less than 1. */
  byWords: VectorMatch[];
  byOutline: VectorMatch[];
}

/** The two spaces of the vector index that hold fingerprints: those of pictures, or those of videos' key frames. */
export class FingerprintSpaces {
  readonly #words: SparseSpace;
  readonly #outlines: DenseSpace;
  readonly #weigh: typeof weighByRarity;

  constructor(
    private readonly index: VectorIndex,
    private readonly prefix: '' | 'frame-' = '',
  ) {
    [this.#words, this.#outlines] = this.#spacesOf(RECIPE);
    // A video's frames are put together, and what they all show is no less telling for that.
    this.#weigh = prefix ? (all) => all.map(({ length }) => new Uint8Array(length).fill(FULL_WEIGHT)) : weighByRarity;
  }

  /** Keeps only the vectors of each entry, so they can be read one by one. */
  async put(entries: Iterable<{ key: string; fingerprint: Sketch }>): Promise<void> {
    const vectors = Array.from(entries, ({ key, fingerprint }) => ({
      key,
      words: indexWords(fingerprint.keypoints),
      outline: uprightOutlines(fingerprint.outline, 0)[0]!,
    }));
    const weights = this.#weigh(vectors.map(({ words }) => words));
    await Promise.all([
      this.index.put(
        this.#words,
        vectors.map(({ key, words }, i) => ({ key, vector: { words, weights: weights[i] } })),
      ),
      this.index.put(
        this.#outlines,
        vectors.map(({ key, outline }) => ({ key, vector: outline })),
      ),
    ]);
  }

  /** Up to `limit` matches by words for each fingerprint, and as many for each likely way up of its outline. */
  async search(fingerprints: readonly (Sketch | undefined)[], limit: number): Promise<Resemblances[]> {
    const words = fingerprints.map((each) => ({ words: each ? queryWords(each.keypoints) : new Uint32Array() }));
    const outlines = fingerprints.map((each) => (each ? uprightOutlines(each.outline, UPRIGHT_SLACK) : []));
    // In turn, since the two embedded spaces would push each other out of the processor's cache.
    const byWords = await this.index.search(this.#words, words, { limit, minScore: LEAST_SHARED_WORDS * FULL_WEIGHT });
    const byOutline = await this.index.search(this.#outlines, outlines.flat(), {
      limit,
      minScore: LEAST_OUTLINE_COSINE,
    });
    let next = 0;
    return outlines.map((turns, i) => ({
      byWords: byWords[i]!.map(({ key, score }) => ({ key, score: score / FULL_WEIGHT })),
      byOutline: bestOfEach(turns.flatMap(() => byOutline[next++]!)),
    }));
  }

  /** Runs `fill` unless both spaces are known to hold all that was scanned before, and then records that they do. */
  async completeWith(fill: () => Promise<void>): Promise<void> {
    if ((await this.has([COMPLETE]))[0]) return;
    await this.dropEarlier();
    await fill();
    await this.index.put(this.#words, [{ key: COMPLETE, vector: { words: Uint32Array.of(NO_WORD) } }]);
    await this.index.put(this.#outlines, [{ key: COMPLETE, vector: new Float32Array(OUTLINE_DIMENSIONS) }]);
  }

  /** How many fingerprints complete spaces hold. */
  async size(): Promise<number> {
    return (await this.index.count(this.#words)) - 1;
  }

  async has(keys: readonly string[]): Promise<boolean[]> {
    const [words, outlines] = await Promise.all(
      [this.#words, this.#outlines].map((space) => this.index.has(space, keys)),
    );
    return words!.map((has, i) => has && outlines![i]!);
  }

  /** Takes these keys out, for good. */
  async erase(keys: readonly string[]): Promise<void> {
    for (const space of [this.#words, this.#outlines]) await this.index.erase(space, keys);
  }

  /** Removes the spaces of earlier releases, which nothing searches. */
  async dropEarlier(): Promise<void> {
    for (const space of EARLIER_RECIPES.flatMap((recipe) => this.#spacesOf(recipe))) await this.index.drop(space);
  }

  #spacesOf(recipe: string): [SparseSpace, DenseSpace] {
    return [
      { name: `${this.prefix}keypoints-${recipe}`, dimensions: 'sparse' },
      { name: `${this.prefix}outlines-${recipe}`, dimensions: OUTLINE_DIMENSIONS },
    ];
  }
}

/** A symmetric outline finds the same picture under several turns. */
function bestOfEach(matches: VectorMatch[]): VectorMatch[] {
  const seen = new Set<string>();
  return matches.sort((a, b) => b.score - a.score).filter(({ key }) => !seen.has(key) && seen.add(key));
}
