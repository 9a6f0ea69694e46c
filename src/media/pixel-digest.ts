import sharp from 'sharp';
import { sha256 } from '../model/digest.js';
import { SHARP_OPTIONS } from './open-picture.js';

/**
 * A digest of every sample of every page, at its full size and depth.
 * Where that cannot be had, as for a HEIC file or frames of several sizes, it is the digest of the bytes.
 */
export async function digestAllPixels(bytes: Buffer): Promise<string> {
  try {
    const image = sharp(bytes, { ...SHARP_OPTIONS, pages: -1 });
    const { space, depth } = await image.metadata();
    return sha256(await image.toColourspace(space).raw({ depth }).toBuffer());
  } catch {
    return sha256(bytes);
  }
}
