import { openPicture } from './open-picture.js';

export interface PreviewOptions {
  /** In pixels; a smaller picture keeps its size. 256 by default. */
  longestSide?: number;
  /** `jpeg` by default. */
  format?: 'jpeg' | 'webp';
  /** From 1 to 100; 75 by default. */
  quality?: number;
}

/** Renders a picture of any supported kind upright, without its metadata. Throws where it cannot be decoded. */
export async function renderPreview(bytes: Buffer, options: PreviewOptions = {}): Promise<Buffer> {
  const { longestSide = 256, format = 'jpeg', quality = 75 } = options;
  const image = await (await openPicture(bytes)).render(longestSide);
  return image.toFormat(format, { quality }).toBuffer();
}
