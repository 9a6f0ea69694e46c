import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { aCli } from '../support/cli.js';
import { aFile, scratchPath } from '../support/scratch.js';
import { csvOf, patients } from '../support/split-tables.js';

const unseen = aCli();
const rows = patients(20, 0, (patient) => ({
  captured_at: patient < 15 ? '2023-12-31T23:30:00' : '2024-01-01T00:30:00',
}));
beforeAll(() => unseen('ingest', aFile('clinic.csv', csvOf(rows))));

const sizesOf = ({ json }: { json: any }) => json.split.partitions.map(({ name, assets }: any) => `${name} ${assets}`);

describe('unseen split', () => {
  it('takes pins and lists from files as people save them', async () => {
    const result = await unseen(
      ...['split', 'pinned', '--json', '--ratios', '75/25', '--pin', 'val=identity:p0'],
      ...['--pin', aFile('pins.csv', '\ufeffImage ID;Split\r\np1-0;validation\r\n')],
      ...['--pin', `val=${aFile('more.txt', 'p2-0\n\n')}`, '--exclude', aFile('bad.csv', 'p3-0\np3-1\n')],
      ...['--train-only', aFile('seen.sha256', `${'ab'.repeat(32)}  elsewhere.png\n`)],
    );
    expect(sizesOf(result)).toEqual(['train 24', 'val 6', 'test 8']);
    expect(result.json.split.exclusions).toEqual([{ reason: 'listed', assets: 2 }]);
  });

  it("cuts time in the same place whatever the machine's zone", async () => {
    const inKiribati = aCli(unseen.catalog, { ...process.env, TZ: 'Pacific/Kiritimati' });
    expect(sizesOf(await inKiribati('split', 'future', '--cutoff', '2024-01-01', '--dry-run', '--json'))).toEqual([
      'train 30',
      'test 10',
    ]);
  });

  it.each([
    [['--ratios', 'train=80,train=20'], 'Name each partition once'],
    [['--cutoff', 'test=yesterday'], 'not an absolute date'],
    [['--folds', '21'], 'Cannot fill 21 partitions from 20 groups'],
  ])('exits with 2 for %j', async (flags, message) => {
    expect(await unseen('split', 'bad', ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('unseen verify and diff', () => {
  it('need no catalog, and verify exits with 1 once the export is changed', async () => {
    const out = scratchPath();
    await unseen('split', 'main');
    const { checksum } = (await unseen('freeze', 'main', '--json')).json;
    await unseen('export', 'main', '--format', 'csv', '--out', out);
    const elsewhere = aCli();
    expect(await elsewhere('verify', out, '--expect', checksum)).toMatchObject({ status: 0 });
    expect((await elsewhere('diff', out, out)).stdout).toContain('nothing differs');
    appendFileSync(join(out, 'manifest.jsonl'), '{}\n');
    expect(await elsewhere('verify', out)).toMatchObject({ status: 1, stdout: expect.stringContaining('line 41') });
    expect(existsSync(elsewhere.catalog)).toBe(false);
  });
});
