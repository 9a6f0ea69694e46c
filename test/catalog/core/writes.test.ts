import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { openCatalog } from '../../../src/catalog/core/catalog.js';
import { writeRevision } from '../../../src/catalog/core/draft.js';
import { viewOf } from '../../../src/catalog/core/view.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFolder, scratchPath } from '../../support/scratch.js';

const addAsset = (draft, id) => draft.addAssets([{ no: draft.nextNodeNo(), id, collection: 'c', type: 'RECORD' }]);
const add = (catalog, id) => writeRevision(catalog, { action: id }, (draft) => addAsset(draft, id).then(() => ({})));
const idsIn = async (catalog) => {
  const { graph, at } = await viewOf(catalog);
  return (await graph.listAssets(at, {}, { limit: 100 })).map(({ id }) => id);
};

describe('the catalog folder', () => {
  it('is owner-only and hidden from git', async () => {
    const { dir } = await aCatalog();
    expect(statSync(dir).mode & 0o777).toBe(0o700);
    expect(readFileSync(join(dir, '.gitignore'), 'utf8')).toBe('*\n');
  });

  it("never takes over a folder of the user's", async () => {
    const dir = aFolder({ '.gitignore': 'build\n' });
    await expect(openCatalog({ dir })).rejects.toMatchObject({ code: 'NOT_A_CATALOG' });
    expect(readFileSync(join(dir, '.gitignore'), 'utf8')).toBe('build\n');
  });

  it('is refused when a newer release wrote it', async () => {
    const { dir } = await aCatalog();
    writeFileSync(join(dir, 'catalog.json'), '{"formatVersion": 99}');
    await expect(openCatalog({ dir })).rejects.toMatchObject({
      code: 'NEWER_FORMAT',
      remedy: expect.stringMatching(/Upgrade/),
    });
  });

  it('is not read as an empty dataset when its name is mistyped', async () => {
    await expect(openCatalog({ dir: scratchPath(), create: false })).rejects.toMatchObject({ code: 'NO_CATALOG' });
  });
});

describe('writeRevision', () => {
  it('shows nothing of a revision until it is published, and nothing ever of one that fails', async () => {
    const catalog = await aCatalog();
    await add(catalog, 'kept');
    const failing = writeRevision(catalog, { action: 'fail' }, async (draft) => {
      await addAsset(draft, 'lost');
      expect(await idsIn(catalog)).toEqual(['kept']);
      throw new Error('stopped');
    });
    await expect(failing).rejects.toThrow('stopped');
    expect(await add(catalog, 'next')).toEqual({ revision: 2 });
    expect(await idsIn(catalog)).toEqual(['kept', 'next']);
  });

  it('publishes no revision when nothing was written', async () => {
    expect(await writeRevision(await aCatalog(), { action: 'idle' }, async () => ({}))).toEqual({ revision: 0 });
  });

  it('lets writers take turns', async () => {
    const first = await aCatalog();
    const second = await aCatalog(first.dir);
    const results = await Promise.all(['a', 'b', 'c', 'd'].map((id, i) => add(i % 2 ? first : second, id)));
    expect(results.map(({ revision }) => revision).sort()).toEqual([1, 2, 3, 4]);
    expect((await idsIn(first)).sort()).toEqual(['a', 'b', 'c', 'd']);
  });

  it('takes over at once from a writer that was killed', async () => {
    const catalog = await aCatalog();
    const core = new URL('../../../dist/catalog/core/', import.meta.url);
    const script = `
      const { openCatalog } = await import('${core}catalog.js');
      const { writeRevision } = await import('${core}draft.js');
      await writeRevision(await openCatalog({ dir: process.argv[1] }), { action: 'killed' }, async (draft) => {
        await (${addAsset})(draft, 'half-written');
        process.kill(process.pid, 'SIGKILL');
      });`;
    expect(spawnSync(process.execPath, ['--input-type=module', '-e', script, catalog.dir]).signal).toBe('SIGKILL');
    await writeRevision(catalog, { action: 'after', signal: AbortSignal.timeout(30_000) }, (draft) =>
      addAsset(draft, 'after').then(() => ({})),
    );
    expect(await idsIn(catalog)).toEqual(['after']);
  });
});

describe('viewOf', () => {
  it('reads a past revision, and refuses a future one', async () => {
    const catalog = await aCatalog();
    await add(catalog, 'a');
    await add(catalog, 'b');
    expect(await viewOf(catalog, 1)).toMatchObject({ at: 1, nodeCount: 1 });
    await expect(viewOf(catalog, 3)).rejects.toMatchObject({ code: 'UNKNOWN_REVISION' });
  });
});
