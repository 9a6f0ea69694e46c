import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { encode as encodeBmp } from 'bmp-ts';
import sharp, { type Sharp } from 'sharp';
import { decodePicture } from '../../src/media/decode-picture.js';
import { renderPreview } from '../../src/media/preview.js';
import { aPhoto, asPng, editing } from '../support/pictures.js';

const photo = aPhoto(1, 96, 64);
const decode = (bytes: Buffer) => decodePicture(bytes, { longestSide: 200, wholeUpToPixels: 50_000 });

function meanError({ data }: { data: Uint8Array }) {
  return data.reduce((sum, value, i) => sum + Math.abs(value - photo.data[i]!), 0) / data.length;
}

describe('decodePicture', () => {
  it.each<[string, (image: Sharp) => Sharp, number]>([
    ['JPEG', (image) => image.jpeg({ quality: 95 }), 8],
    ['CMYK JPEG', (image) => image.toColourspace('cmyk').jpeg({ quality: 95 }), 14],
    ['PNG', (image) => image.png(), 0],
    ['palette PNG', (image) => image.png({ palette: true }), 8],
    ['opaque RGBA PNG', (image) => image.ensureAlpha().png(), 0],
    ['WebP', (image) => image.webp({ lossless: true }), 0],
    ['AVIF', (image) => image.avif({ quality: 90, effort: 0 }), 8],
    ['TIFF', (image) => image.tiff({ compression: 'lzw' }), 0],
    ['GIF', (image) => image.gif(), 8],
  ])('reads %s', async (_, encode, tolerance) => {
    const picture = await decode(await encode(editing(photo)).toBuffer());
    expect(picture).toMatchObject({ width: 96, height: 64, isExact: true, pixels: { channels: 3 } });
    expect(meanError(picture.pixels)).toBeLessThanOrEqual(tolerance);
  });

  // Sharp cannot write HEVC, so the file is `photo` as libheif encoded it.
  it('reads HEIC', async () => {
    const picture = await decode(readFileSync(new URL('../fixtures/photo.heic', import.meta.url)));
    expect(picture).toMatchObject({ width: 96, height: 64 });
    expect(meanError(picture.pixels)).toBeLessThanOrEqual(8);
  });

  it('reads BMP', async () => {
    const data = Buffer.from(
      Array.from({ length: 96 * 64 * 4 }, (_, i) => (i % 4 ? photo.data[(i >> 2) * 3 + 3 - (i % 4)]! : 0)),
    );
    expect(meanError((await decode(encodeBmp({ data, width: 96, height: 64, bitPP: 24 }).data)).pixels)).toBe(0);
  });

  it('turns a picture upright, and shrinks a large one', async () => {
    const bytes = await editing(aPhoto(1, 600, 300))
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    const expected = { width: 300, height: 600, isExact: false, pixels: { width: 100, height: 200 } };
    expect(await decode(bytes)).toMatchObject(expected);
  });

  it.each([0, 255])('shows a drawing of level %i on a clear ground of the same level', async (level) => {
    const data = Uint8Array.from({ length: 16 * 16 * 4 }, (_, i) => (i % 4 < 3 ? level : i < 512 ? 255 : 0));
    const png = sharp(data, { raw: { width: 16, height: 16, channels: 4 } }).png({ palette: true, colours: 2 });
    const { pixels } = await decode(await png.toBuffer());
    expect([pixels.data[0], pixels.data.at(-1)]).toEqual([level, 255 - level]);
  });

  it('stretches the range that a 16-bit picture uses, past a hot pixel', async () => {
    const data = Uint16Array.from({ length: 64 * 64 }, (_, i) => (i === 70 ? 65_535 : 300 + (i % 64) * 50));
    const png = sharp(data, { raw: { width: 64, height: 64, channels: 1 } })
      .toColourspace('grey16')
      .png();
    const { pixels, isExact } = await decode(await png.toBuffer());
    expect([pixels.data[0], pixels.data[3 * 21], pixels.data[3 * 63], isExact]).toEqual([0, 85, 255, false]);
  });

  it('refuses a picture past the limit by its header', async () => {
    const decoding = decodePicture(await asPng(photo), { longestSide: 200, maxPixels: 5_000 });
    await expect(decoding).rejects.toMatchObject({ code: 'TOO_MANY_PIXELS' });
  });
});

describe('renderPreview', () => {
  it('is upright, no larger than asked, and carries no metadata', async () => {
    const bytes = await editing(photo).withMetadata({ orientation: 8 }).jpeg().toBuffer();
    const preview = await sharp(await renderPreview(bytes, { longestSide: 48, format: 'webp' })).metadata();
    expect([preview.format, preview.width, preview.height, preview.exif]).toEqual(['webp', 32, 48, undefined]);
  });
});
