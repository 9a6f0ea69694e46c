import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { createRequire } from 'node:module';
import type Exifr from 'exifr';
import { readJpegHeader } from '../../media/jpeg-header.js';
import { extensionOf } from '../../model/file-names.js';
import { parseDate } from '../fields/dates.js';
import { readAppleNote } from './apple-note.js';

/** What EXIF and XMP say of where a picture came from. What they do not say is left out. */
export interface PictureMetadata {
  capturedAt?: string;
  /** Make and model. */
  camera?: string;
  serial?: string;
  documentId?: string;
  instanceId?: string;
  originalId?: string;
  parentDocumentId?: string;
  parentInstanceId?: string;
  /** EXIF's `ImageUniqueID`, which some cameras never change. */
  uniqueId?: string;
  burstId?: string;
}

type Tags = Record<string, unknown>;

/** Their metadata, or a sign of it, comes before the pixels. */
const STREAMED = new Set('jpg jpeg jpe jfif mpo png webp'.split(' '));
/** Theirs may be anywhere. */
const CONTAINERS = new Set('tif tiff heic heif avif dng cr2 nef nrw arw pef srw'.split(' '));
const EXIF_MARKER = 'Exif\0\0';
const MARKERS = [EXIF_MARKER, 'eXIf', 'WEBPVP8X', 'ns.adobe.com/xap', 'XML:com.adobe.xmp'].map((text) =>
  Buffer.from(text),
);
const BARE_JPEG_HEADER_BYTES = 2 ** 12;
const MARKER_WITHIN_BYTES = 2 ** 16;
const LARGEST_CONTAINER_BYTES = 2 ** 28;
const head = Buffer.allocUnsafe(2 ** 18);

const PARSED = {
  xmp: true,
  gps: false,
  ihdr: false,
  makerNote: true,
  reviveValues: false,
  translateValues: false,
  ifd0: { pick: ['Make', 'Model', 0xc62f] },
  exif: { pick: [0x9003, 0x9011, 0x9291, 0xa420, 0xa431, 0x927c] },
};

export function mayHaveMetadata(path: string, bytes: number): boolean {
  const extension = extensionOf(path);
  return STREAMED.has(extension) || (CONTAINERS.has(extension) && bytes <= LARGEST_CONTAINER_BYTES);
}

/** A picture's own metadata. Damaged metadata counts as none; a file that cannot be opened throws. */
export async function readPictureMetadata(file: string): Promise<PictureMetadata> {
  const extension = extensionOf(file);
  const bytes = STREAMED.has(extension) ? headWithMetadata(file) : readFileSync(file);
  if (!bytes) return {};
  return interpret(await (extension === 'png' || extension === 'webp' ? parseChunks(file) : parsePicture(bytes)));
}

/** The metadata in an `.xmp` file beside a picture. */
export async function readSidecar(file: string): Promise<PictureMetadata> {
  return interpret(await parseXmp(readFileSync(file)));
}

/** Required, since importing it takes five times as long. */
function exifr(): typeof Exifr {
  return createRequire(import.meta.url)('exifr');
}

async function parsePicture(bytes: Buffer): Promise<Tags | undefined> {
  return exifr()
    .parse(bytes, PARSED)
    .catch(() => undefined);
}

async function parseXmp(packet: Buffer): Promise<Tags> {
  const namespaces = await exifr()
    .sidecar(packet, {}, 'xmp')
    .catch(() => undefined);
  return Object.assign({}, ...Object.values(namespaces ?? {}).filter((tags) => typeof tags === 'object'));
}

/** The parser knows neither WebP nor compressed PNG text, so the decoder hands it the two chunks. */
async function parseChunks(file: string): Promise<Tags> {
  const { sharp } = await import('../../media/sharp.js');
  const header = await sharp(readFileSync(file), { limitInputPixels: false })
    .metadata()
    .catch(() => undefined);
  const { exif, xmp } = header ?? {};
  const tiff = exif?.subarray(exif.indexOf(EXIF_MARKER) === 0 ? EXIF_MARKER.length : 0);
  return { ...(xmp && (await parseXmp(xmp))), ...(tiff && (await parsePicture(tiff))) };
}

/** Most pictures in datasets have none, and are spared the parser. */
function headWithMetadata(file: string): Buffer | undefined {
  const descriptor = openSync(file, 'r');
  try {
    const first = head.subarray(0, readSync(descriptor, head, 0, BARE_JPEG_HEADER_BYTES, 0));
    if (readJpegHeader(first)?.hasTags === false) return undefined;
    const start = head.subarray(0, readSync(descriptor, head, 0, MARKER_WITHIN_BYTES, 0));
    if (!MARKERS.some((marker) => start.includes(marker))) return undefined;
    return Buffer.from(head.subarray(0, readSync(descriptor, head, 0, head.length, 0)));
  } finally {
    closeSync(descriptor);
  }
}

function interpret(tags: Tags = {}): PictureMetadata {
  const parent = (tags.DerivedFrom ?? {}) as Tags;
  const [make, model] = [textOf(tags.Make), textOf(tags.Model)];
  const metadata: PictureMetadata = {
    capturedAt: captureTime(tags),
    camera:
      make && model && !model.toLowerCase().startsWith(make.split(' ')[0]!.toLowerCase()) ? `${make} ${model}` : model,
    serial: idOf(tags.SerialNumber ?? tags.BodySerialNumber ?? tags.CameraSerialNumber),
    documentId: idOf(tags.DocumentID),
    instanceId: idOf(tags.InstanceID),
    originalId: idOf(tags.OriginalDocumentID ?? parent.originalDocumentID),
    parentDocumentId: idOf(parent.documentID),
    parentInstanceId: idOf(parent.instanceID),
    uniqueId: idOf(tags.ImageUniqueID),
    burstId: idOf(tags.BurstID ?? (tags.makerNote instanceof Uint8Array ? readAppleNote(tags.makerNote) : undefined)),
  };
  return Object.fromEntries(Object.entries(metadata).filter(([, value]) => value !== undefined));
}

function captureTime(tags: Tags): string | undefined {
  const time = textOf(tags.DateTimeOriginal);
  if (time === undefined) return undefined;
  // EXIF keeps the fraction and the zone in tags of their own; XMP writes all three as one.
  const fraction = textOf(tags.SubSecTimeOriginal);
  const whole = /^\d{4}:/.test(time)
    ? `${time}${fraction ? `.${fraction}` : ''}${textOf(tags.OffsetTimeOriginal) ?? ''}`
    : time;
  const date = parseDate(whole) ?? parseDate(time);
  return date === 'ambiguous' ? undefined : date;
}

/** XMP gives a value as text, as a number where it looks like one, or as a resource. A rounded number is useless. */
function textOf(value: unknown): string | undefined {
  const plain = typeof value === 'object' && value !== null ? (value as Tags).resource : value;
  if (typeof plain !== 'string' && !Number.isSafeInteger(plain)) return undefined;
  return (
    String(plain)
      .replace(/\p{Cc}/gu, '')
      .trim() || undefined
  );
}

/** Without the prefix that varies by program (`xmp.did:`, `uuid:`), and not a filler such as `0000` or `none`. */
function idOf(value: unknown): string | undefined {
  const id = textOf(value)?.replace(/^.*:/, '').toLowerCase();
  return id === undefined || /^([0f -]*|none|unknown|n\/a|0?123456789?0?)$/.test(id) ? undefined : id;
}
