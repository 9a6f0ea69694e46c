import { readFileSync } from 'node:fs';
import { fingerprintOf } from '../../matching/fingerprint.js';
import { type DecodedLuma, withLuma } from '../../media/decode-luma.js';
import { namesDecodedKind } from '../../media/picture-kinds.js';
import { digestAllPixels, digestPixels } from '../../media/pixel-digest.js';
import type { ScanState } from '../../model/asset.js';
import { sha256 } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';
import type { FingerprintCache } from '../../stores/fingerprint-cache.js';
import { carriedOver, earlierInspectionOf } from './earlier-fingerprints.js';
import type { Inspection } from './inspection.js';
import { RECIPE, RECIPE_TO_RETRY } from './recipe.js';

/** Up to full HD a picture is decoded whole. Of a larger one only a small copy is looked at. */
const DECODING = { wholeUpToPixels: 2_200_000, longestSide: 448 };

/** Some bytes, and the files that had them when they were ingested. */
export interface MediaFile {
  sha256: string;
  paths: string[];
  isVideo?: boolean;
}

export interface InspectionContext {
  cache: FingerprintCache<Inspection>;
  catalogDir: string;
  maxPixels?: number;
}

/** Decodes and fingerprints a file, unless the cache has it. A file that cannot be is an outcome, not an error. */
export async function inspectFile(
  file: MediaFile,
  { cache, catalogDir, maxPixels }: InspectionContext,
): Promise<Inspection> {
  const cached = cache.read(file.sha256);
  if (cached) return cached;
  const read = readUnchanged(file);
  const keep = (inspection: Inspection): Inspection => {
    cache.write(file.sha256, inspection);
    return inspection;
  };
  if ('reason' in read) {
    const earlier = earlierInspectionOf(catalogDir, file.sha256);
    return earlier
      ? keep(carriedOver(earlier))
      : { scan: { recipe: RECIPE_TO_RETRY, outcome: 'UNREADABLE', reason: read.reason } };
  }
  let isDecoded = false;
  try {
    return await withLuma(read.bytes, { ...DECODING, maxPixels }, (picture) => {
      isDecoded = true;
      return keep(inspectPicture(picture));
    });
  } catch (error) {
    if (isDecoded) throw error;
    return { scan: failureOf(error as Error, file) };
  }
}

/** The hash of a picture's pixels, if it is small enough to be decoded whole. */
export async function pixelHashOf(file: MediaFile, context: InspectionContext): Promise<string | undefined> {
  const inspection = await inspectFile(file, context);
  const { contentHash, isHashOfLuma, pixelHash, scan } = inspection;
  if (!isHashOfLuma) return contentHash;
  if (pixelHash || scan.width! * scan.height! > DECODING.wholeUpToPixels) return pixelHash;
  const read = readUnchanged(file);
  if ('reason' in read) return undefined;
  const hashed = { ...inspection, pixelHash: await digestAllPixels(read.bytes) };
  context.cache.write(file.sha256, hashed);
  return hashed.pixelHash;
}

/** The bytes from the first path that still has them. */
export function readUnchanged({ sha256: expected, paths }: MediaFile): { bytes: Buffer } | { reason: string } {
  let reason = 'the file is gone';
  for (const path of paths) {
    try {
      const bytes = readFileSync(path);
      if (sha256(bytes) === expected) return { bytes };
      reason = 'the file has changed since it was ingested';
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'ENOENT') reason = `the file cannot be read (${code})`;
    }
  }
  return { reason };
}

function inspectPicture({ pixels, width, height, pages, isExact, digestLuma }: DecodedLuma): Inspection {
  const fingerprint = fingerprintOf(pixels);
  const scan = { recipe: RECIPE, width, height };
  if (!fingerprint && pages > 1) {
    return { scan: { ...scan, outcome: 'UNCHECKED', reason: `the first of its ${pages} frames is blank` } };
  }
  if (!fingerprint) return { scan: { ...scan, outcome: 'BLANK' } };
  return {
    scan: { ...scan, outcome: 'CHECKED' },
    contentHash: isExact ? digestPixels(pixels) : digestLuma?.(),
    isHashOfLuma: digestLuma !== undefined,
    fingerprint,
    hasMorePages: pages > 1,
  };
}

function failureOf(error: Error, { paths }: MediaFile): ScanState {
  // A later scan may be given a higher limit.
  if (error instanceof UserError) return { recipe: RECIPE_TO_RETRY, outcome: 'UNCHECKED', reason: error.message };
  if (!paths.some(namesDecodedKind)) {
    return { recipe: RECIPE, outcome: 'UNCHECKED', reason: 'this kind of file is not decoded' };
  }
  return { recipe: RECIPE, outcome: 'UNREADABLE', reason: `the picture is damaged: ${error.message.split('\n')[0]}` };
}
