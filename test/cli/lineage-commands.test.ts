import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { aCli } from '../support/cli.js';
import { aFile, aFolder } from '../support/scratch.js';

describe('the command line', () => {
  it('goes from a table to groups, an explanation and a correction', async () => {
    const unseen = aCli();
    const table = aFile('scans.csv', 'image,lesion,split\na,L1,Training\nb,L1,Testing\nc,L2,Testing\n');
    const ingested = await unseen('ingest', table, '--map', 'id=image', '--map', 'identity=lesion');
    expect(ingested.stderr).toContain('identity=lesion');
    expect(ingested.stdout).toContain('train 1, test 2');
    expect((await unseen('groups', '--json')).lines).toMatchObject([{ assets: ['a', 'b'] }, { assets: ['c'] }]);
    expect((await unseen('why', 'a', 'b')).stdout).toContain('b depicts identity L1 (scans.csv, row 3).');
    expect((await unseen('link', 'c', 'a', '--operation', 'crop', '--by', 'tester')).stdout).toBe(
      'c is derived from a by crop (by tester).\n',
    );
    expect((await unseen('lineage', 'identity:L1')).stdout).toMatch(
      / {2}a depicts.*\n {4}c is derived from a.*\n {2}b depicts/,
    );
    await unseen('unlink', 'b', 'identity:L1');
    await unseen('claim', 'strict', '--add', 'site');
    expect((await unseen('groups', '--claim', 'strict')).stdout).toContain('3 assets in 2 groups');
  });

  it('knows an asset by its file, and prints no control character of its name', async () => {
    const unseen = aCli();
    const dir = aFolder({ 'a\x1b[2J.png': '\x89', 'b.png': '\x89' });
    expect((await unseen('ingest', dir)).stdout).toContain('a\\x1b[2J.png');
    expect((await unseen('lineage', join(dir, 'b.png'), '--json')).json.node.id).toBe('data/b.png');
  });

  it('exits with 2 for a refusal or a usage error, never with a verdict', async () => {
    const unseen = aCli();
    const refused = await unseen('groups', '--json');
    expect(refused).toMatchObject({ status: 2, json: { error: { code: 'NO_CATALOG' } } });
    expect(refused.stderr).toContain('unseen ingest');
    expect((await unseen('groups', '--nonsense')).status).toBe(2);
    expect((await unseen('ingest', '--help')).status).toBe(0);
  });
});
