import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { manifestLineSchema } from '../../src/formats/manifest-schema.js';
import { EXCLUSIONS } from '../../src/model/split.js';
import { blocksOf, runInShell } from '../support/doc-examples.js';
import { aFolder } from '../support/scratch.js';
import { csvOf, patients } from '../support/split-tables.js';

const CLINIC = csvOf(
  patients(40, 0, (patient) => ({
    site: patient % 4 ? 'north' : 'south',
    captured_at: ['2023-05-01', '2024-03-01', '2024-09-01'][patient % 3]!,
    consent: 'yes',
    split: patient < 30 ? 'train' : 'test',
  })),
);

function run(...pages: string[]) {
  const commands = ['unseen ingest clinic.csv', ...pages.flatMap((page) => blocksOf(page, 'sh'))].join('\n');
  return runInShell(
    commands,
    aFolder({ 'clinic.csv': CLINIC, 'guide.yaml': blocksOf('docs/frozen-splits.md', 'yaml')[0]! }),
  );
}

it('the commands in docs/splits.md run, each with the strategy that its flags imply', async () => {
  const strategies = Array.from((await run('docs/splits.md')).matchAll(/draft, (\S+) strategy/g), ([, name]) => name);
  expect(strategies).toEqual(['balanced', 'balanced', 'k-fold', 'hash', 'temporal', 'domain', 'domain', 'repair']);
});

it('the commands in docs/frozen-splits.md and docs/manifest.md run, and print what they show', async () => {
  const printed = (await run('docs/frozen-splits.md', 'docs/manifest.md')).replace(/\bg[0-9a-f]{16}\b/g, 'g…');
  expect(printed).toContain(blocksOf('docs/frozen-splits.md', 'text')[0]);
  expect(printed).toContain('Verified main@2');
});

it('the docs explain every exclusion, and show a valid manifest line', () => {
  const page = readFileSync(new URL('../../docs/splits.md', import.meta.url), 'utf8');
  expect(Object.keys(EXCLUSIONS).filter((code) => !page.includes(`\`${code}\``))).toEqual([]);
  expect(manifestLineSchema.safeParse(JSON.parse(blocksOf('docs/manifest.md', 'json')[0]!)).error).toBeUndefined();
});
