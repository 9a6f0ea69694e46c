import type { Sharp } from 'sharp';
import type { Pixels } from '../model/pixels.js';
import { DEFAULT_MAX_PIXELS, openPicture, SHARP_OPTIONS } from './open-picture.js';
import { sharp } from './sharp.js';

export interface DecodeOptions {
  /** Larger pictures are shrunk to this. */
  longestSide: number;
  /** Pictures of up to this many pixels keep their size all the same: shrinking them costs more than it saves. */
  wholeUpToPixels?: number;
  /** Larger pictures are refused with `TOO_MANY_PIXELS`. */
  maxPixels?: number;
}

export interface DecodedPicture {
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
 * Decodes JPEG, PNG, WebP, AVIF, HEIC, TIFF, GIF or BMP to upright, opaque 8-bit red, green and blue.
 * Throws the decoder's error for a damaged file or another kind.
 */
export async function decodePicture(bytes: Buffer, options: DecodeOptions): Promise<DecodedPicture> {
  const { longestSide, wholeUpToPixels = 0, maxPixels = DEFAULT_MAX_PIXELS } = options;
  const { width, height, pages, hasAlpha, isDeep, render } = await openPicture(bytes, maxPixels);
  const side = width * height <= wholeUpToPixels ? Number.POSITIVE_INFINITY : longestSide;
  let pixels = await pixelsOf(await render(side));
  // A white drawing on a clear ground vanishes against white.
  if (hasAlpha && pixels.data.every((sample) => sample >= 254)) pixels = await pixelsOf(await render(side, 'black'));
  return { pixels, width, height, pages, isExact: Math.max(width, height) <= side && pages === 1 && !isDeep };
}

/** Every sample of every page, in the file's own colour space and depth. */
export async function decodeAllSamples(bytes: Buffer): Promise<Buffer> {
  const image = sharp(bytes, { ...SHARP_OPTIONS, pages: -1 });
  const { space, depth } = await image.metadata();
  return image.toColourspace(space).raw({ depth }).toBuffer();
}

async function pixelsOf(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  if (info.channels !== 3) throw new Error(`pictures of ${info.channels} channels are not supported`);
  return { width: info.width, height: info.height, channels: 3, data };
}
