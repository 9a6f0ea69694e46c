import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { auditPath } from '../../../src/catalog/audit/audit.js';
import { viewOf } from '../../../src/catalog/core/view.js';
import { exportSplit } from '../../../src/catalog/export/export-split.js';
import { forgetAnnotations } from '../../../src/catalog/export/forget-annotations.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { createSplit } from '../../../src/catalog/splits/create-split.js';
import { freezeSplit } from '../../../src/catalog/splits/freeze-split.js';
import { verifyExport } from '../../../src/catalog/splits/verify-export.js';
import { listExportFiles } from '../../../src/formats/manifest-files.js';
import { aCatalog } from '../../support/catalogs.js';
import { anImageFolder, aPicture, aYoloDataset, NAMES, picturesAt } from '../../support/datasets.js';
import { ingested, opened, readAll } from '../../support/reading.js';
import { aFile, aFolder, scratchPath, writeFiles } from '../../support/scratch.js';

const RATIOS = { ratios: { train: 50, val: 25, test: 25 } };

describe('where an export goes', () => {
  it('refuses a folder with anything in it, and one inside the source, even through a link', async () => {
    const { root, write } = await ingested(await anImageFolder());
    const [taken, link] = [aFolder({ 'mine.txt': 'x' }), scratchPath()];
    symlinkSync(root, link);
    await expect(write('csv', { out: taken })).rejects.toMatchObject({ code: 'OUT_EXISTS' });
    await expect(write('csv', { out: join(link, 'a/b') })).rejects.toMatchObject({ code: 'OUT_IN_SOURCE' });
    expect([readdirSync(taken), readdirSync(root)]).toEqual([['mine.txt'], ['test', 'train', 'val']]);
  });

  it('fills an empty folder with copies, not links', async () => {
    const { root, write } = await ingested(await anImageFolder());
    const { out, copied } = await write('imagefolder', { out: aFolder() });
    writeFileSync(join(out, 'train/cat/ash.jpg'), 'rewritten');
    expect([copied, readFileSync(join(root, 'train/cat/ash.jpg'))]).toEqual([12, await aPicture(1)]);
    expect(readdirSync(out)).toEqual(['manifest.header.json', 'manifest.jsonl', 'test', 'train', 'val']);
  });

  it.each([
    ['has changed', (path: string) => writeFileSync(path, 'other')],
    ['is gone', rmSync],
  ])('leaves nothing when a file %s', async (what, harm) => {
    const { root, write } = await ingested(await aYoloDataset(), RATIOS);
    harm(join(root, 'val/images/ivy.jpg'));
    const parent = aFolder();
    await expect(write('yolo', { out: join(parent, 'a/b') })).rejects.toMatchObject({
      code: 'SOURCE_CHANGED',
      message: expect.stringContaining(`ivy.jpg ${what}`),
    });
    expect(readdirSync(parent)).toEqual([]);
  });

  it('leaves nothing when it is stopped', async () => {
    const { write } = await ingested(await aYoloDataset(), RATIOS);
    const [out, controller] = [aFolder(), new AbortController()];
    await expect(
      write('coco', { out, signal: controller.signal, onProgress: () => controller.abort() }),
    ).rejects.toBeDefined();
    expect(readdirSync(out)).toEqual([]);
  });
});

