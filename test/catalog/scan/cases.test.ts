import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { scan } from '../../../src/catalog/scan/scan.js';
import { aCatalog } from '../../support/catalogs.js';
import { aMosaic, aPage, aPhoto, asJpeg, asPng, edited, editing, seeded } from '../../support/pictures.js';
import { findingsIn, numberedFiles, scanned } from '../../support/scans.js';

const photo = aPhoto(1);

describe('scan keeps apart', () => {
  it('pages of one layout, but links one to its rescaled copy with wider margins', async () => {
    const margins = { top: 30, bottom: 30, left: 40, right: 40, background: 'white' };
    const { lines } = await scanned({
      ...numberedFiles('page', 10, (i) => asJpeg(aPage(i))),
      'copy.jpg': editing(aPage(3)).resize(350).extend(margins).jpeg().toBuffer(),
    });
    expect(lines).toEqual([expect.stringMatching(/^copy.jpg page3.jpg COPY/)]);
  });

  it.each([
    ['all above 255', 300, 200],
    ['from 0 to 4,000', 0, 16],
  ])('two 16-bit pictures with values %s, and matches each to its own 8-bit copy', async (_, least, gain) => {
    const deep = (seed: number) => {
      const data = Uint16Array.from(aPhoto(seed).data, (value) => least + value * gain);
      return sharp(data, { raw: { width: 320, height: 240, channels: 3 } })
        .toColourspace('grey16')
        .png()
        .toBuffer();
    };
    const { groups, edges } = await scanned({
      'a16.png': deep(1),
      'a8.png': asPng(aPhoto(1)),
      'b16.png': deep(2),
      'b8.png': asPng(aPhoto(2)),
    });
    expect(groups).toEqual([
      ['a16.png', 'a8.png'],
      ['b16.png', 'b8.png'],
    ]);
    expect(edges).toHaveLength(2);
  });

  it('black, white and nearly black pictures, even with the same bytes, and counts them', async () => {
    const random = seeded(1);
    const flat = (valueAt: () => number) => asPng({ ...photo, data: photo.data.map(valueAt) });
    const files = {
      'a.png': flat(() => 0),
      'b.png': flat(() => 0),
      'c.png': flat(() => 255),
      'd.png': flat(() => random() * 6),
    };
    const { result, edges } = await scanned(files);
    expect([result.blank, edges]).toEqual([4, []]);
  });

  it('a photo and the next shot, by the kind of edge', async () => {
    // The camera has moved a little, and the near third of the view further than the rest.
    const wide = aPhoto(7, 360, 240);
    const near = await editing(wide).extract({ left: 24, top: 165, width: 320, height: 75 }).png().toBuffer();
    const shot = (left: number) => editing(wide).extract({ left, top: 0, width: 320, height: 240 });
    const { lines } = await scanned({
      'again.jpg': shot(0).jpeg({ quality: 60 }).toBuffer(),
      'next.jpg': shot(6)
        .composite([{ input: near, left: 0, top: 165 }])
        .jpeg()
        .toBuffer(),
      'photo.png': shot(0).png().toBuffer(),
    });
    expect(lines).toEqual(
      expect.arrayContaining(['again.jpg photo.png COPY CONFIRMED', 'next.jpg photo.png RELATED PENDING']),
    );
  });

  it('unrelated pictures of one name, and any few distinct ones', async () => {
    const files = { 'IMG_0001.jpg': asJpeg(photo), 'IMG_0001.png': asPng(aPhoto(2)) };
    const { result, edges } = await scanned({ ...files, ...numberedFiles('other', 5, (i) => asJpeg(aPhoto(10 + i))) });
    expect([result.scanned, edges]).toEqual([7, []]);
    expect((await scanned({ 'one.jpg': asJpeg(photo) })).edges).toEqual([]);
    expect(await scan(await aCatalog())).toMatchObject({ scanned: 0, revision: 0 });
  });

  it('two animations that share only their first frame', async () => {
    const animation = async (seed: number, effort: number) => {
      const frames = await Promise.all([photo, aPhoto(seed)].map(asPng));
      return sharp(frames, { join: { animated: true } })
        .webp({ lossless: true, effort })
        .toBuffer();
    };
    const { groups, edges } = await scanned({
      'a.webp': animation(2, 0),
      'a2.webp': animation(2, 1),
      'b.webp': animation(3, 0),
    });
    expect(groups).toEqual([['a.webp', 'a2.webp']]);
    expect(edges.filter(({ status }) => status === 'PENDING')).not.toEqual([]);
  });
});

