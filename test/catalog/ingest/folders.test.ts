import { renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { findAssets } from '../../../src/catalog/core/nodes.js';
import { viewOf } from '../../../src/catalog/core/view.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFile, aFolder, scratchPath, writeFiles } from '../../support/scratch.js';
import { groupWords, putEdge } from '../grouping/lineage-tables.js';

/** Ingest reads no pixels, so a signature and a word make a picture. */
const jpeg = (word) => Buffer.from(`\xff\xd8${word}`, 'latin1');
const aDataset = () =>
  aFolder({ 'train/cat/a.jpg': jpeg('a'), 'train/dog/b.jpg': jpeg('b'), 'test/cat/c.jpg': jpeg('c') });
const [A, B, C] = ['data/train/cat/a.jpg', 'data/train/dog/b.jpg', 'data/test/cat/c.jpg'];

describe('ingesting a folder', () => {
  it('takes its partitions and labels, and changes nothing the second time', async () => {
    const [catalog, dir] = [await aCatalog(), aDataset()];
    expect(await ingest(catalog, dir)).toMatchObject({
      collection: 'data',
      added: 3,
      partitions: { train: 2, test: 1 },
    });
    expect(await findAssets(await viewOf(catalog), [B])).toMatchObject([{ labels: ['dog'], bytes: 3 }]);
    expect(await ingest(catalog, dir)).toMatchObject({ added: 0, changed: 0, revision: 1 });
  });

  it('notices a changed file even when its size and time are put back, and drops its edges', async () => {
    const [catalog, dir] = [await aCatalog(), aDataset()];
    const path = join(dir, 'train/cat/a.jpg');
    utimesSync(path, 1_000, 1_000);
    // Only files that have settled are remembered, and it is the memory that is on trial.
    await sleep(2_100);
    await ingest(catalog, dir);
    await putEdge(catalog, A, C, { status: 'CONFIRMED' });
    writeFiles(dir, { 'train/cat/a.jpg': jpeg('z') });
    utimesSync(path, 1_000, 1_000);
    expect(statSync(path).size).toBe(3);
    expect(await ingest(catalog, dir)).toMatchObject({ changed: 1 });
    expect(await groupWords(catalog)).toEqual([C, A, B]);
  });

  it('notices a removed file, which still joins others, and takes it back when it returns', async () => {
    const [catalog, dir] = [await aCatalog(), aDataset()];
    await ingest(catalog, dir);
    await putEdge(catalog, A, B, { status: 'CONFIRMED' });
    await putEdge(catalog, A, C, { status: 'CONFIRMED' });
    rmSync(join(dir, 'train/cat/a.jpg'));
    expect(await ingest(catalog, dir)).toMatchObject({ missing: 1, partitions: { train: 1, test: 1 } });
    expect(await groupWords(catalog)).toEqual([`${C} ${B}`]);
    writeFiles(dir, { 'train/cat/a.jpg': jpeg('a') });
    expect(await ingest(catalog, dir)).toMatchObject({ added: 1 });
    expect(await groupWords(catalog)).toEqual([`${C} ${A} ${B}`]);
  });

  it('lists a bad picture and goes on', async () => {
    const dir = writeFiles(aDataset(), { 'test/cat/empty.jpg': '', 'test/cat/page.jpg': '<html>' });
    const { assets, skipped } = await ingest(await aCatalog(), dir);
    expect(assets).toBe(5);
    expect(skipped.map(({ path }) => path)).toEqual(['test/cat/empty.jpg', 'test/cat/page.jpg']);
  });

  it('refuses another root under the same name, unless it is said to have moved', async () => {
    const [catalog, dir] = [await aCatalog(), aDataset()];
    await ingest(catalog, dir);
    await expect(ingest(catalog, aDataset())).rejects.toMatchObject({ code: 'COLLECTION_EXISTS' });
    const moved = scratchPath();
    renameSync(dir, moved);
    expect(await ingest(catalog, moved, { collection: 'data' })).toMatchObject({ added: 0, changed: 0, missing: 0 });
  });

  it('refuses an empty folder rather than lose every asset', async () => {
    const [catalog, dir] = [await aCatalog(), aDataset()];
    await ingest(catalog, dir);
    for (const partition of ['train', 'test']) rmSync(join(dir, partition), { recursive: true });
    await expect(ingest(catalog, dir)).rejects.toMatchObject({ code: 'NOTHING_FOUND' });
  });

  it('joins partition folders that are given one name', async () => {
    const [catalog, dir] = [await aCatalog(), aDataset()];
    const result = await ingest(catalog, [join(dir, 'train'), join(dir, 'test')], { collection: 'data' });
    expect(result.partitions).toEqual({ train: 2, test: 1 });
    expect(await groupWords(catalog)).toEqual([C, A, B]);
  });
});

describe('a table of a folder', () => {
  const patients = 'path,patient\na.jpg,p1\nb.jpg,p2\nc.jpg,p1\n';

  it('is remembered until the options are reset', async () => {
    const [catalog, dir, table] = [await aCatalog(), aDataset(), aFile('patients.csv', patients)];
    await ingest(catalog, dir, { table });
    await ingest(catalog, dir);
    expect(await groupWords(catalog)).toEqual([`${C} ${A}`, B]);
    rmSync(table);
    await expect(ingest(catalog, dir)).rejects.toMatchObject({ remedy: expect.stringContaining('--reset') });
    await ingest(catalog, dir, { reset: true });
    expect(await groupWords(catalog)).toEqual([C, A, B]);
  });

  it("may be sent to the folder's collection afterwards", async () => {
    const catalog = await aCatalog();
    await ingest(catalog, aDataset());
    const result = await ingest(catalog, aFile('patients.csv', patients), { collection: 'data' });
    expect(result).toMatchObject({ missing: 0, added: 0, linksAdded: 3 });
  });
});
