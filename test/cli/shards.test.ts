import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { aCli } from '../support/cli.js';
import { writeStudy } from '../support/made-up-study.js';
import { scratchPath } from '../support/scratch.js';

describe('scan --shard', () => {
  it('shares out the fingerprinting, makes no revision, and leaves the scan nothing to fingerprint', async () => {
    const [unseen, { root, assets }] = [aCli(), await writeStudy(scratchPath())];
    const cached = () => readdirSync(join(unseen.catalog, 'fingerprints'), { recursive: true }).sort();
    await unseen('ingest', root);

    const shards = await Promise.all(['0/2', '1/2', '2/2'].map((shard) => unseen('scan', '--shard', shard, '--json')));

    const [zeroth, first, second] = shards.map(({ json }) => json.assets);
    expect([first + second, zeroth]).toEqual([assets, second]);
    expect(Math.min(first, second)).toBeGreaterThan(0);
    const before = cached();
    const { json } = await unseen('scan', '--json');
    expect(json).toMatchObject({ revision: 2, scanned: assets, edges: { IDENTICAL: 1, COPY: 1 } });
    expect(cached()).toEqual(before);
    expect((await unseen('scan', '--shard', '3/2', '--json')).json.error.code).toBe('INVALID_SHARD');
  });

  it.each([[['half']], [['1/2', '--vectors', 'v.npy']]])('refuses %j', async (args) => {
    expect(await aCli()('scan', '--shard', ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--shard'),
    });
  });
});
