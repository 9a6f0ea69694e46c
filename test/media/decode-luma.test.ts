import { describe, expect, it } from '@jest/globals';
import sharp, { type Sharp } from 'sharp';
import { viewOf } from '../../src/matching/fingerprint.js';
import { withLuma } from '../../src/media/decode-luma.js';
import { type DecodeOptions, decodePicture } from '../../src/media/decode-picture.js';
import { readJpegHeader } from '../../src/media/jpeg-header.js';
import { aPhoto, asJpeg, editing, seeded } from '../support/pictures.js';

const photo = aPhoto(1, 96, 64);
const WHOLE = { longestSide: 200 };

const decode = (bytes: Buffer, options: DecodeOptions = WHOLE) =>
  withLuma(bytes, options, ({ pixels, digestLuma, width, height }) => ({
    size: [width, height],
    luma: viewOf(pixels, Number.POSITIVE_INFINITY),
    digest: digestLuma?.(),
  }));

async function expectLikeColours(bytes: Buffer, options: DecodeOptions) {
  const [{ size, luma }, { width, height, pixels }] = [await decode(bytes, options), await decodePicture(bytes, WHOLE)];
  const expected = viewOf(pixels, luma.data.length);
  expect([size, luma.width, luma.height]).toEqual([[width, height], expected.width, expected.height]);
  expect(Math.max(luma.width, luma.height)).toBe(Math.min(96, options.longestSide));
  const error = luma.data.reduce((sum, value, i) => sum + Math.abs(value - expected.data[i]!), 0);
  expect(error / luma.data.length).toBeLessThan(1);
}

describe('withLuma', () => {
  it.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'gives the luma of a JPEG under orientation %i, whole or shrunk',
    async (orientation) => {
      const bytes = await editing(photo).withMetadata({ orientation }).jpeg().toBuffer();
      expect((await decode(bytes)).digest).toBeDefined();
      await expectLikeColours(bytes, WHOLE);
      await expectLikeColours(bytes, { longestSide: 48 });
    },
  );

  it.each<[string, (image: Sharp) => Sharp]>([
    ['grey JPEG', (image) => image.toColourspace('b-w').jpeg()],
    ['progressive JPEG', (image) => image.jpeg({ progressive: true })],
    ['CMYK JPEG', (image) => image.toColourspace('cmyk').jpeg()],
    ['PNG', (image) => image.png()],
  ])('gives the luma of a %s', async (_, encode) => {
    await expectLikeColours(await encode(editing(photo)).toBuffer(), WHOLE);
  });

  it('refuses a JPEG that is cut short, or past the limit', async () => {
    const bytes = await asJpeg(photo);
    await expect(decode(bytes.subarray(0, bytes.length >> 1))).rejects.toThrow();
    await expect(decode(bytes, { ...WHOLE, maxPixels: 1000 })).rejects.toMatchObject({ code: 'TOO_MANY_PIXELS' });
  });

  it('digests alike only the JPEGs that have the same pixels', async () => {
    const digestOf = async (encode: (image: Sharp) => Sharp) =>
      (await decode(await encode(editing(photo)).toBuffer())).digest;
    const plain = await digestOf((image) => image.jpeg({ optimiseCoding: false }));
    expect(await digestOf((image) => image.jpeg({ progressive: true }))).toBe(plain);
    expect(await digestOf((image) => image.withExif({ IFD0: { Make: 'Any' } }).jpeg())).toBe(plain);
    expect(await digestOf((image) => image.jpeg({ chromaSubsampling: '4:4:4' }))).not.toBe(plain);
    expect(await digestOf((image) => image.withMetadata({ orientation: 3 }).jpeg())).not.toBe(plain);
  });
});

describe('readJpegHeader', () => {
  it('never throws, however a header is damaged or cut', async () => {
    const [random, bytes] = [
      seeded(1),
      await sharp(await asJpeg(photo))
        .withMetadata()
        .jpeg()
        .toBuffer(),
    ];
    expect(readJpegHeader(bytes)).toMatchObject({ width: 96, height: 64, hasTags: true });
    for (let trial = 0; trial < 2000; trial++) {
      const damaged = Buffer.from(bytes.subarray(0, random() * 1500));
      for (let i = 0; i < 20; i++)
        damaged[Math.floor(random() * damaged.length)] = random() < 0.5 ? 255 : random() * 256;
      expect(() => readJpegHeader(damaged)).not.toThrow();
    }
  });
});
