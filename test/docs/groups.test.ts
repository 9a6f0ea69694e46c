import { expect, it } from '@jest/globals';
import { blocksOf, runInShell } from '../support/doc-examples.js';
import { aFolder } from '../support/scratch.js';

const LIBRARY = `id,derived_from,operation,recording,frame,session
frame-1,,,r1,12,s1
crop-1,frame-1,crop,,,
frame-2,,,r2,3,s1
`;

it('the commands in docs/groups.md run, and print what it shows', async () => {
  const commands = ['unseen ingest library.csv', ...blocksOf('docs/groups.md', 'sh')].join('\n');
  const printed = await runInShell(commands, aFolder({ 'library.csv': LIBRARY }));
  expect(printed.replace(/g[0-9a-f]{16}/g, 'g…')).toContain(blocksOf('docs/groups.md', 'text')[0]);
});
