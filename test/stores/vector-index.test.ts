import { afterEach, describe, expect, it } from '@jest/globals';
import { openVectorIndex, servicesFromEnvironment } from '../../src/stores/open-stores.js';
import type { SparseVector, VectorIndex, VectorMatch, VectorSearch } from '../../src/stores/vector-index.js';
import { dot, unitVector } from '../../src/stores/vector-math.js';
import { seeded } from '../support/pictures.js';
import { scratchPath } from '../support/scratch.js';
import { vectorMaker } from '../support/vectors.js';

const PLANE = { name: 'plane', dimensions: 2 };
const WORDS = { name: 'words', dimensions: 'sparse' } as const;

const opened: VectorIndex[] = [];
afterEach(() => Promise.all(opened.splice(0).map((index) => index.close())));

async function anIndex(dir = scratchPath()) {
  const index = await openVectorIndex({ dir, services: servicesFromEnvironment(process.env) });
  opened.push(index);
  return index;
}

const at = (x: number, y: number) => Float32Array.of(x, y);
const words = (...list: number[]) => ({ words: Uint32Array.from(list) });
const keysOf = (results: VectorMatch[][]) => results.map((matches) => matches.map(({ key }) => key));

function slowSearch(scored: VectorMatch[], { limit, minScore = -Infinity, among }: VectorSearch) {
  return scored
    .filter(({ key, score }) => score >= minScore && (!among || among.has(key)))
    .sort((a, b) => b.score - a.score || (a.key < b.key ? -1 : 1))
    .slice(0, limit);
}

