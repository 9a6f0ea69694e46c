import { type Affine, distortion, inPixels, invert, isUnmoved, SYMMETRIES } from './affine.js';
import { agreementOf } from './agreement.js';
import { type Differences, differencesBetween } from './differences.js';
import type { Fingerprint } from './fingerprint.js';
import type { Certainty, Match } from './match.js';
import { bestSymmetry } from './outline.js';
import { overlay } from './overlay.js';
import { hidesSomething } from './padding.js';
import { isGraphic, isPastedIn } from './pasted.js';
import { areaOf } from './plane.js';
import { areaWithin, intersection, mapped, type Polygon, sharesOf, WHOLE } from './polygon.js';
import { type Proposal, proposeAlignments } from './propose.js';
import { panelAt } from './seams.js';
import { THRESHOLDS } from './thresholds.js';

/** Outlines this alike are laid over each other at once, without matching keypoints. */
const SURE_COSINE = 0.97;
/** Down to here they are tried too, if the keypoints have come to nothing. */
const LIKELY_COSINE = 0.85;

/** Keypoints that agree in fewer places are chance. From the second number on they are trusted without a glance. */
const LEAST_SUPPORT = 3;
const LEAST_RIVAL_SUPPORT = 4;
const FIRM_SUPPORT = 5;
const SURE_SUPPORT = 14;

/** No other alignment could do much better than one with this score. */
const SETTLING_SCORE = 0.75;

/** The most that a copy is stretched one way, relative to the other. */
const LARGEST_DISTORTION = 4;

const REFINING_STEPS = 8;

/** The score of the two glimpses that earns a weak alignment a proper look. */
const GLANCE_SCORE = 0.35;
const GLANCE_STEPS = 3;

/** The pasted picture fills no more than this share of a mosaic. */
const LARGEST_PANEL_SHARE = 0.6;

/** Where one spot stands out this far from a pair's other differences, it may be a real one that the views blur. */
const QUIET_SPOT = 1.6;
const STANDOUT_SPOT = 1.2;
const SPOT_PER_OVERALL = 17;

/** A picture of up to this many times the area of its view holds nothing that the view does not show. */
const LARGEST_HARMLESS_SHRINK = 1.5;

type Parts = readonly [Polygon, Polygon];

/**
 * Aligns two pictures and says how they are related, if they are. The result depends on nothing but the two
 * fingerprints and their order.
 */
export function compare(a: Fingerprint, b: Fingerprint): Match | undefined {
  const { symmetry, cosine } = bestSymmetry(a.outline, b.outline);
  const whole = SYMMETRIES[symmetry]!;
  let best = cosine >= SURE_COSINE ? compareAligned(a, b, whole) : undefined;
  if (best && best.score >= SETTLING_SCORE) return best;

  for (const [rank, proposal] of proposeAlignments(a.keypoints, b.keypoints).entries()) {
    if (proposal.support < (rank === 0 ? LEAST_SUPPORT : LEAST_RIVAL_SUPPORT)) break;
    best = better(best, compareProposed(a, b, proposal, contentOf(a, b, proposal.matrix)));
    // A panel may hold only part of its picture, and the rest would be laid over its neighbours.
    const fillsBoth = best && Math.min(...best.shares) > LARGEST_PANEL_SHARE;
    if ((a.seams || b.seams) && best?.certainty !== 'SAME' && !fillsBoth) {
      best = better(best, compareProposed(a, b, proposal, panelsOf(a, b, proposal)));
    }
    if (best && best.score >= SETTLING_SCORE && (fillsBoth || best.certainty === 'SAME')) break;
  }
  if (best || cosine < LIKELY_COSINE || cosine >= SURE_COSINE) return best;
  const glanced = glance(a, b, whole, [WHOLE, WHOLE]);
  return glanced && compareAligned(a, b, glanced);
}

/** Compares two pictures whose alignment is known to a pixel or two of their views. */
export function compareAligned(a: Fingerprint, b: Fingerprint, matrix: Affine): Match | undefined {
  return judge(a, b, matrix, contentOf(a, b, matrix), 0);
}

function compareProposed(
  a: Fingerprint,
  b: Fingerprint,
  { matrix, support }: Proposal,
  parts: Parts,
): Match | undefined {
  if (!isPlausible(a, b, matrix, parts)) return undefined;
  const start = support >= SURE_SUPPORT ? matrix : glance(a, b, matrix, parts);
  return start && judge(a, b, start, parts, support);
}

