import { describe, expect, it } from '@jest/globals';
import { unlink } from '../../../src/catalog/grouping/links.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { aCatalog } from '../../support/catalogs.js';
import { groupWords } from '../grouping/lineage-tables.js';
import { aPictureFolder, frame, inferred, photo, times } from './inference.js';

const rf = (stem, n) => `${stem}_jpg.rf.${String(n).padStart(32, 'a')}.jpg`;

describe('Roboflow names', () => {
  it('give source, recording and frame, and mark training variants augmented', async () => {
    const [a, b, c] = [
      `train/${rf('hall_mp4-13', 1)}`,
      `train/${rf('hall_mp4-13', 2)}`,
      `valid/${rf('hall_mp4-14', 3)}`,
    ];
    const { links, rows } = await inferred({ [a]: photo(1), [b]: photo(1).flop(), [c]: photo(2) });
    expect([links[a], links[b], links[c]]).toEqual([13, 13, 14].map((n) => `recording:hall source:hall_mp4-${n}`));
    expect([a, b, c].map((path) => rows[path]!.facts.augmented)).toEqual([true, true, undefined]);
    expect(rows[c]!.links).toContainEqual(
      expect.objectContaining({
        origin: { type: 'NAME', source: 'frame name' },
        detail: { frame: 14, reason: expect.any(String) },
      }),
    );
  });

  it('join a generic stem across partitions only where it is one picture', async () => {
    const copy = { [`train/${rf('1', 1)}`]: photo(1), [`test/${rf('1', 2)}`]: photo(1).rotate(90) };
    const { bound, warnings } = await inferred({
      ...copy,
      [`train/${rf('2', 3)}`]: photo(2),
      [`test/${rf('2', 4)}`]: photo(3),
    });
    expect(bound.sort()).toEqual(Object.keys(copy).sort());
    expect(warnings).toEqual([expect.stringContaining('would join 2 files')]);
  });

  it('join mosaics, which are not alike, where the export made as many of every picture', async () => {
    const { bound } = await inferred(times(12, (i) => ({ [`train/${rf(`p${i >> 1}`, i)}`]: photo(i) })));
    expect(bound).toHaveLength(12);
  });
});

describe('frame names', () => {
  const dealt = (i) => (i % 3 ? 'train' : 'test');

  it('show shuffled frames to share recordings, from the names alone', async () => {
    const { rows } = await inferred(
      times(9, (i) => ({ [`${i < 6 ? 'train' : 'test'}/rec${'ABC'[i % 3]}_000${i}.jpg`]: photo(i) })),
    );
    expect(rows['test/recB_0007.jpg']).toMatchObject({
      facts: { type: 'FRAME' },
      links: [{ target: 'recB', detail: { frame: 7 } }],
    });
    expect(rows['train/recB_0004.jpg']!.links).toMatchObject([{ target: 'recB', detail: { frame: 4 } }]);
  });

  it('bind a counter that runs like a video, and not one over unrelated pictures', async () => {
    const { links } = await inferred(
      times(9, (i) => ({ [`${dealt(i)}/hall_${i}.jpg`]: frame(1, i), [`${dealt(i)}/misc_${i}.jpg`]: photo(10 + i) })),
    );
    expect(new Set(Object.values(links))).toEqual(new Set(['recording:hall', 'recording:misc?']));
  });

  it('take the folder for the recording where the numbers start again in each', async () => {
    const { links } = await inferred(
      times(8, (i) => ({ [`${dealt(i)}/run/a/${i}.jpg`]: frame(1, i), [`train/run/b/${i}.jpg`]: frame(2, i) })),
    );
    expect(new Set(Object.values(links))).toEqual(new Set(['recording:run/a', 'recording:run/b']));
  });

  it('keep apart two videos of one name, and join a video to its frames', async () => {
    const files = times(2, (i) => ({ [`cat/video1_${i}.jpg`]: photo(i), [`dog/video1_${i}.jpg`]: photo(i + 2) }));
    const { links } = await inferred({ ...files, 'x.mp4': 'video', 'x.mp4_7.jpg': photo(5) });
    expect(links).toMatchObject({
      'cat/video1_0.jpg': 'recording:cat/video1',
      'dog/video1_0.jpg': 'recording:dog/video1',
    });
    expect([links['x.mp4'], links['x.mp4_7.jpg']]).toEqual(['recording:x', 'recording:x']);
  });

  it('warn that lineage is missing where one counter runs through two videos', async () => {
    const { links, warnings } = await inferred(
      times(24, (i) => ({ [`${dealt(i)}/${i}.jpg`]: frame(i < 12 ? 1 : 2, i) })),
    );
    expect([links, warnings]).toEqual([{}, [expect.stringContaining('lineage is missing')]]);
  });

  it('never merge a class by its counter', async () => {
    const { links } = await inferred(
      times(8, (i) => ({ [`cat/cat.${i}.jpg`]: frame(1, i), [`dog/dog.${i}.jpg`]: frame(2, i) })),
    );
    expect(links).toEqual({});
  });

  it('never merge a large class by a counter under another name', async () => {
    const slices = [await frame(1, 0).jpeg().toBuffer(), await frame(2, 0).jpeg().toBuffer()];
    const { links } = await inferred(
      times(101, (i) => ({ [`glioma/gl_${i}.jpg`]: slices[0], [`none/no_${i}.jpg`]: slices[1] })),
    );
    expect(links).toEqual({});
  });

  it('give way to a declared recording', async () => {
    const { links } = await inferred({ 'day1/a_mp4-1.jpg': photo(1) }, { patterns: ['{recording}/{*}'] });
    expect(links).toEqual({ 'day1/a_mp4-1.jpg': 'recording:day1' });
  });
});

