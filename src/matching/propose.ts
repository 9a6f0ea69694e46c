import { type Affine, affine, compose, determinant, invert, type Point, point, solve } from './affine.js';
import { FRAME_LENGTH, type Keypoints } from './keypoints.js';
import { visitLikeKeypoints } from './like-keypoints.js';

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

/**
 * The matches of the two pictures in hand, the most telling first. Each is the frame of its keypoint in the first
 * picture, mirrored if need be, its frame in the second, and the inverse of that. A match is known by where it starts.
 */
const MATCH_LENGTH = 3 * FRAME_LENGTH;
const SECOND = FRAME_LENGTH;
const FROM_SECOND = 2 * FRAME_LENGTH;
const matches = new Float64Array(MOST_MATCHES * MATCH_LENGTH);
let matchesEnd = 0;

const NO_SEED = -1;

const normal = new Float64Array(9);
const normalCopy = new Float64Array(9);
const forX = new Float64Array(3);
const forY = new Float64Array(3);
const lever = new Float64Array(3);

/**
 * The alignments with which most keypoints of two pictures agree, at least two of them, the best first. There is more
 * than one only where others come close, as they do on a repeating pattern.
 */
export function proposeAlignments(a: Keypoints, b: Keypoints, { most, share } = CLOSE_RIVALS): Proposal[] {
  matchesEnd = 0;
  visitLikeKeypoints(a.descriptors, b.descriptors, MOST_MATCHES, (i, j, isMirrored) =>
    addMatch(a.frames, i * FRAME_LENGTH, b.frames, j * FRAME_LENGTH, isMirrored),
  );
  const groups = groupMatches().sort((first, second) => second.length - first.length);
  const proposals = groups
    .filter((group, rank) => rank < most && group.length >= share * groups[0]!.length)
    .map(refitted);
  return proposals.sort((first, second) => second.support - first.support);
}

/** The best of `proposeAlignments`. */
export function proposeAlignment(a: Keypoints, b: Keypoints): Proposal | undefined {
  return proposeAlignments(a, b)[0];
}

function addMatch(mine: Float32Array, i: number, theirs: Float32Array, j: number, isMirrored: boolean): void {
  for (let k = 0; k < FRAME_LENGTH; k++) {
    matches[matchesEnd + k] = isMirrored && k % 3 === 1 ? -mine[i + k]! : mine[i + k]!;
    matches[matchesEnd + SECOND + k] = theirs[j + k]!;
  }
  const back = invert(frameAt(matchesEnd + SECOND));
  for (let k = 0; k < FRAME_LENGTH; k++) matches[matchesEnd + FROM_SECOND + k] = back[k]!;
  matchesEnd += MATCH_LENGTH;
}

function frameAt(at: number): Affine {
  return affine(matches[at]!, matches[at + 1]!, matches[at + 2]!, matches[at + 3]!, matches[at + 4]!, matches[at + 5]!);
}

/** For each of the first matches that is in no group yet, those that agree with the alignment that it alone gives. */
function groupMatches(): number[][] {
  const count = matchesEnd / MATCH_LENGTH;
  const seeds = Math.min(count, count < MOST_MATCHES ? PROPOSING_MATCHES : PROPOSING_MATCHES_IN_PATTERN);
  const groups: number[][] = [];
  for (let seed = 0; seed < seeds * MATCH_LENGTH; seed += MATCH_LENGTH) {
    if (groups.some((group) => group.includes(seed))) continue;
    const group = agreeingWith(compose(invert(frameAt(seed)), frameAt(seed + SECOND)), seed);
    if (group.length >= 2) groups.push(group);
    if (group.length > count / 2) break;
  }
  return groups;
}

function refitted(group: number[]): Proposal {
  let agreeing = group;
  let matrix = fitTo(agreeing);
  for (let round = 0; round < REFITS; round++) {
    const closer = agreeingWith(matrix, NO_SEED);
    if (closer.length < 2) break;
    agreeing = closer;
    matrix = fitTo(agreeing);
  }
  return { matrix, support: countPlaces(agreeing), centres: [centreOf(agreeing, 0), centreOf(agreeing, SECOND)] };
}

