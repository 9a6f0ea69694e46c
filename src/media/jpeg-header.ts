const START_OF_PICTURE = 0xffd8;
const START_OF_SCAN = 0xffda;
const QUANTISATION_TABLES = 0xffdb;
const EXIF_OR_XMP = 0xffe1;

/** The baseline, extended and progressive frame headers. */
const isFrame = (marker: number): boolean => marker >= 0xffc0 && marker <= 0xffc2;

/** What a JPEG says before its pixels begin. */
export interface JpegHeader {
  /** As stored, before any turn that its tags ask for. */
  width: number;
  height: number;
  hasTags: boolean;
  /** Its size, channels and quantisation: all that a lossless rewrite keeps. */
  coding: Buffer[];
}

/** Nothing for another kind of file, an unusual JPEG, or bytes that end before the pixels. */
export function readJpegHeader(bytes: Buffer): JpegHeader | undefined {
  if (bytes.length < 2 || bytes.readUInt16BE(0) !== START_OF_PICTURE) return undefined;
  const header: JpegHeader = { width: 0, height: 0, hasTags: false, coding: [] };
  for (let at = 2, end = 0; at + 9 <= bytes.length && bytes[at] === 0xff; at = end) {
    const marker = bytes.readUInt16BE(at);
    if (marker === START_OF_SCAN) return header.width * header.height > 0 ? header : undefined;
    end = at + 2 + bytes.readUInt16BE(at + 2);
    header.hasTags ||= marker === EXIF_OR_XMP;
    if (marker === QUANTISATION_TABLES) header.coding.push(bytes.subarray(at + 4, end));
    if (!isFrame(marker)) continue;
    header.coding.unshift(bytes.subarray(at + 4, end));
    header.height = bytes.readUInt16BE(at + 5);
    header.width = bytes.readUInt16BE(at + 7);
  }
  return undefined;
}