describe('variant and tile names', () => {
  it('derive a variant from its original, across partitions', async () => {
    const { links, rows } = await inferred({
      ...{ 'test/a.jpg': photo(1), 'train/a_flip.jpg': photo(1).flop().modulate({ brightness: 1.2 }) },
      ...{ 'train/IMG_1234.jpg': photo(2), 'train/IMG_E1234.jpg': photo(2).greyscale() },
    });
    expect(links).toEqual({
      'train/a_flip.jpg': 'derived_from:data/test/a.jpg',
      'train/IMG_E1234.jpg': 'derived_from:data/train/IMG_1234.jpg',
    });
    expect(rows['train/a_flip.jpg']).toMatchObject({
      facts: { augmented: true },
      links: [{ detail: { operation: 'flip' } }],
    });
    expect(rows['train/IMG_E1234.jpg']!.facts.augmented).toBeUndefined();
  });

  it('keep to the folder where a stem is used again in the next', async () => {
    const { links } = await inferred({
      'train/1.jpg': photo(1),
      'train/1_flip.jpg': photo(1).flop(),
      'test/1.jpg': photo(2),
    });
    expect(links).toEqual({ 'train/1_flip.jpg': 'derived_from:data/train/1.jpg' });
  });

  it('bind strong crops where the rule holds in the dataset, and nothing where it is coincidence', async () => {
    const cropped = (seed) => photo(seed).extract({ left: 14, top: 4, width: 76, height: 60 });
    const pairs = (shift) =>
      times(20, (i) => ({ [`train/p${i}x.jpg`]: photo(i), [`test/p${i}x_aug.jpg`]: cropped(i + shift) }));
    expect((await inferred(pairs(0))).bound).toHaveLength(20);
    expect((await inferred(pairs(50))).bound).toEqual([]);
  });

  it('join the tiles of one picture, though they are not alike', async () => {
    const { links } = await inferred({
      'train/s1_x0_y0.jpg': photo(1),
      'test/s1_x96_y0.jpg': photo(2),
      'test/s2_x0_y0.jpg': photo(3),
    });
    expect(links).toEqual({ 'train/s1_x0_y0.jpg': 'source:s1', 'test/s1_x96_y0.jpg': 'source:s1' });
  });

  it('make no cycle with a declared parent', async () => {
    const files = { 'a.jpg': photo(1), 'a_flip.jpg': photo(1).flop() };
    const { links } = await inferred(files, {
      table: `${await aPictureFolder({ 't.csv': 'file,parent\na.jpg,a_flip.jpg\n' })}/t.csv`,
    });
    expect(links['a_flip.jpg']).toBe('source:a');
  });
});

describe('names that prove nothing', () => {
  it('link no pictures by a reused stem', async () => {
    expect((await inferred({ 'IMG_0001.jpg': photo(1), 'IMG_0001.png': photo(2) })).links).toEqual({});
  });

  it('print a pattern that works, where a name only looks like a key', async () => {
    const files = times(6, (i) => ({ [`0001234${i >> 1}_00${i % 2}.png`]: photo(i) }));
    const { links, warnings } = await inferred(files);
    expect(links).toEqual({});
    const keyed = await inferred(files, { patterns: [/--pattern '(.*)'/.exec(warnings[0]!)![1]] });
    expect([keyed.links['00012342_001.png'], keyed.warnings]).toEqual(['identity:00012342', []]);
  });
});

describe('inferred links in a catalog', () => {
  const frames = () => aPictureFolder({ 'a_mp4-1.jpg': photo(1), 'a_mp4-2.jpg': photo(2) });
  const sizes = async (catalog) => (await groupWords(catalog)).length;

  it('belong to their collection, and go with infer: false', async () => {
    const [catalog, dir] = [await aCatalog(), await frames()];
    await ingest(catalog, dir);
    await ingest(catalog, await frames(), { collection: 'other' });
    expect(await sizes(catalog)).toBe(2);
    expect(await ingest(catalog, dir)).toMatchObject({ revision: 2 });
    await ingest(catalog, dir, { infer: false });
    expect(await sizes(catalog)).toBe(3);
  });

  it('stay away once taken back', async () => {
    const [catalog, dir] = [await aCatalog(), await frames()];
    await ingest(catalog, dir);
    await unlink(catalog, [{ from: 'data/a_mp4-1.jpg', to: 'recording:data/a' }], { by: 'test' });
    await ingest(catalog, dir);
    expect(await sizes(catalog)).toBe(2);
  });
});
