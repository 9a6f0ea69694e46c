import { describeMatch, isFirstTheSource, reversed } from '../../matching/evidence.js';
import type { Pair } from '../../matching/match.js';
import type { Size } from '../../matching/plane.js';
import { edgeId, type SimilarityEdge } from '../../model/edge.js';
import { ALIGNED_PIXELS, SAME_CONTENT } from './methods.js';
import type { Picture, Pictures } from './pictures.js';
import { RECIPE } from './recipe.js';

/** Enough for a pixel of the largest picture. */
const DECIMALS = 5;

/** The edge for a pair, from the likelier original. Only a pair of which no doubt is left is confirmed. */
export function edgeOf(pair: Pair, pictures: Pictures): SimilarityEdge {
  const [first, second] = [pictures.get(pair.a)!, pictures.get(pair.b)!];
  const keepsOrder = isFirstTheSource(pair, sizeOf(first), sizeOf(second)) ?? first.hub.no < second.hub.no;
  const [a, b, match] = keepsOrder ? [first, second, pair] : [second, first, reversed(pair)];
  const ends = { id: edgeId(a.hub, b.hub), a: a.hub.no, b: b.hub.no, version: RECIPE };
  if (pair.hasSamePixels) {
    return { ...ends, kind: 'IDENTICAL', status: 'CONFIRMED', score: 1, method: SAME_CONTENT, evidence: 'same pixels' };
  }
  return {
    ...ends,
    kind: match.kind,
    status: match.certainty === 'SAME' ? 'CONFIRMED' : 'PENDING',
    score: rounded(match.score),
    method: ALIGNED_PIXELS,
    evidence: describeMatch(match, sizeOf(a), sizeOf(b)),
    alignment: { matrix: Array.from(match.matrix, rounded) },
  };
}

export function sizeOf({ files }: Picture): Size {
  const { width, height } = files[0]!.scan!;
  return { width: width!, height: height! };
}

/** Adding zero turns minus zero, which no store keeps, into zero. */
export function rounded(value: number): number {
  return Number(value.toFixed(DECIMALS)) + 0;
}
