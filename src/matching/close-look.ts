import { agreementOf } from './agreement.js';
import { differencesBetween } from './differences.js';
import type { Fingerprint } from './fingerprint.js';
import { contentOf } from './judge.js';
import type { Match } from './match.js';
import { overlay } from './overlay.js';
import type { Plane } from './plane.js';
import { WHOLE } from './polygon.js';
import { THRESHOLDS } from './thresholds.js';

const PHOTO_AREA = 448 * 448;
const PRINT_AREA = 1000 * 1000;

/** At this size compression and sharpening show, unless blurred by this variance. */
const EXTRA_BLUR = 0.6;

/** The alignment from the views is close already. */
const REFINING_STEPS = 4;

/** A picture for the close look: its fingerprint, and its luma at no more than `closeLookArea` pixels. */
export interface CloseUp {
  fingerprint: Fingerprint;
  plane: Plane;
}

/** At how many pixels two pictures should be looked at: enough to tell one chess piece, or one digit, from another. */
export function closeLookArea(a: Fingerprint, b: Fingerprint): number {
  return a.isPrint && b.isPrint ? PRINT_AREA : PHOTO_AREA;
}

/** Settles a match on larger pictures than its views. Pages that prove to share only their layout become related. */
export function lookClosely(a: CloseUp, b: CloseUp, match: Match): Match {
  const isPrint = a.fingerprint.isPrint && b.fingerprint.isPrint;
  // The margin of a page looks like padding, and is just where another page may have more.
  const parts = isPrint ? ([WHOLE, WHOLE] as const) : contentOf(a.fingerprint, b.fingerprint, match.matrix);
  const laid = overlay(a.plane, b.plane, match.matrix, { parts, steps: REFINING_STEPS, extraBlur: EXTRA_BLUR });
  if (!laid) return { ...match, certainty: 'UNCLEAR' };
  const { worst, overall } = differencesBetween(laid, [THRESHOLDS.closeWorstSpot, 2 * THRESHOLDS.closeWorstSpot]);
  const settled = { ...match, isSettled: true };
  if (worst <= THRESHOLDS.closeWorstSpot && overall <= THRESHOLDS.confirmOverall)
    return { ...settled, certainty: 'SAME' };
  if (isPrint && overall > THRESHOLDS.confirmOverall && agreementOf(laid).score < THRESHOLDS.copyScore) {
    return { ...settled, kind: 'RELATED', certainty: 'DIFFERENT' };
  }
  return { ...settled, certainty: worst >= THRESHOLDS.differentSpot ? 'DIFFERENT' : 'UNCLEAR' };
}
