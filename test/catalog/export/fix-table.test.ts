import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { fix } from '../../../src/catalog/export/fix.js';
import { aCatalog } from '../../support/catalogs.js';
import { picturesAt } from '../../support/datasets.js';
import { opened } from '../../support/reading.js';
import { aFolder, scratchPath } from '../../support/scratch.js';

async function fixed(...rows: string[]) {
  const pictures = await picturesAt(['images/a.jpg', 'images/b.jpg', 'images/c.jpg']);
  const table = ['path,split', ...rows.map((row) => `../images/${row}`)].join('\n');
  const dir = aFolder({ ...pictures, 'images/copy.jpg': pictures['images/c.jpg'], 'lists/t.csv': table });
  const result = await fix(await aCatalog(), join(dir, 'lists/t.csv'), { out: scratchPath() });
  return { ...result, ...opened(result.export.out) };
}

describe('fix of a table', () => {
  it('finds a leak among pictures above the table, and copies the rest into the export', async () => {
    const { auditBefore, auditAfter, files } = await fixed(
      'a.jpg,train',
      'b.jpg,train',
      'copy.jpg,train',
      'c.jpg,test',
    );
    expect([auditBefore.verdict, auditAfter.verdict]).toEqual(['leaking', 'clean']);
    expect(files).toEqual(['assets.csv', 'files/test/c.jpg', 'files/train/a.jpg', 'files/train/b.jpg']);
  });

  it('is not clean while the copy lists a file that was never read', async () => {
    const { auditAfter, text } = await fixed('a.jpg,train', 'lost.jpg,train', 'c.jpg,test');
    expect([auditAfter.verdict, text('assets.csv')]).toEqual(['unresolved', expect.stringContaining('lost.jpg')]);
  });
});
