import { type Affine, distortion, inPixels, invert, isUnmoved } from './affine.js';
import { type Agreement, agreementOf } from './agreement.js';
import { type Differences, differencesBetween } from './differences.js';
import type { Fingerprint } from './fingerprint.js';
import type { Certainty, Match } from './match.js';
import { overlay } from './overlay.js';
import { hidesSomething } from './padding.js';
import { isGraphic, isPastedIn } from './pasted.js';
import { areaOf } from './plane.js';
import { areaWithin, intersection, mapped, type Polygon, sharesOf, WHOLE } from './polygon.js';
import { THRESHOLDS } from './thresholds.js';

const REFINING_STEPS = 8;

/** The most that a copy is stretched one way, relative to the other. */
const LARGEST_DISTORTION = 4;

/** A pasted picture fills no more than this share of a mosaic. */
export const LARGEST_PANEL_SHARE = 0.6;

/** Two plain or striped things can line up on fewer keypoints. Such a match counts only if nothing differs. */
const FIRM_SUPPORT = 5;

/** A spot that exceeds the first number by this multiple of the overall difference may be real, and blurred by the views. */
const STANDOUT_SPOT = 1.2;
const SPOT_PER_OVERALL = 17;

/** With no spot above the noise, and a score that a blurred or shrunken picture does not reach, nothing is hidden. */
const FAINTEST_SPOT = 1;
const EXACT_SCORE = 0.9;

/** A picture of up to this many times the area of its view holds nothing that the view does not show. */
const LARGEST_HARMLESS_SHRINK = 1.5;

/** The part of each of two pictures that is compared. */
export type Parts = readonly [Polygon, Polygon];

/**
 * Lays two pictures over each other from a rough alignment, and says what they are to each other.
 * @param support at how many places keypoints agree with the alignment, if it came from them.
 */
export function judge(
  a: Fingerprint,
  b: Fingerprint,
  start: Affine,
  parts: Parts,
  support?: number,
): Match | undefined {
  const laid = overlay(a.view, b.view, start, { parts, steps: REFINING_STEPS });
  if (!laid || !isPlausible(a, b, laid.matrix, parts)) return undefined;
  const { matrix } = laid;
  const agreement = agreementOf(laid);
  const { score } = agreement;
  const isScant = agreement.textured < THRESHOLDS.scantPixels;
  if (isScant && !isEnoughOfLittle(score, support)) return undefined;
  const isRelated = areRelated(score, support ?? 0);
  const isCopy = agreeAsCopies(agreement, support);
  const mayBeNoisy = (support ?? 0) >= THRESHOLDS.noisyKeypoints && score >= THRESHOLDS.parallaxScore;
  if (!isCopy && !isRelated && !mayBeNoisy && score < THRESHOLDS.weakCopyScore) return undefined;

  const differences = differencesBetween(laid, [THRESHOLDS.quietSpot, 2 * THRESHOLDS.confirmWorstSpot]);
  const byDifferences = certaintyOf(a, b, score, differences);
  const leastToConfirm = isScant ? THRESHOLDS.scantConfirmScore : isCopy ? 0 : THRESHOLDS.weakCopyScore;
  const certainty = byDifferences !== 'DIFFERENT' && score < leastToConfirm ? 'UNCLEAR' : byDifferences;
  const isUndisputed = certainty === 'SAME' || certainty === 'LOOK_CLOSER';
  const isAlike =
    isUndisputed ||
    (isCopy && (support ?? FIRM_SUPPORT) >= FIRM_SUPPORT) ||
    (certainty === 'UNCLEAR' && mayBeNoisy && differOnlyFinely(a, b, matrix, parts));

  const { kind, shares } = overlapOf([a, b], matrix, parts);
  const match = { score, residual: differences.overall, matrix, shares };
  const isSettled = differences.worst <= FAINTEST_SPOT && score >= EXACT_SCORE && certainty === 'SAME';
  if (kind && isAlike) return { ...match, kind, certainty, isSettled };
  return kind === 'COPY' && isRelated ? { ...match, kind: 'RELATED', certainty: 'DIFFERENT' } : undefined;
}

export function isPlausible(a: Fingerprint, b: Fingerprint, matrix: Affine, parts: Parts): boolean {
  const isUndistorted = distortion(inPixels(matrix, a.view, b.view)) <= LARGEST_DISTORTION;
  return isUndistorted && Math.min(...sharesOf(matrix, ...parts)) >= THRESHOLDS.overlapShare;
}

