import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from '@jest/globals';
import { openEmbeddedIndex } from '../../src/stores/embedded-vectors/embedded-index.js';
import type { Space, VectorIndex } from '../../src/stores/vector-index.js';
import { seeded } from '../support/pictures.js';
import { scratchPath } from '../support/scratch.js';
import { vectorMaker } from '../support/vectors.js';

const WORDS = { name: 'words', dimensions: 'sparse' } as const;

async function using<Result>(dir: string, work: (index: VectorIndex) => Promise<Result>) {
  const index = openEmbeddedIndex(dir);
  try {
    return await work(index);
  } finally {
    await index.close();
  }
}

function entriesOf(space: Space, count: number) {
  const random = seeded(5);
  const aVector =
    space.dimensions === 'sparse'
      ? () => ({ words: new Uint32Array(20).map(() => random() * 50_000) })
      : vectorMaker(space.dimensions).any;
  return Array.from({ length: count }, (_, i) => ({ key: `k${i}`, vector: aVector() }));
}

const checkpointIn = (dir: string) =>
  join(dir, 'index', readdirSync(join(dir, 'index')).find((name) => name.includes('checkpoint'))!);

describe.each<Space>([WORDS, { name: 'short', dimensions: 16 }, { name: 'long', dimensions: 68 }])(
  'the embedded index of $name vectors',
  (space) => {
    const entries = entriesOf(space, 2_050);
    const queries = entries.slice(-20).map(({ vector }) => vector);
    const search = (index: VectorIndex) => index.search(space, queries, { limit: 3 });
    const fill = (dir: string, some = entries) =>
      using(dir, (index) => index.put(space, some).then(() => search(index)));

    it('takes a small delivery on top of its checkpoint, without writing that again', async () => {
      const dir = scratchPath();
      await fill(dir, entries.slice(0, -10));
      const written = statSync(checkpointIn(dir)).ino;

      const results = await fill(dir, entries.slice(-10));

      expect(results.map(([best]) => best.key)).toEqual(entries.slice(-20).map(({ key }) => key));
      expect(statSync(checkpointIn(dir)).ino).toBe(written);
    });

    it('gives the same results in any order of arrival, and after its checkpoint is cut short or changed', async () => {
      const dir = scratchPath();
      const expected = await fill(scratchPath(), entries.toReversed());
      expect(await fill(dir)).toEqual(expected);
      const sound = readFileSync(checkpointIn(dir));

      truncateSync(checkpointIn(dir), sound.length >> 1);
      expect(await using(dir, search)).toEqual(expected);
      writeFileSync(checkpointIn(dir), sound.fill(7, sound.length >> 1, sound.length - 1_000));
      expect(await using(dir, search)).toEqual(expected);
    });
  },
);

describe('the embedded index', () => {
  it('finds nearly every near copy among many, also in a crowd of look-alikes and of equal vectors', async () => {
    const [space, make] = [{ name: 'dense', dimensions: 64 }, vectorMaker(64)];
    const [centre, repeated] = [make.any(), make.any()];
    const entries = Array.from({ length: 6_000 }, (_, i) => ({
      key: `k${i}`,
      vector: [make.any(), make.near(centre, 0.2), repeated][i % 3],
    }));
    const targets = entries.filter((_, i) => i % 3 < 2).slice(0, 300);
    const queries = targets.map(({ vector }, i) => make.near(vector, i % 2 ? 0.06 : 0.3));

    const results = await using(scratchPath(), (index) =>
      index.put(space, entries).then(() => index.search(space, queries, { limit: 1 })),
    );

    expect(results.filter(([best], i) => best.key === targets[i].key).length).toBeGreaterThanOrEqual(298);
  });

  it('scores a copy exactly among thousands that share a template', async () => {
    const template = Array.from({ length: 100 }, (_, i) => i);
    const entries = Array.from({ length: 2_000 }, (_, i) => ({
      key: `k${i}`,
      vector: { words: Uint32Array.of(...template, 1_000 + i) },
    }));
    const queries = [entries[1_500].vector, { words: Uint32Array.from(template) }];

    const [copy, bare] = await using(scratchPath(), (index) =>
      index.put(WORDS, entries).then(() => index.search(WORDS, queries, { limit: 3 })),
    );

    expect(copy[0].key).toBe('k1500');
    expect([copy, bare].map((matches) => matches.map(({ score }) => score))).toEqual([
      [101, 100, 100],
      [100, 100, 100],
    ]);
  });

  it('forgets the space that removed vectors took', async () => {
    const [dir, entries] = [scratchPath(), entriesOf(WORDS, 4_000)];
    const search = (index: VectorIndex) => index.search(WORDS, [entries[0].vector], { limit: 1 });
    await using(dir, (index) => index.put(WORDS, entries).then(() => search(index)));
    const before = statSync(checkpointIn(dir)).size;

    await using(dir, (index) =>
      index.remove(
        WORDS,
        entries.slice(1_000).map(({ key }) => key),
      ),
    );

    expect(await using(dir, search)).toEqual([[{ key: 'k0', score: 20 }]]);
    expect(statSync(checkpointIn(dir)).size).toBeLessThan(before / 2);
  });

  it('loses nothing when several processes start and write at once', async () => {
    const dir = scratchPath();
    const script = `
      const { openEmbeddedIndex } = await import(${JSON.stringify(new URL('../../dist/stores/embedded-vectors/embedded-index.js', import.meta.url))});
      const [space, index] = [${JSON.stringify(WORDS)}, openEmbeddedIndex(process.argv[1])];
      for (let batch = 0; batch < 12; batch++) {
        await index.put(space, Array.from({ length: 100 }, (_, i) => ({ key: [process.pid, batch, i].join(), vector: { words: Uint32Array.of(1) } })));
        await index.search(space, [], { limit: 1 });
      }
      await index.close();`;
    await Promise.all(
      [1, 2, 3].map(() => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, dir])),
    );

    const [all] = await using(dir, (index) => index.search(WORDS, [{ words: Uint32Array.of(1) }], { limit: 5_000 }));
    expect(all).toHaveLength(3_600);
  });

  it('says what to do about a damaged log', async () => {
    const dir = scratchPath();
    await using(dir, (index) => index.put(WORDS, entriesOf(WORDS, 1)));
    writeFileSync(join(dir, 'index', 'vectors.db'), 'x'.repeat(5_000));

    expect(() => openEmbeddedIndex(dir)).toThrow(expect.objectContaining({ code: 'INDEX_DAMAGED' }));
  });
});
