import sharp, { type Sharp } from 'sharp';
import type { Pixels } from '../model/pixels.js';
import { DEFAULT_MAX_PIXELS, openPicture, SHARP_OPTIONS } from './open-picture.js';

export interface DecodeOptions {
  /** Larger pictures are shrunk to this. */
  longestSide: number;
  /** Pictures of up to this many pixels keep their size all the same: shrinking them costs more than it saves. */
  wholeUpToPixels?: number;
  /** Larger pictures are refused with `TOO_MANY_PIXELS`. */
  maxPixels?: number;
}

export interface DecodedPicture {
  /** Always red, green and blue. */
  pixels: Pixels;
  /** Of the upright picture before any shrinking. */
  width: number;
  height: number;
  /** More than one in an animation or a stack, of which only the first is decoded. */
  pages: number;
  /** `pixels` holds all that the file shows: it was not shrunk, and has one page of 8 bits a sample. */
  isExact: boolean;
}

/**
 * Decodes JPEG, PNG, WebP, AVIF, HEIC, TIFF, GIF or BMP to upright, opaque 8-bit colour.
 * Throws the decoder's error for a damaged file or another kind.
 */
export async function decodePicture(bytes: Buffer, options: DecodeOptions): Promise<DecodedPicture> {
  const { longestSide, wholeUpToPixels = 0, maxPixels = DEFAULT_MAX_PIXELS } = options;
  const small = await decodeSmallJpeg(bytes, Math.min(wholeUpToPixels, maxPixels));
  if (small) return { pixels: small, width: small.width, height: small.height, pages: 1, isExact: true };

  const { width, height, pages, hasAlpha, isDeep, render } = await openPicture(bytes, maxPixels);
  const side = width * height <= wholeUpToPixels ? Number.POSITIVE_INFINITY : longestSide;
  let pixels = await pixelsOf(await render(side));
  // A white drawing on a clear ground vanishes against white.
  if (hasAlpha && pixels.data.every((sample) => sample >= 254)) pixels = await pixelsOf(await render(side, 'black'));
  return { pixels, width, height, pages, isExact: Math.max(width, height) <= side && pages === 1 && !isDeep };
}

/** Most datasets are small JPEGs, which have one opaque 8-bit page: asking for the header first adds a tenth. */
async function decodeSmallJpeg(bytes: Buffer, limitInputPixels: number): Promise<Pixels | undefined> {
  if (limitInputPixels === 0 || bytes[0] !== 0xff || bytes[1] !== 0xd8) return undefined;
  // A large or damaged one goes the long way, which tells the two apart.
  return pixelsOf(sharp(bytes, { ...SHARP_OPTIONS, limitInputPixels })).catch(() => undefined);
}

async function pixelsOf(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  if (info.channels !== 3) throw new Error(`pictures of ${info.channels} channels are not supported`);
  return { width: info.width, height: info.height, channels: 3, data };
}
