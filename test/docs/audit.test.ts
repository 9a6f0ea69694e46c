import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { CHECKS } from '../../src/auditing/checklist.js';
import { sha256 } from '../../src/model/digest.js';
import { aCli } from '../support/cli.js';
import { blocksOf, runInShell } from '../support/doc-examples.js';
import { aPhoto, asPng } from '../support/pictures.js';
import { aFolder, scratchPath } from '../support/scratch.js';

const ROWS = ['a,train,P1,benign', 'b,train,P2,malignant', 'c,test,P1,benign', 'd,test,P3,malignant'];
const SCANS = ['id,split,patient,label,sha256', ...ROWS.map((row) => `${row},${sha256(row)}`)].join('\n');

it('the commands of the audit, score and hand-over pages run, and print what the pages show', async () => {
  const pages = ['docs/audit.md', 'docs/score.md', 'docs/hand-over.md'];
  const folder = aFolder({ 'scans.csv': SCANS, 'predictions.csv': blocksOf('docs/score.md', 'csv')[0]! });

  const printed = await runInShell(pages.flatMap((page) => blocksOf(page, 'sh')).join('\n'), folder);

  for (const shown of pages.flatMap((page) => blocksOf(page, 'text').slice(0, 1))) expect(printed).toContain(shown);
  expect(printed).toMatch(/fit +scaler +train +first +1\n.*Would erase 1 asset: b\..*Erased 1 key: identity:P2\./s);
});

it('docs/audit.md gives every check with its method', () => {
  const page = readFileSync(new URL('../../docs/audit.md', import.meta.url), 'utf8');

  for (const { name, method } of CHECKS)
    expect(page.split('\n').find((line) => line.startsWith(`| \`${name}\``))).toContain(method);
});

it('the CI recipe fails on a leak and passes without one', async () => {
  const steps: { run?: string }[] = parse(blocksOf('docs/audit.md', 'yaml')[0]!).jobs.leakage.steps;
  const args = steps.flatMap(({ run }) => run?.split('unseen ')[1]?.split(' ') ?? []);
  const [first, second] = await Promise.all([1, 2].map((seed) => asPng(aPhoto(seed, 64, 48))));
  const statusWith = async (tested: Buffer) => {
    const places: Record<string, string> = {
      data: aFolder({ 'train/a.png': first!, 'test/b.png': tested }),
      'leakage.html': scratchPath(),
    };
    return (await aCli()(...args.map((arg) => places[arg] ?? arg))).status;
  };

  expect([await statusWith(first!), await statusWith(second!)]).toEqual([1, 0]);
});

it('the example finds the planted shares, and its clean score holds while the reported one climbs', async () => {
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', 'examples/leak-cost.ts'], { cwd });
  const rows = stdout
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.match(/[\d.]+/g)!.map(Number));
  const column = (i: number) => rows.map((row) => row[i]!);

  expect([column(0), column(1)]).toEqual(Array(2).fill([0, 5, 10, 20, 30, 50]));
  expect(column(2)).toEqual(column(2).toSorted((a, b) => a - b));
  expect(column(2).at(-1)! - column(2)[0]!).toBeGreaterThan(0.1);
  for (const clean of column(3)) expect(Math.abs(clean - column(3)[0]!)).toBeLessThan(0.05);
  expect(stdout).toBe(blocksOf('docs/score.md', 'text')[1]);
});
