import { expect, it } from '@jest/globals';
import { dump } from 'npyjs';
import { aCatalogOf, addEdges } from '../catalog/similarity/records.js';
import { blocksOf, runInShell } from '../support/doc-examples.js';
import { aFolder } from '../support/scratch.js';

const TABLE = ['id,split,derived_from', 'frame-1,train,', 'crop-1,train,frame-1', 'frame-2,test,'];

it('the commands in docs/review.md run, and print what it shows', async () => {
  const catalog = await aCatalogOf(TABLE);
  const [edge] = await addEdges(catalog, [['frame-1', 'frame-2']]);
  const commands = [`CATALOG='${catalog.dir}' EDGE=${edge}`, ...blocksOf('docs/review.md', 'sh')].join('\n');

  const printed = await runInShell(commands, aFolder());

  expect(printed.replaceAll(edge, 'e…')).toContain(blocksOf('docs/review.md', 'text')[0]);
  expect(printed).toContain('"status":"REJECTED"');
});

it('the commands for your own vectors in docs/embeddings.md run', async () => {
  const matrix = Buffer.from(dump([1, 0, 3, 4], [2, 2], { dtype: 'f4' }));
  const dir = aFolder({ 'data.csv': TABLE.join('\n'), 'clip.npy': matrix, 'ids.txt': 'frame-1\nframe-2' });

  const printed = await runInShell(['unseen ingest data.csv', ...blocksOf('docs/embeddings.md', 'sh')].join('\n'), dir);

  expect(printed).toContain('0.600  frame-2');
});