describe('names in an export', () => {
  it.each(['yolo', 'voc', 'coco', 'huggingface', 'csv', 'imagefolder'] as const)(
    'keeps files that share a name, a stem or all but case in %s',
    async (format) => {
      const paths = ['train/images/a.jpg', 'train/images/a.png', 'train/images/A.jpg', 'training/images/a.jpg'];
      const labels = {
        'train/labels/a.txt': '0 .5 .5 .2 .2',
        'train/labels/A.txt': '0 .5 .5 .4 .4',
        'training/labels/a.txt': '0 .5 .5 .6 .6',
      };
      const { write } = await ingested({ ...(await picturesAt(paths)), ...labels });
      const { out, files } = await write(format);
      const pictures = files.filter((path) => /\.(jpg|png)$/.test(path));
      expect(new Set(pictures.map((path) => path.toLowerCase())).size).toBe(4);
      if (format === 'yolo' || format === 'voc')
        expect(files.filter((path) => /^(labels|Annotations)/.test(path))).toHaveLength(4);
      expect((await verifyExport(out)).problems).toEqual([]);
    },
  );

  it.each(['imagefolder', 'voc', 'coco', 'huggingface', 'csv'] as const)(
    'lets no label or partition lead out of the folder in %s',
    async (format) => {
      const table = 'path,label,split\na.jpg,../../up,../out\nb.jpg,/abs,..\nc.jpg,CON,..';
      const [catalog, root, parent] = [
        await aCatalog(),
        aFolder({ ...(await picturesAt(['a.jpg', 'b.jpg', 'c.jpg'])), 't.csv': table }),
        aFolder(),
      ];
      await ingest(catalog, join(root, 't.csv'));
      const { out, copied } = await exportSplit(catalog, 't', { format, out: join(parent, 'deep/er') });
      expect([copied, listExportFiles(dirname(parent)).filter((path) => !path.startsWith('data/deep/er/'))]).toEqual([
        3,
        [],
      ]);
      expect(Object.values((await readAll(out)).places).sort()).toEqual(['..', '..', '../out']);
    },
  );

  it('keeps formulas text and numbers numbers in a CSV, which reads back the same', async () => {
    const catalog = await aCatalog();
    await ingest(
      catalog,
      aFile('t.csv', 'id,label,split,patient,=note,group\n=1+1,@cat,train,007,-2.5,a\n7,dog,test,7,-1+1,b'),
    );
    const { text, out } = opened((await exportSplit(catalog, 't', { format: 'csv', out: scratchPath() })).out);
    expect(text('assets.csv').replace(/g\w{16}/g, 'G')).toBe(
      "id,path,label,split,group,sha256,identity,'=note,original_group\n7,,dog,test,G,,7,'-1+1,b\n'=1+1,,'@cat,train,G,,007,-2.5,a\n",
    );
    expect((await readAll(out)).rows.map(({ id, partition }) => [id, partition])).toEqual([
      ['7', 'test'],
      ['=1+1', 'train'],
    ]);
  });
});

describe('what an export says', () => {
  it('warns of a class that a partition lacks, and keeps its folder so that class numbers hold', async () => {
    const { write } = await ingested(await picturesAt(['train/cat/a.jpg', 'train/dog/b.jpg', 'test/dog/c.jpg']));
    const { out, warnings } = await write('imagefolder');
    expect([warnings, statSync(join(out, 'test/cat')).isDirectory()]).toEqual([['test has no asset of cat.'], true]);
  });

  it('lists files without copying them, where the format allows', async () => {
    const folder = await ingested(await anImageFolder());
    const lists = await folder.write('imagefolder', { copy: false });
    expect(lists.files).toEqual(['test.txt', 'train.txt', 'val.txt']);
    expect(lists.text('test.txt')).toContain(`${join(folder.root, 'test/cat/kapok.jpg')}\tcat\n`);
    await expect(folder.write('voc', { copy: false })).rejects.toMatchObject({ code: 'COPY_REQUIRED' });

    const { root, write } = await ingested(await aYoloDataset(), RATIOS);
    expect((await write('yolo', { copy: false })).files).toEqual(['data.yaml', 'test.txt', 'train.txt', 'val.txt']);
    expect(
      existsSync((await write('coco', { copy: false })).json('annotations/instances_val.json').images[0].file_name),
    ).toBe(true);
    writeFiles(root, { 'train/labels/ash.txt': '' });
    await expect(write('yolo', { copy: false })).rejects.toMatchObject({ code: 'SOURCE_CHANGED' });
  });

  it('describes itself in Croissant, and asks for what it cannot know', async () => {
    const { json, warnings } = await (await ingested(await anImageFolder())).write('croissant', {
      license: 'CC0-1.0',
      creator: 'Example',
    });
    expect(json('croissant.json').distribution[1]).toMatchObject({
      contentUrl: 'manifest.jsonl',
      sha256: json('manifest.header.json').manifestSha256,
    });
    expect(warnings).toEqual([expect.stringContaining('requires --url and --published')]);
  });
});

