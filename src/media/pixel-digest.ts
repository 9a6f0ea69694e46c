import { createHash } from 'node:crypto';
import { sha256 } from '../model/digest.js';
import type { Pixels } from '../model/pixels.js';

/** Of an upright picture in red, green and blue. Inventories hold these, so it must not change. */
export function digestPixels({ width, height, data }: Pixels): string {
  return createHash('sha256').update(`${width}x${height} `).update(data).digest('hex');
}

/**
 * A digest of every sample of every page, at its full size and depth: `digestPixels` where that holds them all.
 * Where they cannot be had, as for frames of several sizes, it is the digest of the bytes.
 */
export async function digestAllPixels(bytes: Buffer): Promise<string> {
  const { decodePicture, decodeAllSamples } = await import('./decode-picture.js');
  const whole = { longestSide: Number.POSITIVE_INFINITY, maxPixels: Number.POSITIVE_INFINITY };
  try {
    const { pixels, isExact } = await decodePicture(bytes, whole);
    return isExact ? digestPixels(pixels) : sha256(await decodeAllSamples(bytes));
  } catch {
    return sha256(bytes);
  }
}