/**
 * The parts of two pictures that are not padding. Padding comes of moving a picture or covering it. Where neither has
 * happened, a flat part is part of the picture, such as a sky, and may differ.
 */
export function contentOf(a: Fingerprint, b: Fingerprint, matrix: Affine): Parts {
  const partOf = ({ view, content }: Fingerprint, other: Fingerprint): Polygon =>
    content && (!isUnmoved(matrix) || hidesSomething(view, content, other.view)) ? content : WHOLE;
  return [partOf(a, b), partOf(b, a)];
}

/** Any two small silhouettes can be turned and stretched onto each other. */
function isEnoughOfLittle(score: number, support: number = THRESHOLDS.scantKeypoints): boolean {
  return score >= (support >= THRESHOLDS.scantKeypoints ? THRESHOLDS.copyScore : THRESHOLDS.clearScore);
}

function agreeAsCopies({ score, oneSided }: Agreement, support: number = THRESHOLDS.relatedKeypoints): boolean {
  if (score >= THRESHOLDS.copyScore) return true;
  if (oneSided >= THRESHOLDS.overlaidScore) return support >= THRESHOLDS.relatedKeypoints;
  const isCovered = oneSided >= Math.max(THRESHOLDS.coveredScore, score + THRESHOLDS.coveredExcess);
  return isCovered && support >= THRESHOLDS.coveredKeypoints;
}

function differOnlyFinely(a: Fingerprint, b: Fingerprint, matrix: Affine, parts: Parts): boolean {
  const laid = overlay(a.glimpse, b.glimpse, matrix, { parts, steps: 0 });
  if (!laid || agreementOf(laid).score < THRESHOLDS.noisyGlimpseScore) return false;
  const { worst, overall } = differencesBetween(laid, [THRESHOLDS.quietSpot, THRESHOLDS.quietSpot]);
  return worst <= THRESHOLDS.quietSpot && overall <= THRESHOLDS.noisyGlimpseOverall;
}

function areRelated(score: number, support: number): boolean {
  if (score >= THRESHOLDS.relatedScore) return support >= THRESHOLDS.relatedKeypoints;
  return score >= THRESHOLDS.parallaxScore && support >= THRESHOLDS.parallaxKeypoints;
}

function certaintyOf(a: Fingerprint, b: Fingerprint, score: number, { worst, overall }: Differences): Certainty {
  if (worst >= THRESHOLDS.differentSpot) return 'DIFFERENT';
  // Where much disagrees, the noise that a spot is measured against may itself be the difference.
  const allowed = score >= THRESHOLDS.clearScore ? THRESHOLDS.confirmWorstSpot : THRESHOLDS.quietSpot;
  if (worst > allowed || overall > THRESHOLDS.confirmOverall) return 'UNCLEAR';
  const standsOut = worst > STANDOUT_SPOT + SPOT_PER_OVERALL * overall;
  if ([a, b].some(({ size, view }) => areaOf(size) <= LARGEST_HARMLESS_SHRINK * areaOf(view))) {
    return standsOut ? 'UNCLEAR' : 'SAME';
  }
  return standsOut || (a.isPrint && b.isPrint) ? 'LOOK_CLOSER' : 'SAME';
}

/** How much of each picture is shared, and what it would mean if they agreed there. */
function overlapOf(
  pictures: readonly Fingerprint[],
  matrix: Affine,
  parts: Parts,
): { kind?: 'COPY' | 'CONTAINS'; shares: [number, number] } {
  const inSecond = intersection(mapped(parts[0], matrix), parts[1]);
  const shared = [mapped(inSecond, invert(matrix)), inSecond] as const;
  const shareOf = (i: 0 | 1): number => Math.min(1, areaWithin(shared[i]) / areaWithin(pictures[i]!.content ?? WHOLE));
  const shares: [number, number] = [shareOf(0), shareOf(1)];
  const larger = shares[0] < shares[1] ? 0 : 1;
  const holder = pictures[larger]!;
  if (Math.max(...shares) < THRESHOLDS.copyShare) {
    return isGraphic(holder.view, shared[larger]) ? { shares } : { kind: 'CONTAINS', shares };
  }
  const isPanel = shares[larger] <= LARGEST_PANEL_SHARE && isPastedIn(holder, shared[larger]);
  return { kind: isPanel ? 'CONTAINS' : 'COPY', shares };
}