describe('annotations over time', () => {
  it('exports a frozen split as it was, from where the dataset is now', async () => {
    const { catalog, root, write } = await ingested(await aYoloDataset(), RATIOS);
    await freezeSplit(catalog, 'fresh');
    const before = await write('yolo');
    renameSync(writeFiles(root, { 'train/labels/ash.txt': '1 .5 .5 .5 .5' }), `${root}-moved`);
    await ingest(catalog, `${root}-moved`, { collection: 'data' });
    expect((await write('yolo')).text('manifest.files.jsonl')).toBe(before.text('manifest.files.jsonl'));
    expect((await write('yolo', {}, 'data')).text('labels/train/ash.txt')).toBe('1 .5 .5 .5 .5');
  });

  it('changes nothing when the same annotations come again', async () => {
    const { catalog, root } = await ingested(await aYoloDataset());
    expect((await ingest(catalog, root)).revision).toBe(1);
  });

  it("erases every version of one asset's annotations, for good", async () => {
    const { catalog, root, write } = await ingested({
      ...(await aYoloDataset()),
      'train/labels/ash.txt': '0 .111222 .5 .1 .1',
    });
    await ingest(catalog, writeFiles(root, { 'train/labels/ash.txt': '0 .111333 .5 .1 .1' }));
    const stored = () => readFileSync(join(catalog.dir, 'annotations.db'), 'latin1').match(/\.111[2-4]{3}/g);
    expect(stored()).toHaveLength(2);
    const view = await viewOf(catalog);
    await forgetAnnotations(
      view,
      (await view.graph.findNodes(view.at, 'asset', ['data/train/images/ash.jpg'])) as number[],
    );
    await ingest(catalog, writeFiles(root, { 'train/labels/ash.txt': '0 .111444 .5 .1 .1' }));
    expect(stored()).toBeNull();
    expect((await write('yolo')).files.filter((path) => path.startsWith('labels/'))).toHaveLength(11);
  });
});

describe('auditing an export', () => {
  /** Six pairs, joined in ways that neither names nor pixels show. */
  async function anExportWithLineage(format: 'coco' | 'csv' | 'imagefolder') {
    const lineage = [
      'p1,,,',
      'p1,,,',
      'p2,r1,s1,',
      'p3,r2,s1,',
      'p4,,,master',
      'p5,,,master',
      'p6,,,',
      'p7,,,ginkgo.jpg',
      'p8,,,',
      'p8,,,',
      'p9,,,',
      'p9,,,',
    ];
    const table = aFile(
      't.csv',
      ['path,identity,recording,session,derived_from', ...NAMES.map((name, i) => `${name}.jpg,${lineage[i]}`)].join(
        '\n',
      ),
    );
    const catalog = await aCatalog();
    await ingest(catalog, aFolder(await picturesAt(NAMES.map((name) => `${name}.jpg`))), { table });
    await createSplit(catalog, 'fresh', { ratios: { train: 50, test: 50 } });
    return {
      catalog,
      ...opened((await exportSplit(catalog, 'fresh', { format, out: join(scratchPath(), 'export') })).out),
    };
  }

  it.each(['coco', 'csv', 'imagefolder'] as const)(
    'finds the same groups in %s, in its own catalog and in a fresh one',
    async (format) => {
      const { catalog, out } = await anExportWithLineage(format);
      for (const each of [catalog, await aCatalog()]) {
        const { verdict, counts } = await auditPath(each, out);
        expect([verdict, counts]).toMatchObject([
          'clean',
          [
            { assets: 6, groups: 3 },
            { assets: 6, groups: 3 },
          ],
        ]);
      }
    },
  );

  it('finds a file that was moved to another partition under another name', async () => {
    const { out, files } = await anExportWithLineage('imagefolder');
    renameSync(join(out, files.find((path) => path.startsWith('test/'))!), join(out, 'train/new.jpg'));
    expect((await auditPath(await aCatalog(), out)).verdict).toBe('leaking');
  });

  it("finds a row that was moved in a CSV's split column", async () => {
    const { out, text } = await anExportWithLineage('csv');
    writeFiles(out, { 'assets.csv': text('assets.csv').replace(',test,', ',train,') });
    expect((await auditPath(await aCatalog(), out)).verdict).toBe('leaking');
  });
});
