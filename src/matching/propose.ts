import { type Affine, compose, determinant, invert, type Point, solve } from './affine.js';
import { bucketOf, MIRRORED_BITS, SORTING_BIT_COUNT } from './descriptor.js';
import { frameOf, type Keypoints } from './keypoints.js';

/** Two keypoints may be one if their descriptors differ in no more bits, of 31. */
const MOST_DIFFERING_BITS = 6;

/** A keypoint that is like twice as many others counts as if this many more bits differed. */
const BITS_PER_DOUBLING = 1;

/** The closest matches each propose an alignment. */
const PROPOSING_MATCHES = 16;
const PROPOSING_MATCHES_IN_PATTERN = 48;
const MOST_MATCHES = 160;

/** An alignment with this share of the best one's matches is proposed too. */
const CLOSE_RIVALS = { most: 4, share: 0.5 };

/** A match agrees with an alignment if it lands within this many of its own sizes... */
const POSITION_TOLERANCE = 1.2;
/** ...and, where the alignment comes from one match alone, this share of its distance from that match. */
const DRIFT_TOLERANCE = 0.25;
/** How far the tip of a keypoint's direction may be off, in its own sizes. */
const DIRECTION_TOLERANCE = 0.6;

/** How much a keypoint's size and direction count in a fit, beside its position: as would a point this far away. */
const FRAME_LEVER = 2;

const REFITS = 2;

/** An alignment that keypoints suggest. */
export interface Proposal {
  /** From the first picture's unit square to the second's. */
  matrix: Affine;
  /** At how many distinct places keypoints agree with it. */
  support: number;
  /** The middle of those places, in each picture. */
  centres: [Point, Point];
}

interface KeypointMatch {
  /** From the keypoint's own frame to each picture, and back from the second. */
  a: Affine;
  b: Affine;
  fromB: Affine;
}

/**
 * The alignments with which most keypoints of two pictures agree, at least two of them, the best first. There is more
 * than one only where others come close, as they do on a repeating pattern.
 */
export function proposeAlignments(a: Keypoints, b: Keypoints, { most, share } = CLOSE_RIVALS): Proposal[] {
  const matches = matchKeypoints(a, b);
  const groups: KeypointMatch[][] = [];
  const seeds = matches.slice(0, matches.length < MOST_MATCHES ? PROPOSING_MATCHES : PROPOSING_MATCHES_IN_PATTERN);
  for (const seed of seeds) {
    if (groups.some((group) => group.includes(seed))) continue;
    const matrix = compose(invert(seed.a), seed.b);
    const agreeing = matches.filter((match) => agrees(match, matrix, seed));
    if (agreeing.length >= 2) groups.push(agreeing);
    if (agreeing.length > matches.length / 2) break;
  }
  const proposals = groups
    .sort((first, second) => second.length - first.length)
    .filter((group, rank) => rank < most && group.length >= share * groups[0]!.length)
    .map((group) => refitted(group, matches));
  return proposals.sort((first, second) => second.support - first.support);
}

/** The best of `proposeAlignments`. */
export function proposeAlignment(a: Keypoints, b: Keypoints): Proposal | undefined {
  return proposeAlignments(a, b)[0];
}

