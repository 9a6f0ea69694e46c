import { describe, expect, it } from '@jest/globals';
import { aVocDataset, aVocFile, picturesAt } from '../../support/datasets.js';
import { readAll } from '../../support/reading.js';
import { aFolder } from '../../support/scratch.js';

const xml = (filename: string, label = 'cat') => aVocFile(filename, [{ label, box: [1, 2, 3, 4] }]);

describe('reading Pascal VOC', () => {
  it('takes neither trainval nor the list of a class for a partition, nor a mask for an asset', async () => {
    const extra = {
      'ImageSets/Main/cat_test.txt': 'ash  1\nlarch -1\n',
      ...(await picturesAt(['SegmentationClass/ash.png'])),
    };
    const { format, rows, row, notes } = await readAll(aFolder({ ...(await aVocDataset()), ...extra }));
    expect(rows.map(({ partition }) => partition).join()).toBe(`${'train,'.repeat(8)}val,val,test,test`);
    expect([format, notes.skipped, row('JPEGImages/birch.jpg').facts.labelCounts]).toEqual([
      'voc',
      [],
      { cat: 1, dog: 1 },
    ]);
  });

  it('finds a test picture that only trainval also lists', async () => {
    const files = { ...(await aVocDataset()), 'ImageSets/Main/trainval.txt': 'larch\n' };
    expect((await readAll(aFolder(files))).places['JPEGImages/larch.jpg']).toBe('test+train');
  });

  it('keeps leading zeros, and the years of a devkit apart', async () => {
    const { places } = await readAll(
      aFolder({
        ...(await picturesAt(['VOC2007/JPEGImages/007.jpg', 'VOC2007/JPEGImages/7.jpg', 'VOC2012/JPEGImages/007.jpg'])),
        'VOC2007/ImageSets/Main/train.txt': '\uFEFF007\r\n',
        'VOC2007/ImageSets/Main/val.txt': '7',
        'VOC2012/ImageSets/Main/test.txt': '007',
      }),
    );
    expect(Object.values(places)).toEqual(['train', 'val', 'test']);
  });

  it('pairs XML beside pictures by name, and by <filename> only where that fails', async () => {
    const { row } = await readAll(
      aFolder({
        ...(await picturesAt(['train/a.jpg', 'train/b.jpg', 'valid/c.jpg', 'valid/d.jpg'])),
        'train/a.xml': xml('b.jpg', 'cat'),
        'train/b.xml': xml('stale.jpg', 'd&amp;g'),
        'valid/other.xml': xml('c.jpg', '007'),
      }),
    );
    expect(['train/a.jpg', 'train/b.jpg', 'valid/c.jpg'].map((path) => row(path).facts.labels)).toEqual([
      ['cat'],
      ['d&g'],
      ['007'],
    ]);
    expect(row('valid/d.jpg')).toMatchObject({ partition: 'val', facts: { unlisted: true } });
  });

  it('reads the encoding that a file declares, and names a damaged file', async () => {
    const latin = Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${xml('a.jpg', 'café')}`, 'latin1');
    const { row, notes } = await readAll(
      aFolder({ ...(await picturesAt(['a.jpg', 'b.jpg'])), 'a.xml': latin, 'b.xml': xml('b.jpg').slice(0, -20) }),
    );
    expect(row('a.jpg').facts.labels).toEqual(['café']);
    expect(notes.warnings).toEqual([expect.stringContaining('b.xml: line')]);
  });
});