/** Compares the glimpses, at a ninth of the cost. @returns the alignment, improved, unless it is hopeless. */
function glance(a: Fingerprint, b: Fingerprint, matrix: Affine, parts: Parts): Affine | undefined {
  const laid = overlay(a.glimpse, b.glimpse, matrix, { parts, steps: GLANCE_STEPS });
  return laid && agreementOf(laid).score >= GLANCE_SCORE ? laid.matrix : undefined;
}

function judge(a: Fingerprint, b: Fingerprint, start: Affine, parts: Parts, support: number): Match | undefined {
  const laid = overlay(a.view, b.view, start, { parts, steps: REFINING_STEPS });
  if (!laid || !isPlausible(a, b, laid.matrix, parts)) return undefined;
  const { matrix } = laid;
  const { score, oneSided } = agreementOf(laid);
  const isOverlaid = oneSided >= THRESHOLDS.overlaidScore && (support === 0 || support >= THRESHOLDS.relatedKeypoints);
  const isRelated =
    support >= (score >= THRESHOLDS.relatedScore ? THRESHOLDS.relatedKeypoints : THRESHOLDS.parallaxKeypoints);
  if (score < (isRelated ? THRESHOLDS.parallaxScore : THRESHOLDS.weakCopyScore) && !isOverlaid) return undefined;
  const differences = differencesBetween(laid, [QUIET_SPOT, 2 * THRESHOLDS.confirmWorstSpot]);
  const certainty = certaintyOf(a, b, differences);
  const isAlike =
    score >= THRESHOLDS.copyScore ||
    isOverlaid ||
    (score >= THRESHOLDS.weakCopyScore &&
      differences.worst <= QUIET_SPOT &&
      differences.overall <= THRESHOLDS.confirmOverall);

  const inB = intersection(mapped(parts[0], matrix), parts[1]);
  const shared = [mapped(inB, invert(matrix)), inB] as const;
  const shares = [a, b].map(({ content = WHOLE }, i) => Math.min(1, areaWithin(shared[i]!) / areaWithin(content)));
  const kind = kindOf([a, b], shared, shares);
  const match = { score, residual: differences.overall, matrix, shares: shares as [number, number] };
  // A small or weak match that also differs is two plain or striped things that happen to line up.
  const isFlimsy = support > 0 && support < FIRM_SUPPORT && certainty !== 'SAME' && certainty !== 'LOOK_CLOSER';
  if (kind && isAlike && !isFlimsy) return { ...match, kind, certainty };
  return kind === 'COPY' && isRelated ? { ...match, kind: 'RELATED', certainty: 'DIFFERENT' } : undefined;
}

/** What it means that two pictures agree in the parts that they share. */
function kindOf(pictures: Fingerprint[], shared: Parts, shares: number[]): 'COPY' | 'CONTAINS' | undefined {
  const larger = shares[0]! < shares[1]! ? 0 : 1;
  const { view } = pictures[larger]!;
  if (shares[1 - larger]! < THRESHOLDS.copyShare) return isGraphic(view, shared[larger]) ? undefined : 'CONTAINS';
  return shares[larger]! <= LARGEST_PANEL_SHARE && isPastedIn(pictures[larger]!, shared[larger]) ? 'CONTAINS' : 'COPY';
}

function certaintyOf(a: Fingerprint, b: Fingerprint, { worst, overall }: Differences): Certainty {
  if (worst >= THRESHOLDS.differentSpot) return 'DIFFERENT';
  if (worst > THRESHOLDS.confirmWorstSpot || overall > THRESHOLDS.confirmOverall) return 'UNCLEAR';
  const standsOut = worst > STANDOUT_SPOT + SPOT_PER_OVERALL * overall;
  if ([a, b].some(({ size, view }) => areaOf(size) <= LARGEST_HARMLESS_SHRINK * areaOf(view))) {
    return standsOut ? 'UNCLEAR' : 'SAME';
  }
  return standsOut || (a.isPrint && b.isPrint) ? 'LOOK_CLOSER' : 'SAME';
}

function isPlausible(a: Fingerprint, b: Fingerprint, matrix: Affine, [partA, partB]: Parts): boolean {
  const isUndistorted = distortion(inPixels(matrix, a.view, b.view)) <= LARGEST_DISTORTION;
  return isUndistorted && Math.min(...sharesOf(matrix, partA, partB)) >= THRESHOLDS.overlapShare;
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

/** In a mosaic, the panel where the keypoints agree. */
function panelsOf(a: Fingerprint, b: Fingerprint, { centres }: Proposal): Parts {
  const [first, second] = [a, b].map(({ seams, content = WHOLE }, i) =>
    seams ? panelAt(seams, centres[i]!) : content,
  );
  return [first!, second!];
}

function better(first: Match | undefined, second: Match | undefined): Match | undefined {
  return first && (!second || first.score >= second.score) ? first : second;
}