function refitted(group: KeypointMatch[], matches: readonly KeypointMatch[]): Proposal {
  let agreeing = group;
  let matrix = fitTo(agreeing);
  for (let round = 0; round < REFITS; round++) {
    const closer = matches.filter((match) => agrees(match, matrix));
    if (closer.length < 2) break;
    agreeing = closer;
    matrix = fitTo(agreeing);
  }
  return { matrix, support: countPlaces(agreeing), centres: [centreOf(agreeing, 'a'), centreOf(agreeing, 'b')] };
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

const bucketStarts = new Int32Array(2 ** (SORTING_BIT_COUNT + 1) + 1);

const MIRRORED_COUNT = countBits(MIRRORED_BITS);

/** Pairs of like keypoints. The most telling come first: the closest, of keypoints that are like few others. */
function matchKeypoints(a: Keypoints, b: Keypoints): KeypointMatch[] {
  const found = likePairs(a.descriptors, b.descriptors);
  const [likesOfA, likesOfB] = [new Uint16Array(a.descriptors.length), new Uint16Array(b.descriptors.length)];
  for (const { i, j } of found) {
    likesOfA[i]!++;
    likesOfB[j]!++;
  }
  for (const pair of found) pair.cost += Math.log2(likesOfA[pair.i]! * likesOfB[pair.j]!) * BITS_PER_DOUBLING;
  return found
    .sort((first, second) => first.cost - second.cost)
    .slice(0, MOST_MATCHES)
    .map(({ i, j, isMirrored }) => {
      const frame = frameOf(b, j);
      return { a: frameOf(a, i, isMirrored), b: frame, fromB: invert(frame) };
    });
}

function likePairs(
  mine: Int32Array,
  theirs: Int32Array,
): { cost: number; i: number; j: number; isMirrored: boolean }[] {
  const found = [];
  bucketStarts.fill(0);
  for (let j = 0; j < theirs.length; j++) bucketStarts[bucketOf(theirs[j]!) + 1]!++;
  for (let bucket = 1; bucket < bucketStarts.length; bucket++) bucketStarts[bucket]! += bucketStarts[bucket - 1]!;
  for (let i = 0; i < mine.length; i++) {
    const descriptor = mine[i]!;
    const own = bucketOf(descriptor);
    for (let flip = 0; flip <= SORTING_BIT_COUNT; flip++) {
      const bucket = own ^ ((1 << flip) >> 1);
      for (let j = bucketStarts[bucket]!, end = bucketStarts[bucket + 1]!; j < end; j++) {
        const differing = descriptor ^ theirs[j]!;
        const flipped = countBits(differing & MIRRORED_BITS);
        const bits = countBits(differing & ~MIRRORED_BITS) + Math.min(flipped, MIRRORED_COUNT - flipped);
        if (bits <= MOST_DIFFERING_BITS) found.push({ cost: bits, i, j, isMirrored: 2 * flipped > MIRRORED_COUNT });
      }
    }
  }
  return found;
}

/** Measured in the frame of the match's second keypoint, where a perfect match gives the identity. */
function agrees({ a, b, fromB }: KeypointMatch, m: Affine, seed?: KeypointMatch): boolean {
  const missX = m[0] * a[2] + m[1] * a[5] + m[2] - b[2];
  const missY = m[3] * a[2] + m[4] * a[5] + m[5] - b[5];
  const drift = seed ? DRIFT_TOLERANCE * lengthIn(fromB, seed.b[2] - b[2], seed.b[5] - b[5]) : 0;
  if (lengthIn(fromB, missX, missY) > POSITION_TOLERANCE + drift) return false;
  const tipMiss = lengthIn(fromB, m[0] * a[0] + m[1] * a[3] - b[0], m[3] * a[0] + m[4] * a[3] - b[3]);
  return tipMiss <= DIRECTION_TOLERANCE && determinant(m) * determinant(a) > 0;
}

function lengthIn(frame: Affine, x: number, y: number): number {
  return Math.sqrt((frame[0] * x + frame[1] * y) ** 2 + (frame[3] * x + frame[4] * y) ** 2);
}

/** Least squares over the matches' positions and, more lightly, their frames, which settle what two points cannot. */
function fitTo(matches: readonly KeypointMatch[]): Affine {
  const normal = new Float64Array(9);
  const [forX, forY] = [new Float64Array(3), new Float64Array(3)];
  for (const { a, b } of matches) {
    const trust = 1 / Math.abs(determinant(b));
    for (let column = 0; column < 3; column++) {
      const weight = column === 2 ? trust : trust * FRAME_LEVER ** 2;
      const from = [a[column]!, a[column + 3]!, column === 2 ? 1 : 0];
      for (let i = 0; i < 3; i++) {
        for (let j = 0; j < 3; j++) normal[i * 3 + j]! += weight * from[i]! * from[j]!;
        forX[i]! += weight * from[i]! * b[column]!;
        forY[i]! += weight * from[i]! * b[column + 3]!;
      }
    }
  }
  const [x, y] = [solve(normal.slice(), forX), solve(normal, forY)];
  return [x[0]!, x[1]!, x[2]!, y[0]!, y[1]!, y[2]!];
}

/** One blob is often found at several sizes, and is still one piece of evidence. */
function countPlaces(matches: readonly KeypointMatch[]): number {
  const places: KeypointMatch[] = [];
  for (const match of matches) {
    const { b, fromB } = match;
    if (places.every((place) => lengthIn(fromB, place.b[2] - b[2], place.b[5] - b[5]) > 1.5)) places.push(match);
  }
  return places.length;
}

function centreOf(matches: readonly KeypointMatch[], side: 'a' | 'b'): Point {
  const mean = (i: number): number => matches.reduce((sum, match) => sum + match[side][i]!, 0) / matches.length;
  return [mean(2), mean(5)];
}
