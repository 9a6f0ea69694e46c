import type { Pixels } from '../model/pixels.js';
import { openPicture } from './open-picture.js';

/** A picture squeezed into a small upright square of red, green and blue. Throws for what cannot be decoded. */
export async function decodeSquare(bytes: Buffer, side: number): Promise<Pixels> {
  const image = await (await openPicture(bytes)).render(side * 2);
  const data = await image.resize(side, side, { fit: 'fill' }).toColourspace('srgb').raw().toBuffer();
  return { width: side, height: side, channels: 3, data };
}
