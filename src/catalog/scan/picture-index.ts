import type { Fingerprint } from '../../matching/fingerprint.js';
import { OUTLINE_DIMENSIONS, uprightOutlines } from '../../matching/outline.js';
import { indexWords, queryWords } from '../../matching/words.js';
import { batchesOf } from '../../model/batches.js';
import { openVectorIndex } from '../../stores/open-stores.js';
import type { DenseSpace, SparseSpace, VectorIndex, VectorMatch } from '../../stores/vector-index.js';
import { assetPages } from '../core/paging.js';
import { identicalSetsOf } from './identical.js';
import { type Pictures, pictureOf } from './pictures.js';
import { RECIPE } from './recipe.js';

const WORDS: SparseSpace = { name: `keypoints-${RECIPE}`, dimensions: 'sparse' };
const OUTLINES: DenseSpace = { name: `outlines-${RECIPE}`, dimensions: OUTLINE_DIMENSIONS };

/** Put in each space once it holds every picture scanned so far. Its vectors match nothing. */
const COMPLETE = 'complete';
const NO_WORD = 0x7fffffff;

const PICTURES_PER_PUT = 2_000;

/** Fewer shared words are chance, and so is a lower cosine between outlines. */
export const LEAST_SHARED_WORDS = 2;
export const LEAST_OUTLINE_COSINE = 0.85;

/** How far an edit can tip the choice of which way up an outline is indexed. */
export const UPRIGHT_SLACK = 0.04;

/** The pictures that may match one, by each route the likeliest first. They do not include itself. */
export interface Leads {
  byWords: VectorMatch[];
  byOutline: VectorMatch[];
  isMosaic: boolean;
}

/** Takes these files out of the index, for good. */
export async function erasePictures(index: VectorIndex, sha256s: readonly string[]): Promise<void> {
  for (const space of [WORDS, OUTLINES]) await index.erase(space, sha256s);
}

/** Proposes pictures to compare. It holds nothing that the fingerprints do not. */
export class PictureIndex {
  private constructor(
    private readonly index: VectorIndex,
    private readonly pictures: Pictures,
  ) {}

  /** Opens the index with every picture in it, the fresh ones too. One that was lost is built again. */
  static async open(pictures: Pictures): Promise<PictureIndex> {
    const index = new PictureIndex(await pictures.view.catalog.resource(openVectorIndex), pictures);
    await index.#complete();
    await index.#put(pictures.fresh);
    return index;
  }

  /** Up to `limit` leads by each route for each of these pictures. */
  async search(keys: readonly string[], limit: number): Promise<Leads[]> {
    const fingerprints = keys.map((key) => this.#fingerprint(key));
    const words = fingerprints.map((each) => ({ words: each ? queryWords(each.keypoints) : new Uint32Array() }));
    const outlines = fingerprints.map((each) => (each ? uprightOutlines(each.outline, UPRIGHT_SLACK) : []));
    const [byWords, byOutline] = await Promise.all([
      this.index.search(WORDS, words, { limit: limit + 1, minScore: LEAST_SHARED_WORDS }),
      this.index.search(OUTLINES, outlines.flat(), { limit: limit + 1, minScore: LEAST_OUTLINE_COSINE }),
    ]);
    let next = 0;
    return keys.map((key, i) => {
      const others = (matches: VectorMatch[]): VectorMatch[] => matches.filter((match) => match.key !== key);
      const turns = outlines[i]!.flatMap(() => byOutline[next++]!).sort((a, b) => b.score - a.score);
      return { byWords: others(byWords[i]!), byOutline: others(turns), isMosaic: !!fingerprints[i]?.seams };
    });
  }

  async #complete(): Promise<void> {
    const { index, pictures } = this;
    const marks = await Promise.all([WORDS, OUTLINES].map((space) => index.has(space, [COMPLETE])));
    if (marks.flat().every(Boolean)) return;
    for await (const page of assetPages(pictures.view)) {
      const checked = page.filter(({ scan }) => scan?.recipe === RECIPE && scan.outcome === 'CHECKED');
      const known = (await identicalSetsOf(pictures.view, checked)).flatMap((set) => pictureOf(set) ?? []);
      await pictures.restoreFingerprints(known);
      await this.#put(known.map(({ key }) => key));
    }
    await index.put(WORDS, [{ key: COMPLETE, vector: { words: Uint32Array.of(NO_WORD) } }]);
    await index.put(OUTLINES, [{ key: COMPLETE, vector: new Float32Array(OUTLINE_DIMENSIONS) }]);
  }

  async #put(keys: Iterable<string>): Promise<void> {
    for (const batch of batchesOf(keys, PICTURES_PER_PUT)) {
      const entries = batch.flatMap((key) => {
        const fingerprint = this.#fingerprint(key);
        if (!fingerprint) return [];
        return { key, words: indexWords(fingerprint.keypoints), outline: uprightOutlines(fingerprint.outline, 0)[0]! };
      });
      await Promise.all([
        this.index.put(
          WORDS,
          entries.map(({ key, words }) => ({ key, vector: { words } })),
        ),
        this.index.put(
          OUTLINES,
          entries.map(({ key, outline }) => ({ key, vector: outline })),
        ),
      ]);
    }
  }

  #fingerprint(key: string): Fingerprint | undefined {
    return this.pictures.cache.read(key)?.fingerprint;
  }
}
