import { describe, expect, it } from '@jest/globals';
import { aHuggingFaceDataset, picturesAt } from '../../support/datasets.js';
import { readAll } from '../../support/reading.js';
import { aFolder } from '../../support/scratch.js';

describe('reading a Hugging Face folder', () => {
  it('keeps partitions, objects and further columns', async () => {
    const { format, row, notes } = await readAll(aFolder(await aHuggingFaceDataset()));
    expect([format, notes.skipped]).toEqual(['huggingface', []]);
    expect(row('val/juniper.jpg')).toMatchObject({ partition: 'val', facts: { labelCounts: { cat: 1, dog: 1 } } });
    expect(row('val/juniper.jpg').facts.attributes).toEqual({ caption: 'by the juniper' });
  });

  it('lets the folder decide where files have split prefixes, and marks files without a row', async () => {
    const { row } = await readAll(
      aFolder({
        ...(await picturesAt(['validation/train_1.png', 'validation/val_2.png', 'train/train_1.png'])),
        'validation/metadata.csv': 'id;file_name;label;patient_id\n1;train_1.png;cat;007',
        'train/metadata.csv': 'id,file_name,label,patient_id\n1,train_1.png,dog,7',
      }),
    );
    expect(row('validation/train_1.png')).toMatchObject({
      partition: 'val',
      facts: { labels: ['cat'] },
      links: [{ kind: 'identity', target: '007' }],
    });
    expect(row('validation/train_1.png').id).toBeUndefined();
    expect(row('validation/val_2.png')).toMatchObject({ partition: 'val', facts: { unlisted: true } });
  });

  it("follows the README's splits, in a folder of videos too", async () => {
    const readme =
      '---\nconfigs:\n- config_name: default\n  data_files:\n  - {split: train, path: "x/**"}\n  - {split: validation, path: ["y/*.mp4"]}\n---\n';
    const files = {
      'x/a.mp4': 'a',
      'y/b.mp4': 'b',
      'metadata.jsonl': '{"file_name":"x/a.mp4"}\n{"file_name":"y/b.mp4"}',
      'README.md': readme,
    };
    const { places, rows } = await readAll(aFolder(files));
    expect([places, rows[0]!.facts.type]).toEqual([{ 'x/a.mp4': 'train', 'y/b.mp4': 'val' }, 'VIDEO']);
  });

  it('joins the files of one example, and takes its mask for no asset', async () => {
    const metadata = '{"left_file_name":"l.jpg","right_file_name":"r.jpg","mask_file_name":"m.png"}';
    const { rows } = await readAll(
      aFolder({ ...(await picturesAt(['l.jpg', 'r.jpg', 'm.png'])), 'metadata.jsonl': metadata }),
    );
    expect(rows.map(({ facts, links }) => [facts.path, links![0]!.target])).toEqual([
      ['l.jpg', 'data/l.jpg'],
      ['r.jpg', 'data/l.jpg'],
    ]);
  });
});

describe("reading Roboflow's other exports", () => {
  const createMl = [
    { image: 'a.jpg', annotations: [{ label: 'cat', coordinates: { x: 5, y: 5, width: 4, height: 2 } }] },
  ];
  it.each([
    ['valid/_annotations.createml.json', JSON.stringify(createMl)],
    ['valid/_annotations.csv', 'filename,width,height,class,xmin,ymin,xmax,ymax\n\na.jpg,80,60,cat,3,4,7,6'],
    ['valid/_classes.csv', 'filename, cat, dog\na.jpg, 1, 0'],
    ['valid/labelTxt/a.txt', '3 4 7 4 7 6 3 6 cat 0'],
  ])('reads %s', async (path, text) => {
    const picture = path.includes('labelTxt') ? 'valid/images/a.jpg' : 'valid/a.jpg';
    const { rows } = await readAll(aFolder({ ...(await picturesAt([picture])), [path]: text }));
    expect(rows).toMatchObject([{ partition: 'val', onDisk: true, facts: { labels: ['cat'] } }]);
  });
});