/** Measured in the frame of each match's second keypoint, where a perfect match gives the identity. */
function agreeingWith(m: Affine, seed: number): number[] {
  const found: number[] = [];
  const flip = determinant(m);
  for (let a = 0; a < matchesEnd; a += MATCH_LENGTH) {
    const b = a + SECOND;
    const tipX = m[0] * matches[a]! + m[1] * matches[a + 3]! - matches[b]!;
    const tipY = m[3] * matches[a]! + m[4] * matches[a + 3]! - matches[b + 3]!;
    if (squaredLengthIn(a, tipX, tipY) > DIRECTION_TOLERANCE * DIRECTION_TOLERANCE) continue;
    const missX = m[0] * matches[a + 2]! + m[1] * matches[a + 5]! + m[2] - matches[b + 2]!;
    const missY = m[3] * matches[a + 2]! + m[4] * matches[a + 5]! + m[5] - matches[b + 5]!;
    const drift = seed === NO_SEED ? 0 : DRIFT_TOLERANCE * distanceBetween(a, seed);
    if (Math.sqrt(squaredLengthIn(a, missX, missY)) > POSITION_TOLERANCE + drift) continue;
    if (flip * (matches[a]! * matches[a + 4]! - matches[a + 1]! * matches[a + 3]!) > 0) found.push(a);
  }
  return found;
}

/** Of a step in the second picture, in the sizes of a match's keypoint there. */
function squaredLengthIn(match: number, x: number, y: number): number {
  const at = match + FROM_SECOND;
  const along = matches[at]! * x + matches[at + 1]! * y;
  const across = matches[at + 3]! * x + matches[at + 4]! * y;
  return along * along + across * across;
}

/** In the second picture, in the sizes of the first match's keypoint. */
function distanceBetween(match: number, other: number): number {
  const x = matches[other + SECOND + 2]! - matches[match + SECOND + 2]!;
  return Math.sqrt(squaredLengthIn(match, x, matches[other + SECOND + 5]! - matches[match + SECOND + 5]!));
}

/** Least squares over the matches' positions and, more lightly, their frames, which settle what two points cannot. */
function fitTo(group: readonly number[]): Affine {
  normal.fill(0);
  forX.fill(0);
  forY.fill(0);
  for (let i = 0; i < group.length; i++) {
    const trust = 1 / Math.abs(determinant(frameAt(group[i]! + SECOND)));
    for (let column = 0; column < 3; column++) {
      addEquation(group[i]! + column, column >> 1, column === 2 ? trust : trust * FRAME_LEVER * FRAME_LEVER);
    }
  }
  normalCopy.set(normal);
  solve(normalCopy, forX);
  solve(normal, forY);
  return affine(forX[0]!, forX[1]!, forX[2]!, forY[0]!, forY[1]!, forY[2]!);
}

/** Asks that one column of a match's first frame go to that of its second. `isPosition` is 1 for the last column. */
function addEquation(at: number, isPosition: number, weight: number): void {
  lever[0] = matches[at]!;
  lever[1] = matches[at + 3]!;
  lever[2] = isPosition;
  for (let i = 0; i < 3; i++) {
    const pull = weight * lever[i]!;
    for (let j = 0; j < 3; j++) normal[i * 3 + j]! += pull * lever[j]!;
    forX[i]! += pull * matches[at + SECOND]!;
    forY[i]! += pull * matches[at + SECOND + 3]!;
  }
}

/** One blob is often found at several sizes, and is still one piece of evidence. */
function countPlaces(group: readonly number[]): number {
  const places: number[] = [];
  for (const match of group) if (places.every((place) => distanceBetween(match, place) > 1.5)) places.push(match);
  return places.length;
}

function centreOf(group: readonly number[], side: number): Point {
  const mean = (i: number): number => group.reduce((sum, match) => sum + matches[match + side + i]!, 0) / group.length;
  return point(mean(2), mean(5));
}
