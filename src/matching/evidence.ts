import { determinant, distortion, inPixels, invert } from './affine.js';
import type { Match } from './match.js';
import type { Size } from './plane.js';
import { sharesOf } from './polygon.js';

/** Less than these is not worth a mention: of a picture's area, of its shape or size, and in degrees. */
const SHARE_NOTICED = 0.04;
const RATIO_NOTICED = 1.04;
const DEGREES_NOTICED = 0.75;

/** The same match with its two pictures exchanged. */
export function reversed<Found extends Match>(match: Found): Found {
  return { ...match, matrix: invert(match.matrix), shares: [match.shares[1], match.shares[0]] };
}

/**
 * Whether the first picture is the one to call the original, or in a mosaic the holder: it shows more than the
 * other, or failing that has less padding, or more pixels. Undefined where nothing tells them apart.
 */
export function isFirstTheSource({ matrix, shares }: Match, a: Size, b: Size): boolean | undefined {
  if (Math.abs(shares[0] - shares[1]) > SHARE_NOTICED) return shares[0] < shares[1];
  const [ofA, ofB] = sharesOf(matrix);
  if (Math.abs(ofA - ofB) > SHARE_NOTICED) return ofA > ofB;
  const growth = Math.abs(determinant(inPixels(matrix, a, b)));
  return Math.max(growth, 1 / growth) > RATIO_NOTICED ? growth < 1 : undefined;
}

/** Says how the second picture comes of the first: "mirrored, 62% crop, turned 8°". Turns are clockwise. */
export function describeMatch(match: Match, a: Size, b: Size): string {
  const { kind, certainty, shares, matrix } = match;
  const phrases = describeMovement(match, a, b);
  if (kind === 'RELATED') return ['partly alike', ...phrases].join(', ');
  if (kind === 'CONTAINS') {
    phrases.unshift(
      `${percent(shares[0])} of the first shows ${shares[1] > 1 - SHARE_NOTICED ? 'all' : percent(shares[1])} of the second`,
    );
  } else {
    if (shares[0] < 1 - SHARE_NOTICED) phrases.splice(+(determinant(matrix) < 0), 0, `${percent(shares[0])} crop`);
    if (sharesOf(matrix)[1] < 1 - 2 * SHARE_NOTICED) phrases.push('with more around it');
    if (phrases.length === 0) phrases.push('same framing');
  }
  if (certainty === 'DIFFERENT') phrases.push('but differs in places');
  else if (certainty !== 'SAME') phrases.push('but may differ');
  return phrases.join(', ');
}

function describeMovement({ matrix }: Match, a: Size, b: Size): string[] {
  const m = inPixels(matrix, a, b);
  const growth = determinant(m);
  const flip = Math.sign(growth);
  let degrees = (Math.atan2(flip * m[3] - m[1], flip * m[0] + m[4]) * 180) / Math.PI;
  const phrases: string[] = [];
  if (growth < 0) {
    // A mirror and a half turn are one flip from top to bottom.
    const isUpsideDown = Math.abs(degrees) > 135;
    if (isUpsideDown) degrees -= Math.sign(degrees) * 180;
    phrases.push(isUpsideDown ? 'flipped' : 'mirrored');
  }
  if (Math.abs(degrees) > DEGREES_NOTICED)
    phrases.push(`turned ${Math.round(degrees) === -180 ? 180 : Math.round(degrees)}°`);
  const scale = Math.sqrt(Math.abs(growth));
  if (distortion(m) > RATIO_NOTICED) phrases.push('stretched');
  else if (Math.max(scale, 1 / scale) > RATIO_NOTICED) phrases.push(`scaled to ${percent(scale)}`);
  return phrases;
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
