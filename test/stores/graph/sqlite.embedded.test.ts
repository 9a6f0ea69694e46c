import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import Database from 'better-sqlite3';
import { DATABASE_FILE } from '../../../src/stores/sqlite/open-database.js';
import { aFolder, scratchPath } from '../../support/scratch.js';
import { ALL, aLease, anAsset, aRevision, aStore, commit } from './stores.js';

const built = (path: string) => JSON.stringify(new URL(`../../../dist/${path}`, import.meta.url));

/** Runs a script in a process of its own, in which `add(count)` writes a revision of that many assets. */
async function runWriter(dir: string, script: string, shellSetup = 'true') {
  const prelude = `
    import { openCatalog } from ${built('catalog/core/catalog.js')};
    import { writeRevision } from ${built('catalog/core/draft.js')};
    const catalog = await openCatalog({ dir: ${JSON.stringify(dir)} });
    const add = (count, beforePublishing) => writeRevision(catalog, { action: 'add' }, async (draft) => {
      const nos = Array.from({ length: count }, () => draft.nextNodeNo());
      await draft.addAssets(nos.map((no) => ({ no, id: 'asset-' + no, type: 'IMAGE', collection: 'data' })));
      await beforePublishing?.(draft);
      return {};
    });`;
  const argv = [
    '-c',
    `${shellSetup} && exec "$@"`,
    'sh',
    process.execPath,
    '--input-type=module',
    '-e',
    prelude + script,
  ];
  const child = spawn('sh', argv, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [stdout, [status, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return { stdout: stdout.trim(), ended: signal ?? status };
}

describe('The SQLite store', () => {
  it('keeps its files from other users', async () => {
    const dir = scratchPath();
    await commit(await aStore(dir), { newAssets: [anAsset(0)] });
    const modes = readdirSync(dir).map((name) => statSync(join(dir, name)).mode & 0o777);
    expect(modes).toEqual([0o600, 0o600, 0o600]);
  });

  it('is created and written by several processes at once', async () => {
    const dir = scratchPath();
    const script = 'for (let i = 0; i < 5; i++) await add(2); await catalog.close();';
    const runs = await Promise.all([1, 2, 3, 4].map(() => runWriter(dir, script)));
    expect(runs.map(({ ended }) => ended)).toEqual([0, 0, 0, 0]);
    const store = await aStore(dir);
    expect(await store.getHead()).toEqual({ number: 20, nodeCount: 40 });
    expect(await store.countAssets(20, {})).toBe(40);
  });

  it('keeps what a killed writer published, and nothing of its draft', async () => {
    const dir = scratchPath();
    const die = `async () => { await catalog.graph.putRecord({ label: 'Flush' }, 'a', 1, 0); process.kill(process.pid, 'SIGKILL'); }`;
    expect((await runWriter(dir, `await add(1); await add(50, ${die});`)).ended).toBe('SIGKILL');
    expect((await runWriter(dir, 'await add(1);')).ended).toBe(0);
    expect(await (await aStore(dir)).listAssets(2, {}, ALL)).toEqual([anAsset(0), anAsset(1)]);
  });

  it('never publishes a draft that lost batches when the disk took no more', async () => {
    const dir = scratchPath();
    // The failure strikes the commit that another write sets off, so the draft's own calls all succeed.
    const flush = `() => catalog.graph.putRecord({ label: 'Flush' }, 'a', 1, 0).catch(() => {})`;
    const script = `await add(1); await add(30000, ${flush}).catch(({ code }) => console.log(code)); await add(1);`;
    const { stdout, ended } = await runWriter(dir, script, 'ulimit -f 4000');
    expect([stdout, ended]).toEqual([expect.stringMatching(/^(DISK_FULL|STORE_UNAVAILABLE)$/), 0]);
    expect(await (await aStore(dir)).listAssets(2, {}, ALL)).toEqual([anAsset(0), anAsset(1)]);
  });

  it('lets another connection write while a draft is open', async () => {
    const [dir, lease] = [scratchPath(), aLease()];
    const [writer, other] = [await aStore(dir), await aStore(dir)];
    await writer.acquireLease(lease);
    await writer.write(lease, 1, { newAssets: [anAsset(0)] });
    expect(await other.acquireLease(aLease('grouper', { name: 'membership' }))).toBe('grouper');
    await writer.publish(lease, aRevision(1, 1));
    expect(await other.getAssets(1, [0])).toEqual([anAsset(0)]);
  });

  it('refuses a newer format', async () => {
    const dir = scratchPath();
    await aStore(dir);
    new Database(join(dir, DATABASE_FILE)).exec('PRAGMA user_version = 2').close();
    await expect(aStore(dir)).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
  });

  it('names a damaged file', async () => {
    const dir = aFolder({ [DATABASE_FILE]: 'not a database'.repeat(100) });
    await expect(aStore(dir)).rejects.toMatchObject({ code: 'CATALOG_DAMAGED', message: expect.stringContaining(dir) });
  });
});
