import { createHash } from 'node:crypto';
import jpegTurbo from '@julusian/jpeg-turbo';
import { areaOf, type Plane } from '../matching/plane.js';
import { asPixels, shrinkToLuma } from '../matching/shrink.js';
import type { DecodedPicture, DecodeOptions } from './decode-picture.js';
import { readJpegHeader } from './jpeg-header.js';

/** Each thread holds one JPEG whole. A larger one is shrunk as it is decoded, which is slower. */
const MOST_PIXELS_HELD = 50_000_000;

/** Each use of it ends before anything else can run. */
let decoded = Buffer.alloc(0);

export interface DecodedLuma extends DecodedPicture {
  /** Only for a JPEG whose colours were not decoded. It is equal for one with other metadata or entropy coding. */
  digestLuma?(): string;
}

/**
 * As `decodePicture`, for a caller that needs only luma. A JPEG stores that apart, and decoding nothing else takes a
 * fifth of the time. The pixels last until `use` returns.
 */
export async function withLuma<Result>(
  bytes: Buffer,
  options: DecodeOptions,
  use: (picture: DecodedLuma) => Result,
): Promise<Result> {
  const { longestSide, wholeUpToPixels = 0, maxPixels = MOST_PIXELS_HELD } = options;
  const jpeg = readJpegHeader(bytes);
  if (jpeg && areaOf(jpeg) <= Math.min(maxPixels, MOST_PIXELS_HELD)) {
    const orientation = jpeg.hasTags ? await (await import('./open-picture.js')).orientationOf(bytes) : 1;
    const whole = decodeJpeg(bytes, areaOf(jpeg));
    if (whole) {
      const scale = areaOf(whole) <= wholeUpToPixels ? 1 : longestSide / Math.max(whole.width, whole.height);
      return use({
        pixels: asPixels(upright(scale < 1 ? shrunk(whole, scale) : whole, orientation)),
        width: isTransposed(orientation) ? whole.height : whole.width,
        height: isTransposed(orientation) ? whole.width : whole.height,
        pages: 1,
        isExact: false,
        digestLuma: () =>
          createHash('sha256')
            .update(`JPEG ${orientation} `)
            .update(Buffer.concat(jpeg.coding))
            .update(whole.data)
            .digest('hex'),
      });
    }
  }
  return use(await (await import('./decode-picture.js')).decodePicture(bytes, options));
}

/** Nothing for CMYK, 12 bits or any flaw. The general decoder reads the first two, and tells a flaw from damage. */
function decodeJpeg(bytes: Buffer, area: number): Plane | undefined {
  if (decoded.length < area) decoded = Buffer.allocUnsafeSlow(area);
  try {
    return jpegTurbo.decompressSync(bytes, decoded, { format: jpegTurbo.FORMAT_GRAY });
  } catch {
    return undefined;
  }
}

function shrunk(plane: Plane, scale: number): Plane {
  const { width, height } = plane;
  const size = { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
  return shrinkToLuma(asPixels(plane), size);
}

/** EXIF orientations 5 to 8 store rows as columns. */
function isTransposed(orientation: number): boolean {
  return orientation > 4;
}

function upright(stored: Plane, orientation: number): Plane {
  if (orientation === 1) return stored;
  const isFromRight = [2, 3, 7, 8].includes(orientation);
  const isFromBottom = [3, 4, 6, 7].includes(orientation);
  const start = (isFromRight ? stored.width - 1 : 0) + (isFromBottom ? (stored.height - 1) * stored.width : 0);
  const alongRow = { step: isFromRight ? -1 : 1, length: stored.width };
  const alongColumn = { step: isFromBottom ? -stored.width : stored.width, length: stored.height };
  const [across, down] = isTransposed(orientation) ? [alongColumn, alongRow] : [alongRow, alongColumn];
  const data = new Uint8Array(areaOf(stored));
  for (let y = 0, to = 0; y < down.length; y++) {
    for (let x = 0; x < across.length; x++) data[to++] = stored.data[start + y * down.step + x * across.step]!;
  }
  return { width: across.length, height: down.length, data };
}
