import { SYMMETRIES } from '../../matching/affine.js';
import { type CloseUp, closeLookArea, lookClosely } from '../../matching/close-look.js';
import { type Fingerprint, viewOf } from '../../matching/fingerprint.js';
import type { Match, Pair } from '../../matching/match.js';
import { areaOf, sizeWithArea } from '../../matching/plane.js';
import { withLuma } from '../../media/decode-luma.js';
import { digestAllPixels } from '../../media/pixel-digest.js';
import { type MediaFile, readUnchanged } from './inspect-file.js';
import type { Inspection } from './inspection.js';

/** A picture of more than this many times the pixels wanted is shrunk as it is decoded. */
const WORTH_SHRINKING = 5;

/** The inspection of a picture that has a fingerprint. */
export type Inspected = Inspection & { fingerprint: Fingerprint };

/** In grey levels: how far, on average, the view from a JPEG's own luma may be from that of its colours. */
const LUMA_ROUNDING = 1;

/** Stands for two pictures with nothing to align on, until their files say whether they are one. */
const UNALIGNED = { kind: 'COPY', score: 0, residual: 1, matrix: SYMMETRIES[0]! } as const;

/** Adds to what the views say what only the files can. */
export function withFileFacts(match: Match | undefined, a: Inspected, b: Inspected): Match | undefined {
  if (match?.certainty === 'DIFFERENT') return match;
  if (mayHaveSamePixels(a, b))
    return { ...(match ?? { ...UNALIGNED, shares: [1, 1] }), certainty: 'LOOK_CLOSER', mayBeIdentical: true };
  // Two animations may share nothing but their first frame.
  return match && (a.hasMorePages || b.hasMorePages) ? { ...match, certainty: 'UNCLEAR' } : match;
}

/** Only the content hashes of small, shallow, still pictures other than JPEGs are of their pixels, and rule this out. */
function mayHaveSamePixels(a: Inspected, b: Inspected): boolean {
  if (a.scan.width !== b.scan.width || a.scan.height !== b.scan.height) return false;
  if ([a, b].every(({ contentHash, isHashOfLuma }) => contentHash && !isHashOfLuma)) return false;
  const [mine, theirs] = [a.fingerprint.view.data, b.fingerprint.view.data];
  if (a.isHashOfLuma === b.isHashOfLuma) return Buffer.compare(mine, theirs) === 0;
  const distance = mine.reduce((sum, value, i) => sum + Math.abs(value - theirs[i]!), 0);
  return distance <= LUMA_ROUNDING * mine.length;
}

/** Settles a pair from its files. One whose file has gone stays in doubt. */
export async function lookAtFiles(pair: Pair, a: Inspected, b: Inspected, files: readonly MediaFile[]): Promise<Pair> {
  const [first, second] = files.map(readUnchanged);
  if (!('bytes' in first!) || !('bytes' in second!)) return { ...pair, certainty: 'UNCLEAR' };
  if (pair.mayBeIdentical && (await digestAllPixels(first.bytes)) === (await digestAllPixels(second.bytes))) {
    return { ...pair, certainty: 'SAME', residual: 0, isSettled: true, hasSamePixels: true };
  }
  if (a.hasMorePages || b.hasMorePages) return { ...pair, certainty: 'UNCLEAR' };
  const area = closeLookArea(a.fingerprint, b.fingerprint);
  const [upA, upB] = await Promise.all([closeUp(first.bytes, a, area), closeUp(second.bytes, b, area)]);
  return { ...pair, ...lookClosely(upA, upB, pair) };
}

export async function closeUp(bytes: Buffer, { fingerprint, scan }: Inspected, area: number): Promise<CloseUp> {
  const size = { width: scan.width!, height: scan.height! };
  const { width, height } = sizeWithArea(size, area);
  const options = { wholeUpToPixels: area * WORTH_SHRINKING, longestSide: Math.max(width, height) };
  return withLuma(bytes, { ...options, maxPixels: areaOf(size) }, ({ pixels }) => ({
    fingerprint,
    plane: viewOf(pixels, area),
  }));
}
