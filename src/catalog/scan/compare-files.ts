import { type CloseUp, closeLookArea, lookClosely } from '../../matching/close-look.js';
import { type Fingerprint, viewOf } from '../../matching/fingerprint.js';
import type { Match, Pair } from '../../matching/match.js';
import { areaOf, sizeWithArea } from '../../matching/plane.js';
import { decodePicture } from '../../media/decode-picture.js';
import { digestAllPixels } from '../../media/pixel-digest.js';
import { type Inspection, type MediaFile, readUnchanged } from './inspect-file.js';

/** A JPEG of more than this many times the pixels wanted is quicker to shrink as it is decoded. */
const WORTH_SHRINKING = 5;

/** The inspection of a picture that has a fingerprint. */
export type Inspected = Inspection & { fingerprint: Fingerprint };

/** Adds to a match what only the files can say. */
export function withFileFacts(match: Match, a: Inspected, b: Inspected): Match {
  if (mayHaveSamePixels(a, b)) return { ...match, certainty: 'LOOK_CLOSER' };
  // Two animations may share nothing but their first frame.
  return (a.hasMorePages || b.hasMorePages) && match.certainty !== 'DIFFERENT'
    ? { ...match, certainty: 'UNCLEAR' }
    : match;
}

/** Large, deep and animated pictures have no content hash, since decoding all of each would triple the scan. */
function mayHaveSamePixels(a: Inspected, b: Inspected): boolean {
  if (a.contentHash || b.contentHash || a.scan.width !== b.scan.width || a.scan.height !== b.scan.height) return false;
  return Buffer.compare(a.fingerprint.view.data, b.fingerprint.view.data) === 0;
}

/** Settles a pair from its files. One whose file has gone stays in doubt. */
export async function lookAtFiles(pair: Pair, a: Inspected, b: Inspected, files: readonly MediaFile[]): Promise<Pair> {
  const [first, second] = files.map(readUnchanged);
  if (!('bytes' in first!) || !('bytes' in second!)) return { ...pair, certainty: 'UNCLEAR' };
  if (mayHaveSamePixels(a, b) && (await digestAllPixels(first.bytes)) === (await digestAllPixels(second.bytes))) {
    return { ...pair, certainty: 'SAME', isSettled: true, hasSamePixels: true };
  }
  if (a.hasMorePages || b.hasMorePages) return { ...pair, certainty: 'UNCLEAR' };
  const area = closeLookArea(a.fingerprint, b.fingerprint);
  const [upA, upB] = await Promise.all([closeUp(first.bytes, a, area), closeUp(second.bytes, b, area)]);
  return { ...pair, ...lookClosely(upA, upB, pair) };
}

export async function closeUp(bytes: Buffer, { fingerprint, scan }: Inspected, area: number): Promise<CloseUp> {
  const size = { width: scan.width!, height: scan.height! };
  const { width, height } = sizeWithArea(size, area);
  const { pixels } = await decodePicture(bytes, {
    wholeUpToPixels: area * WORTH_SHRINKING,
    longestSide: Math.max(width, height),
    maxPixels: areaOf(size),
  });
  return { fingerprint, plane: viewOf(pixels, area) };
}
