import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { fieldSpelt } from '../../src/formats/fields/field-names.js';
import { aPictureFolder, photo } from '../catalog/ingest/inference.js';
import { blocksOf, runInShell } from '../support/doc-examples.js';

const PAGE = 'docs/ingest.md';

it('the commands in docs/ingest.md run, and group what they promise', async () => {
  const pictures = ['scans/a.png', 'scans/b.png', 'clips/train/cat/p_1.png', 'clips/test/cat/p_2.png'];
  const files = Object.fromEntries(pictures.map((path, seed) => [path, photo(seed)]));
  const dir = await aPictureFolder({ ...files, 'visits.csv': blocksOf(PAGE, 'csv')[0] });
  const printed = await runInShell([...blocksOf(PAGE, 'sh'), 'unseen groups --json'].join('\n'), dir);
  const groups = printed.match(/^\{.*/gm)!.map((line) => JSON.parse(line).assets.length);
  expect(groups.sort()).toEqual([2, 4]);
});

it('the spellings in docs/ingest.md are recognised', () => {
  const page = readFileSync(new URL(`../../${PAGE}`, import.meta.url), 'utf8');
  const rows = /Also recognised as +\|\n.*?\n(.*?)\n\n/s.exec(page)![1]!.split('\n');
  const names = (cell) => Array.from<RegExpExecArray, string>(cell.matchAll(/`(\w+)`/g), ([, name]) => name!);
  for (const cells of rows.map((row) => row.split('|'))) {
    for (const spelling of names(cells.at(-2))) expect(names(cells[1])).toContain(fieldSpelt(spelling)?.field);
  }
});
