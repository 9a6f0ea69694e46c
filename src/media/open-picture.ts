import type { Metadata, Sharp, SharpOptions } from 'sharp';
import { UserError } from '../model/errors.js';
import { formatCount } from '../model/phrases.js';
import { sharp } from './sharp.js';
import { stretchToBytes } from './stretch.js';

export const DEFAULT_MAX_PIXELS = 300_000_000;

/**
 * Warnings are common in sound files, so only real damage fails. Colour profiles are ignored, as training loaders
 * ignore them: a copy that lost its profile has the same pixels.
 */
export const SHARP_OPTIONS: SharpOptions = {
  autoOrient: true,
  ignoreIcc: true,
  failOn: 'error',
  limitInputPixels: false,
};

/** A picture whose header has been read. */
export interface OpenPicture {
  /** Upright. */
  width: number;
  height: number;
  /** More than one in an animation or a stack, of which only the first is rendered. */
  pages: number;
  hasAlpha: boolean;
  /** It has more than 8 bits a sample, so rendering loses some. */
  isDeep: boolean;
  /** Upright, opaque, 8 bits a sample, and shrunk to `longestSide` where it is larger. */
  render(longestSide: number, background?: string): Promise<Sharp>;
}

/** Reads the header of a picture of any supported kind. Throws `TOO_MANY_PIXELS`, or the decoder's own error. */
export async function openPicture(bytes: Buffer, maxPixels = DEFAULT_MAX_PIXELS): Promise<OpenPicture> {
  let image = bytes.toString('latin1', 0, 2) === 'BM' ? await decodeBmp(bytes, maxPixels) : sharp(bytes, SHARP_OPTIONS);
  let metadata = await image.metadata();
  refuseOversized(metadata, maxPixels);
  if (metadata.compression === 'hevc') {
    image = await decodeHeic(bytes);
    metadata = await image.metadata();
  }
  const isDeep = metadata.depth !== 'uchar';
  return {
    ...metadata.autoOrient,
    pages: metadata.pages ?? 1,
    hasAlpha: metadata.hasAlpha,
    isDeep,
    async render(longestSide, background = 'white') {
      const fitted = image.clone().flatten({ background });
      if (Math.max(metadata.width, metadata.height) > longestSide) {
        fitted.resize(longestSide, longestSide, { fit: 'inside', kernel: 'cubic' });
      }
      return isDeep ? stretched(fitted, metadata) : fitted;
    },
  };
}

/** The EXIF orientation that `openPicture` would undo, from 1 to 8. Damage is left for the decoder to report. */
export async function orientationOf(bytes: Buffer): Promise<number> {
  const metadata = await sharp(bytes, SHARP_OPTIONS)
    .metadata()
    .catch(() => undefined);
  return metadata?.orientation ?? 1;
}

function refuseOversized({ width, height }: Pick<Metadata, 'width' | 'height'>, maxPixels: number): void {
  if (width * height <= maxPixels) return;
  throw new UserError(
    'TOO_MANY_PIXELS',
    `${width}x${height} is over the limit of ${formatCount(maxPixels)} pixels`,
    'Raise the limit with `unseen scan --max-pixels N`.',
  );
}

async function stretched(image: Sharp, { space }: Metadata): Promise<Sharp> {
  const { data, info } = await image.toColourspace(space).raw({ depth: 'float' }).toBuffer({ resolveWithObject: true });
  const samples = new Float32Array(data.buffer, data.byteOffset, data.length / Float32Array.BYTES_PER_ELEMENT);
  return sharp(stretchToBytes(samples), { raw: { width: info.width, height: info.height, channels: info.channels } });
}

async function decodeBmp(bytes: Buffer, maxPixels: number): Promise<Sharp> {
  const { decode } = await import('bmp-ts');
  const { data, width, height } = decode(bytes, { toRGBA: true, maxResolutionInMP: maxPixels / 1e6 });
  // The fourth byte of a bitmap is nearly always padding, and zero. Sharp would flatten before dropping it.
  for (let alpha = 3; alpha < data.length; alpha += 4) data[alpha] = 255;
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
}

/** Sharp's own build reads the header of an HEVC picture, but not its pixels. */
async function decodeHeic(buffer: Buffer): Promise<Sharp> {
  const { default: decode } = await import('heic-decode');
  const { data, width, height } = await decode({ buffer });
  return sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
}
