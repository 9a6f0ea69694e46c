import { type Affine, SYMMETRIES } from './affine.js';
import { agreementOf } from './agreement.js';
import type { Fingerprint } from './fingerprint.js';
import { contentOf, isPlausible, judge, LARGEST_PANEL_SHARE, type Parts } from './judge.js';
import type { Match } from './match.js';
import { bestSymmetry } from './outline.js';
import { overlay } from './overlay.js';
import { WHOLE } from './polygon.js';
import { type Proposal, proposeAlignments } from './propose.js';
import { panelAt } from './seams.js';

/** Outlines this alike are laid over each other at once, without matching keypoints. */
const SURE_COSINE = 0.97;
/** Down to here they are tried too, if the keypoints have come to nothing. */
const LIKELY_COSINE = 0.85;

/** No other alignment could do much better than one with this score. */
const SETTLING_SCORE = 0.75;

/** Keypoints that agree in fewer places are chance; a second-best alignment needs more. */
const LEAST_SUPPORT = 4;
const LEAST_RIVAL_SUPPORT = 5;

/** With less support, the two glimpses must reach this score before the views are compared. */
const SURE_SUPPORT = 12;
const GLANCE_SCORE = 0.35;
const GLANCE_STEPS = 3;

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
  return judge(a, b, matrix, contentOf(a, b, matrix));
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

/** Compares the glimpses, at a fraction of the cost. @returns the alignment, improved, unless it is hopeless. */
function glance(a: Fingerprint, b: Fingerprint, matrix: Affine, parts: Parts): Affine | undefined {
  const laid = overlay(a.glimpse, b.glimpse, matrix, { parts, steps: GLANCE_STEPS });
  return laid && agreementOf(laid).score >= GLANCE_SCORE ? laid.matrix : undefined;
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
