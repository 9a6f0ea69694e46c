import { createHash } from 'node:crypto';

const START_OF_PICTURE = 0xffd8;
const START_OF_SCAN = 0xffda;
const EXIF = 0xffe1;
const COMMENT = 0xfffe;

/** The application segments, but for Adobe's, which says what the channels mean. */
const isMetadata = (marker: number): boolean =>
  marker === COMMENT || (marker >= 0xffe0 && marker <= 0xffef && marker !== 0xffee);

/** The baseline, extended and progressive frame headers. */
const isFrame = (marker: number): boolean => marker >= 0xffc0 && marker <= 0xffc2;

/** What a JPEG's segments say without decoding it. */
export interface JpegSegments {
  /** As stored, before any turn that its tags ask for. */
  width: number;
  height: number;
  hasTags: boolean;
  /** The segments that the pixels follow from. */
  coded: Buffer[];
}

/** Nothing for another kind of file, or an unusual JPEG. */
export function readJpegSegments(bytes: Buffer): JpegSegments | undefined {
  if (bytes.length < 2 || bytes.readUInt16BE(0) !== START_OF_PICTURE) return undefined;
  const found: JpegSegments = { width: 0, height: 0, hasTags: false, coded: [] };
  for (let at = 2, end = 0; at + 9 <= bytes.length && bytes[at] === 0xff; at = end) {
    const marker = bytes.readUInt16BE(at);
    end = marker === START_OF_SCAN ? bytes.length : at + 2 + bytes.readUInt16BE(at + 2);
    if (!isMetadata(marker)) found.coded.push(bytes.subarray(at, end));
    if (marker === START_OF_SCAN) return found.width * found.height > 0 ? found : undefined;
    found.hasTags ||= marker === EXIF;
    if (!isFrame(marker)) continue;
    found.height = bytes.readUInt16BE(at + 5);
    found.width = bytes.readUInt16BE(at + 7);
  }
  return undefined;
}

/** Equal for JPEGs that differ only in their metadata and are turned alike, and so have the same pixels. */
export function digestCodedPicture({ coded }: JpegSegments, orientation: number): string {
  const hash = createHash('sha256').update(`JPEG ${orientation} `);
  for (const segment of coded) hash.update(segment);
  return hash.digest('hex');
}
