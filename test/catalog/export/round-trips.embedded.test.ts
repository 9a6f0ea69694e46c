import { describe, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import { auditPath } from '../../../src/catalog/audit/audit.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { createSplit } from '../../../src/catalog/splits/create-split.js';
import { verifyExport } from '../../../src/catalog/splits/verify-export.js';
import { nameOf, stemOf } from '../../../src/model/file-names.js';
import { aCatalog } from '../../support/catalogs.js';
import {
  aCocoDataset,
  anImageFolder,
  aVocDataset,
  aVocFile,
  aYoloDataset,
  DETECTION_DATASETS,
  picturesAt,
} from '../../support/datasets.js';
import { ingested, readAll } from '../../support/reading.js';
import { aFolder } from '../../support/scratch.js';

const FORMATS = ['yolo', 'coco', 'voc', 'huggingface'] as const;
const RATIOS = { ratios: { train: 50, val: 25, test: 25 } };
const byName = (rows: any[], pick: (row: any) => unknown) =>
  Object.fromEntries(rows.map((row) => [nameOf(row.facts.path), pick(row)]));

describe.each(FORMATS)('exporting a dataset that came as %s', (source) => {
  it('keeps every box in every format, and every annotation in its own', async () => {
    const { root, write } = await ingested(await DETECTION_DATASETS[source](), RATIOS);
    const original = await readAll(root);
    for (const format of FORMATS) {
      const { out, jsonLines } = await write(format);
      const copy = await readAll(out);
      expect([copy.format, copy.notes.skipped, copy.notes.warnings]).toEqual([format, [], []]);
      expect(copy.places).toEqual(
        Object.fromEntries(jsonLines('manifest.jsonl').map(({ file, partition }) => [file, partition])),
      );
      const fact = format === source ? 'annotationHash' : 'labelCounts';
      expect(byName(copy.rows, ({ facts }) => facts[fact])).toEqual(byName(original.rows, ({ facts }) => facts[fact]));
      expect((await verifyExport(out)).problems).toEqual([]);
    }
  });

  it('gives each format its own coordinates', async () => {
    const { write } = await ingested(await DETECTION_DATASETS[source]());
    const rounded = (text: string) =>
      text
        .trim()
        .split(/\s+/)
        .map((value) => Number(Number(value).toFixed(4)));
    expect(rounded((await write('yolo')).text('labels/train/ash.txt'))).toEqual([0, 0.225, 0.35, 0.25, 0.5]);
    const { images, annotations } = (await write('coco')).json('annotations/instances_train.json');
    expect([images[0], annotations[0]]).toMatchObject([
      { file_name: 'ash.jpg', width: 80, height: 60 },
      { image_id: images[0].id, bbox: [8, 6, 20, 30], area: 600 },
    ]);
    expect((await write('voc')).text('Annotations/ash.xml')).toContain(
      '<xmin>9</xmin><ymin>7</ymin><xmax>28</xmax><ymax>36</ymax>',
    );
  });
});

describe('writing back', () => {
  it.each([
    ['yolo', aYoloDataset, /labels\//],
    ['voc', aVocDataset, /\.xml$/],
  ] as const)('keeps the bytes of %s files', async (format, make, isLabel) => {
    const files = await make();
    const written = await (await ingested(files, RATIOS)).write(format);
    const texts = (paths: string[], read: (path: string) => unknown) =>
      Object.fromEntries(paths.filter((path) => isLabel.test(path)).map((path) => [stemOf(path), read(path)]));
    expect(texts(written.files, written.text)).toEqual(texts(Object.keys(files), (path) => files[path]));
  });

  it("keeps COCO's unknown fields, long IDs, other tasks and masks", async () => {
    const image = { id: 'LONG', file_name: 'a.jpg', weather: { rain: true } };
    const instances = {
      info: { year: 2020 },
      licenses: [],
      notes: ['x'],
      categories: [
        { id: 0, name: 'cat' },
        { id: 5, name: 'cat', colour: 'red' },
      ],
      images: [image],
      annotations: [
        {
          id: 7,
          image_id: 'LONG',
          category_id: 5,
          segmentation: { counts: 'a\\b]', size: [1, 2] },
          iscrowd: 1,
          by: null,
        },
      ],
    };
    const panoptic = {
      images: [image],
      annotations: [{ image_id: 'LONG', file_name: 'a.png', segments_info: [{ id: 3, category_id: 5 }] }],
    };
    const captions = { images: [image], annotations: [{ id: 1, image_id: 'LONG', caption: 'A cat.' }] };
    const files = Object.entries({ instances, panoptic, captions }).map(([task, json]) => [
      `annotations/${task}_train.json`,
      JSON.stringify(json).replaceAll('"LONG"', '9007199254740993'),
    ]);
    const { write } = await ingested({
      ...(await picturesAt(['train/a.jpg'])),
      'annotations/panoptic_train/a.png': 'mask',
      ...Object.fromEntries(files),
    });
    const { text } = await write('coco');
    const read = (task: string) =>
      JSON.parse(text(`annotations/${task}_train.json`).replaceAll('9007199254740993', '"LONG"'));
    expect(read('instances')).toEqual(instances);
    expect([read('panoptic'), read('captions')]).toMatchObject([panoptic, captions]);
    expect(text('annotations/panoptic_train/a.png')).toBe('mask');
  });

  it('renumbers COCO IDs only where two files collide in one', async () => {
    const { json } = await (await ingested(await aCocoDataset(), { ratios: { train: 92, test: 8 } })).write('coco');
    const { images, annotations } = json('annotations/instances_train.json');
    for (const list of [images, annotations]) expect(new Set(list.map(({ id }: any) => id)).size).toBe(list.length);
    expect(images.map(({ id }: any) => id)).toEqual(expect.arrayContaining([1, 2]));
  });

  it.each([
    {
      images: [
        { id: 1, file_name: 'v/a.jpg', video_id: 3, frame_index: 0 },
        { id: 2, file_name: 'v/b.jpg', video_id: 3, frame_index: 30 },
      ],
      videos: [{ id: 3, name: 'v', fps: 30 }],
      tracks: [{ id: 8, video_id: 3, category_id: 1 }],
      annotations: [1, 2].map((id) => ({
        id,
        image_id: id,
        video_id: 3,
        track_id: 8,
        category_id: 1,
        bbox: [1, 2, 3, id],
      })),
    },
    {
      videos: [{ id: 3, length: 2, file_names: ['v/a.jpg', 'v/b.jpg'] }],
      annotations: [{ id: 4, video_id: 3, category_id: 1, length: 1, bboxes: [null, [1, 2, 3, 4]], areas: [null, 12] }],
    },
  ])('keeps a video dialect (%#)', async (dialect) => {
    const source = { info: {}, licenses: [], categories: [{ id: 1, name: 'cat' }], ...dialect };
    const { write } = await ingested({
      ...(await picturesAt(['train/v/a.jpg', 'train/v/b.jpg'])),
      'train.json': JSON.stringify(source),
    });
    expect((await write('coco')).json('annotations/instances_train.json')).toEqual(source);
  });

  it('drops the folders that only wrap a dataset, and keeps its licence', async () => {
    const files = await picturesAt(['x/y/seg_train/cat/g1/a.jpg', 'x/y/seg_test/cat/b.jpg']);
    const written = await (await ingested({ ...files, 'LICENSE.txt': 'MIT' })).write('imagefolder');
    expect(written.files).toEqual(['LICENSE.txt', 'test/cat/b.jpg', 'train/cat/g1/a.jpg']);
  });

  it("keeps VOC's masks and class lists", async () => {
    const extra = { 'SegmentationClass/ash.png': 'mask', 'ImageSets/Main/cat_train.txt': 'ash  1\nbirch -1\n' };
    const { text } = await (await ingested({ ...(await aVocDataset()), ...extra })).write('voc');
    for (const [path, content] of Object.entries({ ...extra, 'ImageSets/Segmentation/train.txt': 'ash\n' }))
      expect(text(path)).toBe(content);
  });

  it('keeps the rows of a Hugging Face folder, with their masks and 007 as text', async () => {
    const metadata =
      'file_name,mask_file_name,code,score,split\nx/a.jpg,m/a.png,007,1.5,train\nx/a.jpg,m/a.png,8,2,train';
    const { write } = await ingested({
      ...(await picturesAt(['x/a.jpg'])),
      'm/a.png': 'mask',
      'metadata.csv': metadata,
    });
    const { jsonLines, text } = await write('huggingface');
    const row = { file_name: 'a.jpg', mask_file_name: 'masks/a.png', split: 'train' };
    expect(jsonLines('train/metadata.jsonl')).toMatchObject([
      { ...row, code: '007', score: 1.5 },
      { ...row, code: '8', score: 2 },
    ]);
    expect(text('train/masks/a.png')).toBe('mask');
  });

  it("keeps a plain folder's masks and captions", async () => {
    const files = {
      ...(await picturesAt(['train/images/a.jpg', 'test/images/b.jpg'])),
      'train/masks/a.png': 'mask',
      'test/images/b.txt': 'A cat.',
    };
    const { text, out } = await (await ingested(files)).write('imagefolder');
    expect([text('masks/train/a.png'), text('test/b.txt')]).toEqual(['mask', 'A cat.']);
    expect((await readAll(out)).places).toEqual({ 'test/b.jpg': 'test', 'train/a.jpg': 'train' });
  });

  it('merges the classes of two YOLO datasets by name', async () => {
    const { catalog, write } = await ingested(await aYoloDataset());
    const other = {
      ...(await picturesAt(['images/z.jpg'], 50)),
      'labels/z.txt': '0 .5 .5 .1 .1\n1 .5 .5 .2 .2\n',
      'data.yaml': 'train: images\nnames: [dog, "no"]',
    };
    await ingest(catalog, aFolder(other, 'more'));
    await createSplit(catalog, 'both', { all: true, ...RATIOS });
    const { text, files } = await write('yolo', {}, 'both');
    expect(parse(text('data.yaml'), { version: '1.1' }).names).toEqual(['cat', 'dog', 'no']);
    expect(text(files.find((path) => path.endsWith('z.txt'))!)).toBe('1 .5 .5 .1 .1\n2 .5 .5 .2 .2\n');
  });

  it('exports annotation files that were ingested one by one', async () => {
    const { catalog, write } = await ingested(await picturesAt(['a.jpg'], 50));
    const one = (name: string) =>
      JSON.stringify({ images: [{ id: 1, file_name: name }], annotations: [{ id: 1, image_id: 1, caption: name }] });
    const parts = aFolder({
      ...(await picturesAt(['train/a.jpg', 'test/b.jpg'])),
      'train/x.json': one('a.jpg'),
      'test/x.json': one('b.jpg'),
    });
    await ingest(catalog, [`${parts}/train`, `${parts}/test`], { collection: 'parts' });
    expect((await write('coco', {}, 'parts')).json('annotations/instances_test.json').annotations[0].caption).toBe(
      'b.jpg',
    );
  });
});

describe('converting', () => {
  const withAnnotations = async (annotations: object[]) => ({
    ...(await picturesAt(['train/a.jpg'])),
    'train.json': JSON.stringify({
      images: [{ id: 1, file_name: 'a.jpg' }],
      categories: [{ id: 1, name: 'cat' }],
      annotations: annotations.map((each) => ({ image_id: 1, category_id: 1, ...each })),
    }),
  });

  it('says what cannot be carried, cuts boxes to the picture, and writes outlines on request', async () => {
    const outlined = { bbox: [-8, 0, 48, 30], segmentation: [[0, 0, 40, 0, 40, 30]], colour: 'red' };
    const { write } = await ingested(await withAnnotations([outlined, { bbox: [0, 0, 9, 9], iscrowd: 1 }]));
    const boxes = await write('yolo');
    expect(boxes.text('labels/train/a.txt')).toBe('0 0.25 0.25 0.5 0.5\n');
    expect(boxes.warnings.join('\n')).toMatch(/"colour" cannot be carried.*crowd.*--polygons/s);
    expect((await write('yolo', { polygons: true })).text('labels/train/a.txt')).toBe('0 0 0 0.5 0 0.5 0.5\n');
  });

  it('turns YOLO outlines and poses into COCO ones', async () => {
    const first = async (labels: string, settings = '') => {
      const files = {
        ...(await picturesAt(['images/a.jpg'])),
        'labels/a.txt': labels,
        'data.yaml': `train: images\nnc: 1\n${settings}`,
      };
      return (await (await ingested(files)).write('coco')).json('annotations/instances_train.json').annotations[0];
    };
    expect(await first('0 0 0 .5 0 .5 .5')).toMatchObject({
      bbox: [0, 0, 40, 30],
      segmentation: [[0, 0, 40, 0, 40, 30]],
      area: 600,
    });
    expect(await first('0 .5 .5 1 1 .5 .5', 'kpt_shape: [1, 2]')).toMatchObject({
      keypoints: [40, 30, 2],
      num_keypoints: 1,
    });
  });

  it('refuses to turn objects without boxes into empty pictures, or several labels into one folder', async () => {
    await expect((await ingested(await withAnnotations([{}]))).write('yolo')).rejects.toMatchObject({
      code: 'CANNOT_CONVERT',
    });
    await expect((await ingested(await aYoloDataset())).write('imagefolder')).rejects.toMatchObject({
      code: 'CANNOT_CONVERT',
    });
  });

  it.each(FORMATS)('never makes an unlisted picture a negative in %s', async (format) => {
    const files = {
      ...(await picturesAt(['test/a.jpg', 'train/b.jpg', 'test/stray.jpg'])),
      'test/a.xml': aVocFile('a.jpg', [{ label: 'cat', box: [1, 1, 9, 9] }]),
      'train/b.xml': aVocFile('b.jpg', []),
    };
    const { out, files: written, text, warnings } = await (await ingested(files)).write(format);
    expect(written.filter((path) => path.includes('stray') || text(path).includes('stray'))).toEqual([
      'unlisted/test/stray.jpg',
    ]);
    expect(warnings.join()).toContain('1 asset: no annotations');
    const { rows } = await readAll(out);
    expect(byName(rows, ({ facts, partition }) => [partition, facts.unlisted])).toEqual({
      'a.jpg': ['test', undefined],
      'b.jpg': ['train', undefined],
      'stray.jpg': ['test', true],
    });
  });

  it('keeps pictures whose COCO annotations are withheld out of the annotated files', async () => {
    const files = {
      ...(await withAnnotations([])),
      ...(await picturesAt(['test/b.jpg'], 9)),
      'image_info_test.json': '{"images":[{"id":1,"file_name":"b.jpg"}]}',
    };
    expect((await (await ingested(files)).write('coco')).json('annotations/image_info_test.json')).not.toHaveProperty(
      'annotations',
    );
  });
});

describe('a split of classes in folds', () => {
  it('audits clean in every format, with its folds and labels', async () => {
    const { write } = await ingested(await anImageFolder(), { folds: 3, ratios: { test: 25 } });
    const auditor = await aCatalog();
    for (const format of [...FORMATS, 'imagefolder', 'csv', 'croissant', 'manifest'] as const) {
      const { verdict, partitions, labels, skipped } = await auditPath(auditor, (await write(format)).out, {
        collection: format,
      });
      expect([format, verdict, partitions]).toEqual([format, 'clean', { test: 3, fold0: 3, fold1: 3, fold2: 3 }]);
      expect([labels.map(({ label }) => label).sort(), skipped]).toEqual([['cat', 'dog'], []]);
    }
  });

  it('has one configuration for each fold, or a fold column', async () => {
    const { write } = await ingested(await aYoloDataset(), { folds: 3, ratios: { test: 25 } });
    const [yolo, coco, voc, hub, csv] = [
      await write('yolo'),
      await write('coco'),
      await write('voc'),
      await write('huggingface'),
      await write('csv'),
    ];
    expect(parse(yolo.text('fold1.yaml'))).toMatchObject({
      train: ['images/fold0', 'images/fold2'],
      val: 'images/fold1',
      test: 'images/test',
    });
    expect(
      new Set(
        coco.json('annotations/instances_fold1_train.json').images.map(({ file_name }: any) => file_name.slice(0, 6)),
      ),
    ).toEqual(new Set(['fold0/', 'fold2/']));
    expect(voc.text('ImageSets/Main/fold1_val.txt')).toBe(voc.text('ImageSets/Main/fold1.txt'));
    expect(parse(hub.text('README.md').split('---')[1]!).configs[1].data_files[1]).toEqual({
      split: 'validation',
      path: ['fold1/**'],
    });
    expect(csv.text('assets.csv')).toMatch(/^id,path,label,split,group,sha256,fold\n.*,fold2,g\w+,\w+,2$/ms);
    for (const { out } of [yolo, coco, voc, hub])
      expect(new Set(Object.values((await readAll(out)).places))).toEqual(new Set(['test', 'fold0', 'fold1', 'fold2']));
  });
});