describe('scan joins', () => {
  it('one picture under all eight orientation tags', async () => {
    const tagged = (i: number) =>
      editing(photo)
        .withMetadata({ orientation: i + 1 })
        .jpeg()
        .toBuffer();
    expect((await scanned(numberedFiles('tag', 8, tagged))).groups.map((group) => group.length)).toEqual([8]);
  });

  it('the eight symmetries of a picture, and names the transform', async () => {
    const turned = (i: number) =>
      editing(photo)
        .flop(i > 3)
        .rotate(90 * i)
        .jpeg({ quality: 70 })
        .toBuffer();
    const { groups, edges } = await scanned(numberedFiles('s', 8, turned));
    expect(groups.map((group) => group.length)).toEqual([8]);
    const evidence = (b: string) => edges.find((edge) => edge.a === 's0.jpg' && edge.b === b)?.evidence;
    expect(['s1.jpg', 's3.jpg', 's4.jpg'].map(evidence)).toEqual(['turned 90°', 'turned -90°', 'mirrored']);
  });

  it('the same pixels as grey, RGB and opaque RGBA, in a star', async () => {
    const grey = await editing(photo).toColourspace('b-w').png().toBuffer();
    const { edges } = await scanned({
      'a.png': grey,
      'b.png': sharp(grey).toColourspace('srgb').png().toBuffer(),
      'c.png': sharp(grey).toColourspace('srgb').ensureAlpha().png().toBuffer(),
      'd.png': grey,
    });
    expect(edges.map(({ a, b, kind, evidence }) => [a, b, kind, evidence].join(' ')).sort()).toEqual([
      'a.png b.png IDENTICAL same pixels',
      'a.png c.png IDENTICAL same pixels',
      'a.png d.png IDENTICAL same bytes',
    ]);
  });

  it.each([
    ['a photo', photo],
    ['a bare ramp', { ...photo, data: photo.data.map((_, i) => ((i / 3) % 320) / 2) }],
  ])('a JPEG of %s and the PNG of its pixels, as identical', async (_, picture) => {
    const jpeg = await asJpeg(picture);
    const { lines } = await scanned({
      'a.jpg': jpeg,
      'b.png': sharp(jpeg).png().toBuffer(),
      'c.jpg': asJpeg(picture, 70),
    });
    expect(lines).toContain('a.jpg b.png IDENTICAL CONFIRMED');
    expect(lines.filter((line) => line.includes('IDENTICAL'))).toHaveLength(1);
  });

  it('the same pixels in two files too large to be decoded whole', async () => {
    const large = (compressionLevel: number) => editing(photo).resize(2000).png({ compressionLevel }).toBuffer();
    expect((await scanned({ 'a.png': large(0), 'b.png': large(1) })).lines).toEqual([
      'a.png b.png IDENTICAL CONFIRMED',
    ]);
  });

  it('each of 200 pictures to its turned and recompressed copy, and to nothing else', async () => {
    const photos = Array.from({ length: 200 }, (_, i) => aPhoto(i, 64, 48));
    const { lines } = await scanned({
      ...numberedFiles('a', 200, (i) => asJpeg(photos[i]!)),
      ...numberedFiles('b', 200, (i) =>
        editing(photos[i]!)
          .rotate(90 * (1 + (i % 3)))
          .jpeg({ quality: 70 })
          .toBuffer(),
      ),
    });
    expect(lines).toEqual(photos.map((_, i) => `a${i}.jpg b${i}.jpg COPY CONFIRMED`).sort());
  });

  it('a picture at 8% brightness to its re-encode', async () => {
    const dark = await edited(photo, (image) => image.linear(0.08, 0), 95);
    expect((await scanned({ 'a.png': asPng(dark), 'b.jpg': asJpeg(dark, 85) })).lines).toEqual([
      expect.stringMatching(/^a.png b.jpg COPY/),
    ]);
  });

  it('two crowds of copies, though each fills its own members’ lists of neighbours', async () => {
    const crop = await edited(photo, (image) => image.extract({ left: 30, top: 20, width: 250, height: 190 }));
    const { groups, edges } = await scanned({
      ...numberedFiles('train', 40, (i) => asJpeg(photo, 55 + i)),
      ...numberedFiles('test', 40, (i) => asJpeg(crop, 55 + i)),
    });
    expect([groups.map((group) => group.length), edges.length]).toEqual([[80], 79]);
  });

  it('no parts of a mosaic to each other, and leads from the mosaic to each', async () => {
    const parts = [2, 3, 4, 5].map((seed) => aPhoto(seed));
    const { edges, groups } = await scanned({
      ...numberedFiles('part', 4, (i) => asJpeg(parts[i]!)),
      'z.jpg': asJpeg(await aMosaic(parts)),
    });
    expect(edges.map(({ a, kind, status }) => [a, kind, status])).toEqual(
      Array(4).fill(['z.jpg', 'CONTAINS', 'CONFIRMED']),
    );
    expect(groups).toEqual([]);
  });
});

describe('scan names, and goes on past,', () => {
  it('damaged files, and kinds that it does not decode', async () => {
    const jpeg = await asJpeg(aPhoto(2));
    const { result, lines, states } = await scanned({
      'a.jpg': asJpeg(photo),
      'b.png': asPng(photo),
      'short.jpg': jpeg.subarray(0, -24),
      'half.jpg': jpeg.subarray(0, jpeg.length >> 1),
      'text.jpg': 'not a picture',
      'scan.dcm': 'DICM and so on',
      'scan2.dcm': 'DICM and so on',
    });
    const damaged = ['half', 'short', 'text'].map((name) => ({
      id: `data/${name}.jpg`,
      reason: expect.stringMatching('damaged'),
    }));
    expect(result.unreadable).toEqual(damaged);
    expect(states['scan.dcm']).toMatchObject({ outcome: 'UNCHECKED', reason: expect.stringMatching('DICOM') });
    expect(lines).toEqual(['a.jpg b.png COPY CONFIRMED', 'scan.dcm scan2.dcm IDENTICAL CONFIRMED']);
  });

  it('a picture past the limit, which a scan with a higher limit takes up', async () => {
    const files = { 'large.jpg': asJpeg(aPhoto(1, 300, 300)), 'small.jpg': asJpeg(aPhoto(2, 100, 100)) };
    const { result, catalog } = await scanned(files, { maxPixels: 50_000 });
    expect(result.unchecked).toEqual([{ id: 'data/large.jpg', reason: '300x300 is over the limit of 50,000 pixels' }]);
    await scan(catalog);
    expect((await findingsIn(catalog)).states['large.jpg']).toMatchObject({ outcome: 'CHECKED', width: 300 });
  });
});
