import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { delivered, emptyFiles } from '../support/deliveries.js';
import { aFile, aFolder, scratchPath } from '../support/scratch.js';

const read = (...paths) => delivered(aFolder(emptyFiles(...paths)));

describe('the layout of an image folder', () => {
  it.each<[string, Record<string, string>]>([
    ['partitions and labels', { 'train/cat/a.jpg': 'train cat', 'valid/dog/x/b.PNG': 'val dog' }],
    ['partitions at any depth', { 'v1/images/Training/a.jpg': 'train -', 'v1/images/Testing/b.jpg': 'test -' }],
    ['classes above partitions', { 'cat/train/a.jpg': 'train cat', 'dog/test/b.jpg': 'test dog' }],
    ['a wrapper with a split word', { 'test_data/train/a.jpg': 'train -', 'test_data/val/b.jpg': 'val -' }],
    ['classes alone', { 'all/cat/a.jpg': '- cat', 'all/dog/b.jpg': '- dog' }],
    ['a class called train', { 'bus/a.jpg': '- bus', 'train/b.jpg': '- train' }],
    ['that class in a partition', { 'test/train/a.jpg': 'test train', 'train/train/b.jpg': 'train train' }],
    ['a doubled folder', { 'seg_test/seg_test/sea/a.jpg': 'test sea', 'seg_train/seg_train/sea/b.jpg': 'train sea' }],
    ['a class with a split word', { 'beakers/a.jpg': '- beakers', 'test tubes/b.jpg': '- test tubes' }],
    ['folds', { 'fold0/cat/a.jpg': 'fold0 cat', 'fold_1/cat/b.jpg': 'fold1 cat' }],
    ['pictures outside partitions', { 'logo.png': '- -', 'extra/cat/c.jpg': '- cat', 'train/cat/a.jpg': 'train cat' }],
    ['split words in file names', { 'a train.jpg': '- -', 'test tubes.jpg': '- -', 'cat.jpg': '- -' }],
    ['a file name against its folder', { 'validation/val_1.png': 'val -', 'train/test_1.png': 'train -' }],
    [
      'labels that are object keys',
      { 'train/__proto__/a.jpg': 'train __proto__', 'train/constructor/b.jpg': 'train constructor' },
    ],
    ['a decomposed accent', { 'train/cafe\u0301/a.jpg': 'train caf\u00e9' }],
  ])('reads %s', async (_, expected) => {
    const { rows } = await read(...Object.keys(expected));
    const found = rows.map(({ facts, partition }) => [facts.path, `${partition ?? '-'} ${facts.labels ?? '-'}`]);
    expect(Object.fromEntries(found)).toEqual(expected);
  });
});

describe('the files of an image folder', () => {
  it('takes videos and kinds that cannot be decoded, in order', async () => {
    const { rows } = await read('d.nii.gz', 'b.dcm', 'c.CR2', 'a.mp4');
    expect(rows.map(({ facts }) => `${facts.path} ${facts.type}`)).toEqual([
      'a.mp4 VIDEO',
      'b.dcm IMAGE',
      'c.CR2 IMAGE',
      'd.nii.gz IMAGE',
    ]);
  });

  it('lists every other file, as unread where it may be media inside a partition', async () => {
    const others = ['README', 'all.zip', 'train/._a.jpg', 'train/a.txt', 'train/IM0001', 'train/more.zip'];
    const { rows, skipped } = await read('train/a.jpg', ...others);
    expect(rows).toHaveLength(1);
    expect(skipped.map(({ path }) => path).sort()).toEqual(others.sort());
    expect(skipped.filter(({ unread }) => unread).map(({ path }) => path)).toEqual(['train/IM0001', 'train/more.zip']);
  });

  it('leaves out masks, but not a class called mask', async () => {
    const pictures = ['faces/mask/1.png', 'faces/no_mask/1.png', 'train/b.jpg', 'train/images/a.jpg'];
    const { rows, skipped } = await read(...pictures, 'train/masks/a.png', 'train/b_mask.png');
    expect(rows.map(({ facts }) => facts.path)).toEqual(pictures);
    expect(skipped).toContainEqual({ path: 'train/masks/a.png', reason: 'the mask of train/images/a.jpg' });
  });

  it('follows links, except in a circle, and counts a broken one as unread', async () => {
    const dir = aFolder(emptyFiles('train/cat/a.jpg', 'test/b.jpg'));
    symlinkSync('../train/cat', join(dir, 'test/cat'));
    symlinkSync('..', join(dir, 'train/up'));
    symlinkSync('self.jpg', join(dir, 'train/self.jpg'));
    const { rows, skipped } = await delivered(dir);
    expect(rows.map(({ facts }) => facts.path)).toEqual(['test/b.jpg', 'test/cat/a.jpg', 'train/cat/a.jpg']);
    expect(skipped).toEqual([
      { path: 'train/self.jpg', reason: 'a broken link', unread: true },
      { path: 'train/up', reason: 'a link to a folder that contains it' },
    ]);
  });

  it('passes over a catalog inside the dataset', async () => {
    const dir = aFolder(emptyFiles('a.jpg', 'catalog/previews/b.jpg'));
    expect(await delivered(dir, {}, join(dir, 'catalog'))).toMatchObject({ rows: [{}], skipped: [] });
  });

  it('points at a table that it did not read, and refuses a mapping without one', async () => {
    const dir = aFolder({ 'a.jpg': '', 'labels.csv': 'file,who\na.jpg,1\n' });
    expect((await delivered(dir)).warnings).toEqual([expect.stringContaining(`--table ${join(dir, 'labels.csv')}`)]);
    await expect(delivered(dir, { map: { identity: 'who' } })).rejects.toMatchObject({ code: 'NO_TABLE' });
  });

  it('refuses a missing path and an unknown kind of file', async () => {
    await expect(delivered(scratchPath())).rejects.toMatchObject({ code: 'PATH_NOT_FOUND' });
    await expect(delivered(aFile('data.zip', ''))).rejects.toMatchObject({ code: 'UNKNOWN_FORMAT' });
  });
});

it('refuses folds that each hold a whole split, and reads folds that have a class called train', async () => {
  const inFolds = (...paths: string[]) =>
    delivered(aFolder(emptyFiles(...['fold0', 'fold1'].flatMap((fold) => paths.map((path) => `${fold}/${path}`)))));

  await expect(inFolds('train/a.jpg', 'val/b.jpg')).rejects.toMatchObject({ code: 'SEVERAL_SPLITS' });
  expect((await inFolds('train/a.jpg', 'bus/b.jpg')).rows).toHaveLength(4);
});