describe(`VectorIndex on ${process.env.UNSEEN_QDRANT_URL ? 'Qdrant' : 'the embedded index'}`, () => {
  it('reads a space that was never written as empty', async () => {
    const index = await anIndex();
    await index.remove(PLANE, ['a']);
    await index.drop(WORDS);
    await index.put(PLANE, []);

    expect(await index.count(PLANE)).toBe(0);
    expect(await index.has(WORDS, ['a'])).toEqual([false]);
    expect(await index.get(PLANE, ['a'])).toEqual([undefined]);
    expect(await index.search(PLANE, [at(1, 0)], { limit: 3 })).toEqual([[]]);
  });

  it('gives back dense vectors at unit length, under keys that stay text', async () => {
    const index = await anIndex();
    const keys = ['007', '7', '__proto__', 'é "x"/☃', ''];
    await index.put(
      PLANE,
      keys.map((key, i) => ({ key, vector: at(3 * (i + 1), 4 * (i + 1)) })),
    );

    expect(await index.get(PLANE, [...keys, '07', '7'])).toEqual([
      ...keys.map(() => at(0.6, 0.8)),
      undefined,
      at(0.6, 0.8),
    ]);
    expect(keysOf(await index.search(PLANE, [at(1, 1)], { limit: 9 }))).toEqual([keys.toSorted()]);
  });

  it('counts a repeated word once, with its first weight', async () => {
    const index = await anIndex();
    const vector = { words: Uint32Array.of(9, 2 ** 32 - 1, 0, 9, 5), weights: Uint8Array.of(2, 3, 4, 7, 0) };
    await index.put(WORDS, [
      { key: 'a', vector },
      { key: 'none', vector: words() },
    ]);

    expect(await index.get(WORDS, ['a', 'none'])).toEqual([
      { words: Uint32Array.of(0, 9, 2 ** 32 - 1), weights: Uint8Array.of(4, 2, 3) },
      { words: Uint32Array.of(), weights: Uint8Array.of() },
    ]);
    expect(await index.has(WORDS, ['none'])).toEqual([true]);
    expect(await index.search(WORDS, [vector, words(9, 9, 1), words(5), words()], { limit: 5 })).toEqual([
      [{ key: 'a', score: 29 }],
      [{ key: 'a', score: 2 }],
      [],
      [],
    ]);
  });

  it('replaces and removes vectors, also after a search', async () => {
    const index = await anIndex();
    await index.put(
      PLANE,
      ['a', 'b', 'c'].map((key) => ({ key, vector: at(1, 0) })),
    );
    await index.search(PLANE, [at(1, 0)], { limit: 5 });
    await index.put(PLANE, [
      { key: 'a', vector: at(-1, 0) },
      { key: 'a', vector: at(0, 1) },
    ]);
    await index.remove(PLANE, ['b', 'unknown']);

    expect(await index.count(PLANE)).toBe(2);
    expect(await index.has(PLANE, ['a', 'b', 'c'])).toEqual([true, false, true]);
    expect(await index.search(PLANE, [at(1, 0)], { limit: 5 })).toEqual([
      [
        { key: 'c', score: 1 },
        { key: 'a', score: 0 },
      ],
    ]);
  });

  it('includes a score equal to the threshold, and scores a zero vector 0', async () => {
    const index = await anIndex();
    await index.put(PLANE, [
      { key: 'same', vector: at(2, 0) },
      { key: 'zero', vector: at(0, 0) },
      { key: 'opposite', vector: at(-1, 0) },
    ]);

    expect(keysOf(await index.search(PLANE, [at(1, 0)], { limit: 5, minScore: 1 }))).toEqual([['same']]);
    expect(keysOf(await index.search(PLANE, [at(1, 0)], { limit: 5, minScore: 0 }))).toEqual([['same', 'zero']]);
  });

  it('breaks a long tie by key', async () => {
    const index = await anIndex();
    const keys = Array.from({ length: 300 }, (_, i) => `k${1299 - i}`);
    await index.put(
      PLANE,
      keys.map((key) => ({ key, vector: at(1, 2) })),
    );
    await index.put(
      WORDS,
      keys.map((key) => ({ key, vector: words(1) })),
    );

    expect(keysOf(await index.search(PLANE, [at(1, 1)], { limit: 2 }))).toEqual([['k1000', 'k1001']]);
    expect(keysOf(await index.search(WORDS, [words(1)], { limit: 2 }))).toEqual([['k1000', 'k1001']]);
  });

  it.each([64, 384])('agrees with scoring every vector of %i dimensions', async (dimensions) => {
    const [index, space, make] = [await anIndex(), { name: 'dense', dimensions }, vectorMaker(dimensions)];
    const entries = Array.from({ length: 400 }, (_, i) => ({ key: `k${i}`, vector: make.any() }));
    const queries = entries.slice(0, 10).map(({ vector }) => make.near(vector, 0.5));
    await index.put(space, entries);

    const among = new Set(entries.filter((_, i) => i % 9 === 0).map(({ key }) => key));
    for (const search of [
      { limit: 7 },
      { limit: 300, minScore: 0.1 },
      { limit: 5, among },
      { limit: 5, among: new Set<string>() },
    ]) {
      const expected = queries.map((query) => {
        const scoreOf = (vector: Float32Array) => dot(unitVector(space, query), unitVector(space, vector));
        return slowSearch(
          entries.map(({ key, vector }) => ({ key, score: scoreOf(vector) })),
          search,
        );
      });
      expect(await index.search(space, queries, search)).toEqual(expected);
    }
  });

  it('agrees with scoring every sparse vector, put in several batches', async () => {
    const [index, random] = [await anIndex(), seeded(3)];
    const aVector = (length: number) => {
      const distinct = Uint32Array.from(new Set(Array.from({ length }, () => Math.floor(random() ** 2 * 5000))));
      return { words: distinct, weights: Uint8Array.from(distinct, () => 1 + random() * 3) };
    };
    const scoreOf = (a: Required<SparseVector>, b: Required<SparseVector>) =>
      a.words.reduce((sum, word, i) => sum + a.weights[i] * (b.weights[b.words.indexOf(word)] ?? 0), 0);
    const entries: { key: string; vector: Required<SparseVector> }[] = [];
    const queries = [aVector(5), aVector(60), aVector(200)];

    for (const size of [200, 20, 1, 3, 90]) {
      const batch = Array.from({ length: size }, (_, i) => ({ key: `k${entries.length + i}`, vector: aVector(30) }));
      entries.push(...batch);
      await index.put(WORDS, batch);
      const among = new Set(entries.filter(() => random() < 0.2).map(({ key }) => key));
      for (const search of [
        { limit: 6, minScore: 1 },
        { limit: 4, minScore: 3, among },
      ]) {
        const scored = (query: Required<SparseVector>) =>
          entries.map(({ key, vector }) => ({ key, score: scoreOf(vector, query) }));
        expect(await index.search(WORDS, queries, search)).toEqual(
          queries.map((query) => slowSearch(scored(query), search)),
        );
      }
    }
  });

  it.each([64, 96])('finds a match in a subset behind a crowd outside it, in %i dimensions', async (dimensions) => {
    const [index, space, make] = [await anIndex(), { name: 'dense', dimensions }, vectorMaker(dimensions)];
    const query = make.any();
    const crowd = Array.from({ length: 600 }, (_, i) => ({ key: `test${i}`, vector: make.near(query, 0.05) }));
    const train = Array.from({ length: 1500 }, (_, i) => ({
      key: `train${i}`,
      vector: i ? make.any() : make.near(query, 0.3),
    }));
    await index.put(space, [...crowd, ...train]);

    const among = new Set(train.map(({ key }) => key));
    expect(keysOf(await index.search(space, [query], { limit: 3, minScore: 0.8, among }))).toEqual([['train0']]);
  });

  it('takes more in one call than fits one request', async () => {
    const [index, space, make] = [await anIndex(), { name: 'long', dimensions: 2048 }, vectorMaker(2048)];
    const entries = Array.from({ length: 850 }, (_, i) => ({ key: `k${i}`, vector: make.any() }));
    await index.put(space, entries);

    expect(await index.count(space)).toBe(850);
  });

  it('keeps spaces and catalogs apart, and drops one space only', async () => {
    const [index, other] = [await anIndex(), await anIndex()];
    const [slashed, dashed] = [
      { ...PLANE, name: 'org/model' },
      { ...PLANE, name: 'org-model' },
    ];
    await index.put(slashed, [{ key: 'a', vector: at(1, 0) }]);
    await index.put(dashed, [{ key: 'b', vector: at(1, 0) }]);
    await index.search(slashed, [at(1, 0)], { limit: 5 });
    await index.drop(slashed);
    await index.put(slashed, [{ key: 'c', vector: at(1, 0) }]);

    expect(keysOf(await index.search(slashed, [at(1, 0)], { limit: 5 }))).toEqual([['c']]);
    expect(keysOf(await index.search(dashed, [at(1, 0)], { limit: 5 }))).toEqual([['b']]);
    expect(await other.count(dashed)).toBe(0);
  });

  it('sees what another holder of the catalog writes', async () => {
    const dir = scratchPath();
    const [first, second] = [await anIndex(dir), await anIndex(dir)];
    await Promise.all([
      first.put(WORDS, [{ key: 'a', vector: words(1) }]),
      second.put(WORDS, [{ key: 'b', vector: words(1) }]),
    ]);
    expect(keysOf(await first.search(WORDS, [words(1)], { limit: 5 }))).toEqual([['a', 'b']]);

    await second.remove(WORDS, ['a']);
    await second.put(WORDS, [{ key: 'c', vector: words(1) }]);
    expect(keysOf(await first.search(WORDS, [words(1)], { limit: 5 }))).toEqual([['b', 'c']]);
  });

  it('refuses a vector of the wrong length or with NaN', async () => {
    const index = await anIndex();

    await expect(index.put(PLANE, [{ key: 'a', vector: Float32Array.of(1) }])).rejects.toThrow('2 numbers, not 1');
    await expect(index.put(PLANE, [{ key: 'a', vector: at(1, Number.NaN) }])).rejects.toThrow('NaN');
  });
});
