import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { aYoloDataset, picturesAt } from '../../support/datasets.js';
import { readAll } from '../../support/reading.js';
import { aFolder } from '../../support/scratch.js';

const BOX = '0.5 0.5 0.2 0.2';
const two = async () => ({
  ...(await picturesAt(['images/train/a.jpg', 'images/val/b.jpg'])),
  'labels/train/a.txt': `0 ${BOX}\n1 ${BOX}\n1 0.1 0.1 0.1 0.1\n`,
  'labels/val/b.txt': `1 ${BOX}`,
});
const TWO = { 'images/train/a.jpg': 'train', 'images/val/b.jpg': 'val' };

describe('reading YOLO', () => {
  it("keeps a Roboflow export's partitions and objects, and lists no label file as skipped", async () => {
    const { format, rows, row, notes } = await readAll(aFolder(await aYoloDataset()));
    expect([format, rows.length, notes.skipped, notes.warnings]).toEqual(['yolo', 12, [], []]);
    expect(row('test/images/larch.jpg')).toMatchObject({
      partition: 'test',
      facts: { labelCounts: { cat: 1, dog: 1 } },
    });
  });

  it.each([
    ['a map of names', 'train: images/train\nval: images/val\nnames:\n  0: cat\n  1: dog'],
    [
      "another machine's paths",
      'path: /home/x/pets\ntrain: images/train/\nval: C:\\pets\\images\\val\nnames: [cat, dog]',
    ],
    [
      'a BOM, CRLF and lists of folders',
      '\uFEFFtrain: [./images/train]\r\nvalidation:\r\n- images/val\r\ntest:\r\nnames: [cat, dog]',
    ],
    ['UTF-16', Buffer.from('\uFEFFtrain: images/train\nval: images/val\nnames: [cat, dog]', 'utf16le')],
    ['one folder as val and test', 'train: images/train\nval: images/val\ntest: images/val\nnames: [cat, dog]'],
  ])('reads a data.yaml with %s', async (_, yaml) => {
    const root = aFolder({ ...(await two()), 'pets.yaml': yaml });
    for (const path of [root, join(root, 'pets.yaml')]) {
      const { places, row } = await readAll(path);
      expect(places).toEqual(TWO);
      expect(row('images/train/a.jpg').facts.labelCounts).toEqual({ cat: 1, dog: 2 });
    }
  });

  it('keeps class names as text', async () => {
    const { row } = await readAll(
      aFolder({ ...(await two()), 'data.yaml': 'train: images/train\nnames: [007, __proto__]' }),
    );
    expect(Object.entries(row('images/train/a.jpg').facts.labelCounts!)).toEqual([
      ['007', 1],
      ['__proto__', 2],
    ]);
  });

  it('puts a folder that is both train and val in both', async () => {
    const { places } = await readAll(
      aFolder({ ...(await two()), 'data.yaml': 'train: images/train\nval: images/train\nnc: 2' }),
    );
    expect(places['images/train/a.jpg']).toBe('train+val');
  });

  it('does not find an absent partition in the folder of another', async () => {
    const files = { ...(await picturesAt(['images/a.jpg'])), 'labels/a.txt': `0 ${BOX}` };
    const { places, notes } = await readAll(
      aFolder({ ...files, 'data.yaml': 'train: images\ntest: ../test/images\nnc: 1' }),
    );
    expect(places).toEqual({ 'images/a.jpg': 'train' });
    expect(notes.warnings).toEqual([expect.stringContaining('../test/images')]);
  });

  it('reads list files, and marks what they omit as unlisted', async () => {
    const lists = {
      'train.txt': './images/train/a.jpg\n',
      'val.txt': '/old/images/val/b.jpg\r\n./images/val/gone.jpg',
    };
    const extra = await picturesAt(['images/val/c.jpg']);
    const { row, places, notes } = await readAll(
      aFolder({ ...(await two()), ...lists, ...extra, 'data.yaml': 'train: train.txt\nval: val.txt\nnc: 2' }),
    );
    expect(places).toMatchObject({ ...TWO, 'images/val/c.jpg': 'val' });
    expect(row('images/val/c.jpg').facts.unlisted).toBe(true);
    expect(notes.skipped).toEqual([{ path: 'images/val/gone.jpg', reason: 'not on disk', unread: true }]);
  });

  it('reads nothing outside the dataset, and says that it did not', async () => {
    const outside = aFolder(await picturesAt(['x.jpg']), 'elsewhere');
    const yaml = `train: images/train\nval: val.txt\ntest: ${outside}\nnc: 2`;
    const { rows, notes } = await readAll(
      aFolder({ ...(await two()), 'val.txt': join(outside, 'x.jpg'), 'data.yaml': yaml }),
    );
    expect(rows.filter(({ onDisk }) => onDisk).map(({ facts }) => facts.path)).toEqual(Object.keys(TWO));
    expect(notes.skipped.filter(({ unread }) => unread).map(({ path }) => path)).toEqual([
      outside,
      join(outside, 'x.jpg'),
    ]);
  });

  it('reads Darknet', async () => {
    const { places, row } = await readAll(
      aFolder({
        ...(await picturesAt(['obj/a.jpg', 'obj/b.jpg'])),
        'obj/a.txt': `1 ${BOX}`,
        'obj/b.txt': `0 ${BOX}`,
        'obj.data': 'classes = 2\ntrain = data/train.txt\nvalid = data/test.txt\nnames = data/obj.names\neval = coco',
        'obj.names': 'cat\ndog\n',
        'train.txt': 'data/obj/a.jpg',
        'test.txt': 'data/obj/b.jpg',
      }),
    );
    expect(places).toEqual({ 'obj/a.jpg': 'train', 'obj/b.jpg': 'val' });
    expect(row('obj/a.jpg').facts.labels).toEqual(['dog']);
  });

  it('reads label files without a configuration, but not captions', async () => {
    const bare = await readAll(aFolder({ ...(await two()), 'classes.txt': 'cat\ndog' }));
    expect([bare.format, bare.places, bare.row('images/val/b.jpg').facts.labels]).toEqual(['yolo', TWO, ['dog']]);
    expect((await readAll(aFolder({ ...(await picturesAt(['a.jpg'])), 'a.txt': '2 cats' }))).format).toBe(
      'imagefolder',
    );
  });

  it('takes a missing label file for no objects, unless the whole folder has none', async () => {
    const extra = await picturesAt(['images/train/sky.jpg', 'images/test/secret.jpg']);
    const yaml = 'train: images/train\nval: images/val\ntest: images/test\nnc: 2';
    const { row } = await readAll(aFolder({ ...(await two()), ...extra, 'data.yaml': yaml }));
    expect(row('images/train/sky.jpg').facts.unlisted).toBeUndefined();
    expect(row('images/test/secret.jpg')).toMatchObject({ partition: 'test', facts: { unlisted: true } });
  });

  it('names the file and line of a row that is no object', async () => {
    const { notes } = await readAll(aFolder({ ...(await two()), 'labels/val/b.txt': `0 ${BOX}\n0 0,5 0,5 0,2 0,2` }));
    expect(notes.warnings).toEqual([expect.stringContaining('labels/val/b.txt, line 2')]);
  });

  it('gives one digest whatever the class numbers, row order and spelling, and another when a box moves', async () => {
    const hashOf = async (names: string, labels: string) => {
      const files = { ...(await two()), 'labels/val/b.txt': labels, 'data.yaml': `val: images/val\nnames: [${names}]` };
      return (await readAll(aFolder(files))).row('images/val/b.jpg').facts.annotationHash;
    };
    const hash = await hashOf('cat, dog', `0 ${BOX}\n1 0.1 0.1 0.1 0.1`);
    expect(await hashOf('dog, cat', `0 0.10 0.1 0.1 1e-1\r\n1 ${BOX}\r\n`)).toBe(hash);
    expect(await hashOf('cat, dog', `0 ${BOX}\n1 0.2 0.1 0.1 0.1`)).not.toBe(hash);
  });

  it('reads folds as partitions, and a fold that trains on its own validation set as a leak', async () => {
    const files = {
      ...(await picturesAt(['p/images/a.jpg', 'q/images/b.jpg'])),
      'p/labels/a.txt': '',
      'q/labels/b.txt': '',
    };
    const folds = (train: string) => ({
      'fold0.yaml': 'train: q\nval: p\nnc: 1',
      'fold1.yaml': `train: ${train}\nval: q\nnc: 1`,
    });
    expect(Object.values((await readAll(aFolder({ ...files, ...folds('p') }))).places).sort()).toEqual([
      'fold0',
      'fold1',
    ]);
    expect((await readAll(aFolder({ ...files, ...folds('[p, q]') }))).places['q/images/b.jpg']).toBe('fold1+train');
  });

  it.each([
    [{ 'data.yaml': 'train: [images\nnames: [a]' }, 'BAD_ANNOTATIONS'],
    [{ 'a.yaml': 'train: images\nnc: 1', 'b.yaml': 'train: images\nnc: 1' }, 'SEVERAL_DATASETS'],
  ])('refuses %j', async (files, code) => {
    await expect(readAll(aFolder({ ...(await two()), ...files }))).rejects.toMatchObject({ code });
  });
});
