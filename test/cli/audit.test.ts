import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { aCli } from '../support/cli.js';
import { aPhoto, asPng } from '../support/pictures.js';
import { aFile, aFolder, scratchPath } from '../support/scratch.js';

const table = (...rows: string[]) => aFile('data.csv', ['id,split,patient,label', ...rows].join('\n'));
const LEAKING = ['a,train,P1,cat', 'b,valid,P1,cat', 'c,test,P1,cat', 'd,test,P1,dog', 'e,test,P2,dog'];

describe('unseen audit', () => {
  it('exits 1 on a leak, with the fixed JSON fields', async () => {
    const { status, json } = await aCli()('audit', table(...LEAKING), '--json');

    expect(status).toBe(1);
    expect(json).toMatchObject({
      verdict: 'leaking',
      partitions: { train: 1, val: 1, test: 3 },
      overlaps: [
        { a: 'train', b: 'val', groups: 1, assets: 1 },
        { a: 'train', b: 'test', groups: 1, assets: 2 },
        { a: 'val', b: 'test', groups: 1, assets: 2 },
      ],
      leaked: [
        { id: 'b', partition: 'val' },
        { id: 'c', partition: 'test' },
        { id: 'd', partition: 'test' },
      ],
      skipped: [],
    });
    expect(json.findings[0].evidence.pairs[0].relation).toBe('joined through identity:P1');
  });

  it('exits 0 on a clean dataset, in ten lines however much else it has to say', async () => {
    const rows = Array.from(
      { length: 60 },
      (_, i) =>
        `${i},${i < 30 ? 'train' : 'test'},P${Math.floor(i / 30)},c${i % 7}${i === 3 ? 'x' : ''},${i % 7},${i % 2 ? 'MIT' : ''},1`,
    );
    const file = aFile('data.csv', ['id,split,patient,label,site,license,augmented', ...rows].join('\n'));

    const { status, stdout } = await aCli()('audit', file);

    expect(status).toBe(0);
    expect(stdout).toMatch(/^Clean: .*identity 100%.*Also noted: .*Not known: /s);
    expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(10);
  });

  it('exits 3 on a file that cannot be read, until that is waived', async () => {
    const [first, second] = await Promise.all([1, 2].map((seed) => asPng(aPhoto(seed, 64, 48))));
    const folder = aFolder({ 'train/a.png': first!, 'test/b.png': second!, 'test/cut.png': first!.subarray(0, 40) });
    const unseen = aCli();

    const open = await unseen('audit', folder);
    const waived = await unseen('audit', '--split', 'data', '--allow', 'unread', '--json');

    expect(open.status).toBe(3);
    expect(open.stdout).toContain(`unseen audit --split data --allow unread --catalog ${unseen.catalog}`);
    expect(waived.status).toBe(0);
    expect(waived.json).toMatchObject({ waivers: ['unread'], skipped: [{ path: 'test/cut.png' }] });
  });

  it('takes a claim, required fields and checks to fail on', async () => {
    const unseen = aCli();
    const statusWith = async (...flags: string[]) =>
      (await unseen('audit', '--split', 'data', '--claim', 'files', ...flags)).status;

    expect((await unseen('audit', table(...LEAKING), '--claim', 'files')).status).toBe(0);
    expect(await statusWith('--require', 'consent')).toBe(3);
    expect(await statusWith('--fail-on', 'shared-identity')).toBe(1);
  });

  it.each([
    ['TOO_FEW_PARTITIONS', () => [table('a,train,P1,cat')]],
    ['UNKNOWN_CHECK', () => [table(...LEAKING), '--fail-on', 'identicle']],
    ['USAGE', () => [table(...LEAKING), '--split', 'data']],
    ['TARGET_EXISTS', () => [table(...LEAKING), '--report', aFile('mine.html', 'my own work')]],
  ])('exits 2 with %s', async (code, args) => {
    const { status, json } = await aCli()('audit', ...args(), '--json');

    expect([status, json.error.code]).toEqual([2, code]);
  });

  it('writes the report, replaces an earlier one, and keeps the verdict', async () => {
    const [unseen, report] = [aCli(), join(scratchPath(), 'report.html')];

    expect((await unseen('audit', table(...LEAKING), '--report', report)).status).toBe(1);
    expect(readFileSync(report, 'utf8')).toContain('P1');
    const { status, stdout } = await unseen('audit', '--split', 'data', '--report', report, '--public', '--details');

    expect([status, existsSync(report)]).toEqual([1, true]);
    expect(readFileSync(report, 'utf8') + stdout).not.toContain('P1');
  });
});
