import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { aCocoDataset, picturesAt } from '../../support/datasets.js';
import { readAll } from '../../support/reading.js';
import { aFolder } from '../../support/scratch.js';

const categories = [{ id: 1, name: 'cat' }];
const coco = (images: object[], rest: object = {}) => JSON.stringify({ images, annotations: [], categories, ...rest });
const linksOf = (row: any) =>
  row.links.map(({ kind, target, detail, pending }: any) =>
    [kind, target, detail?.frame, pending].filter((part) => part !== undefined),
  );

describe('reading COCO', () => {
  it('keeps partitions, objects and licences, with IDs scoped to their file', async () => {
    const { format, rows, row, notes } = await readAll(aFolder(await aCocoDataset()));
    expect([format, rows.length, notes.skipped, notes.warnings]).toEqual(['coco', 12, [], []]);
    expect(row('val2017/juniper.jpg')).toMatchObject({
      partition: 'val',
      facts: { labelCounts: { cat: 1, dog: 1 }, license: 'CC0' },
    });
  });

  it('reads one file alone, with the unlisted pictures of its own folder only', async () => {
    const root = aFolder({ ...(await aCocoDataset()), ...(await picturesAt(['val2017/stray.jpg'])) });
    const { places, row } = await readAll(join(root, 'annotations/instances_val2017.json'));
    expect(Object.keys(places)).toEqual(['val2017/ivy.jpg', 'val2017/juniper.jpg', 'val2017/stray.jpg']);
    expect(row('val2017/stray.jpg').facts.unlisted).toBe(true);
  });

  it('tells apart pictures of one name in two partitions, and never takes a missing one for the other', async () => {
    const files = await picturesAt(['images/train/1.jpg', 'images/val/1.jpg']);
    const one = coco([{ id: 1, file_name: '1.jpg' }]);
    const { places } = await readAll(
      aFolder({
        ...files,
        'annotations/train.json': one,
        'annotations/val.json': one,
        'test/_annotations.coco.json': one,
      }),
    );
    expect(places).toEqual({ 'images/train/1.jpg': 'train', 'images/val/1.jpg': 'val', 'test/1.jpg': 'test' });
  });

  it('puts a picture that two files list in both partitions, but not for a union of them', async () => {
    const [a, b] = [
      { id: 1, file_name: 'a.jpg' },
      { id: 2, file_name: 'b.jpg' },
    ];
    const lists = {
      'train.json': coco([a]),
      'val.json': coco([b]),
      'trainval.json': coco([a, b]),
      'all.json': coco([a, b]),
      'test.json': coco([a]),
    };
    const { places } = await readAll(aFolder({ ...(await picturesAt(['img/a.jpg', 'img/b.jpg'])), ...lists }));
    expect(places).toEqual({ 'img/a.jpg': 'test+train', 'img/b.jpg': 'val' });
  });

  it('finds a name in another case, Unicode form or path style', async () => {
    const images = [{ id: 1, file_name: 'C:\\old\\pics\\CAFE\u0301.JPG' }];
    const { rows } = await readAll(
      aFolder({ ...(await picturesAt(['pics/café.jpg'])), 'a.json': `\uFEFF${coco(images)}` }),
    );
    expect(rows).toMatchObject([{ onDisk: true, facts: { path: 'pics/café.jpg' } }]);
  });

  it('gives one digest whatever the IDs, key order and paths', async () => {
    const hashOf = async (id: number, annotation: object) => {
      const rest = {
        annotations: [{ ...annotation, id, image_id: id, category_id: id }],
        categories: [{ id, name: 'cat' }],
      };
      return (await readAll(aFolder({ 'a.json': coco([{ id, file_name: `${id}.jpg` }], rest) }))).rows[0]!.facts
        .annotationHash;
    };
    const hash = await hashOf(1, { bbox: [1, 2, 3, 4], area: 12 });
    expect(await hashOf(9, { area: 12, bbox: [1, 2, 3, 4] })).toBe(hash);
    expect(await hashOf(1, { bbox: [1, 2, 3, 5], area: 12 })).not.toBe(hash);
  });

  it.each([
    ['CocoVID', { video_id: 4, frame_id: 7 }, { videos: [{ id: 4, name: 'harbour' }] }, [['recording', 'harbour', 7]]],
    ['TAO', { video_id: 4, frame_index: 30 }, { videos: [{ id: 4, name: 'val/x' }] }, [['recording', 'val/x', 30]]],
    [
      'Camera Traps',
      { id: 'u', seq_id: 's9', frame_num: 2, location: 38 },
      {},
      [
        ['site', '38'],
        ['recording', 's9', 2],
      ],
    ],
    ['its own fields', { patient_id: '007', source: 'flickr' }, {}, [['identity', '007']]],
  ])('reads the lineage of %s', async (_, image, rest, links) => {
    const { rows } = await readAll(aFolder({ 'a.json': coco([{ id: 1, file_name: 'a.jpg', ...image }], rest) }));
    expect(linksOf(rows[0])).toEqual(links);
  });

  it('reads YouTube-VIS, counting an object only in the frames that show it', async () => {
    const videos = [{ id: 1, file_names: ['v/0.jpg', 'v/5.jpg'] }];
    const annotations = [{ id: 1, video_id: 1, category_id: 1, bboxes: [null, [1, 2, 3, 4]] }];
    const { rows } = await readAll(aFolder({ 'train.json': JSON.stringify({ videos, annotations, categories }) }));
    expect(rows.map((row) => [row.facts.labels, linksOf(row)])).toEqual([
      [undefined, [['recording', 'data/v', 0]]],
      [['cat'], [['recording', 'data/v', 1]]],
    ]);
  });

  it('doubts, without deciding, that a bare video number means the same in two files', async () => {
    const file = (name: string) => coco([{ id: 1, file_name: name, video_id: 1 }]);
    const { rows } = await readAll(aFolder({ 'train.json': file('a.jpg'), 'val.json': file('b.jpg') }));
    expect(rows.map(linksOf)).toEqual([
      [
        ['recording', 'data/train.json#1'],
        ['recording', 'data/video 1', true],
      ],
      [
        ['recording', 'data/val.json#1'],
        ['recording', 'data/video 1', true],
      ],
    ]);
  });

  it('reports annotations of a picture that is not listed', async () => {
    const { notes } = await readAll(
      aFolder({ 'a.json': coco([{ id: 1, file_name: 'a.jpg' }], { annotations: [{ image_id: 2 }] }) }),
    );
    expect(notes.skipped).toEqual([
      { path: 'a.json', reason: expect.stringContaining('1 annotation of pictures that it does not list') },
    ]);
  });

  it.each([
    [coco([{ id: 1, file_name: 'a.jpg' }]).slice(0, -9), /a\.json is not valid JSON/],
    [
      coco([{ id: 1, file_name: 'a.jpg' }]).replace('[]', '[{"image_id":1,"area":1,5}]'),
      /near byte \d+, in "annotations"/,
    ],
    [
      coco([
        { id: 1, file_name: 'a.jpg' },
        { id: 1, file_name: 'b.jpg' },
      ]),
      /ID 1 to both a.jpg and b.jpg/,
    ],
    [coco([{ id: 1, file_name: 'a.jpg' }, { id: 2 }]), /no file_name for the picture with ID 2/],
  ])('refuses a damaged file, saying where (%#)', async (text, message) => {
    await expect(readAll(aFolder({ 'a.json': text }))).rejects.toMatchObject({
      code: 'BAD_ANNOTATIONS',
      message: expect.stringMatching(message),
    });
  });
});
