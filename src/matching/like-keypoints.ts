import { selectRank } from '../model/select-rank.js';
import { BUCKET_SHIFT, bucketOf, MIRRORED_BITS, SORTING_BIT_COUNT } from './descriptor.js';
import { countBits } from './integers.js';

/** Two keypoints may be one if their descriptors differ in no more bits, of 31. */
const MOST_DIFFERING_BITS = 6;

/** A pair's cost is in these parts of a bit. A keypoint that is like twice as many others costs one bit more. */
const COST_UNIT = 16;
const COST_OF_LIKES = Uint8Array.from({ length: 1024 }, (_, likes) => Math.round(Math.log2(likes) * COST_UNIT));

/** Pairs are ranked as single numbers: their cost, and below it their index. */
const INDEX_BITS = 16;
const MOST_PAIRS = 1 << INDEX_BITS;
const MOST_KEYPOINTS = 4096;

const MIRRORED_COUNT = countBits(MIRRORED_BITS);

/** By the bits in which two descriptors differ: how many count, of those that a mirror flips and of the others. */
const MIRRORED_DISTANCES = Uint8Array.from({ length: MIRRORED_BITS + 1 }, (_, bits) =>
  Math.min(countBits(bits), MIRRORED_COUNT - countBits(bits)),
);
const STEADY_DISTANCES = Uint8Array.from({ length: 1 << (BUCKET_SHIFT - MIRRORED_COUNT) }, (_, bits) =>
  countBits(bits),
);
const STEADY_MASK = STEADY_DISTANCES.length - 1;

const bucketStarts = new Int32Array(2 ** (SORTING_BIT_COUNT + 1) + 1);
const likesOfMine = new Uint16Array(MOST_KEYPOINTS);
const likesOfTheirs = new Uint16Array(MOST_KEYPOINTS);
const ranks = new Int32Array(MOST_PAIRS);
const firsts = new Uint16Array(MOST_PAIRS);
const seconds = new Uint16Array(MOST_PAIRS);

/**
 * Visits up to `most` pairs of like keypoints by their places in two sorted lists of descriptors. The most telling come
 * first: the closest, of keypoints that are like few others.
 */
export function visitLikeKeypoints(
  mine: Int32Array,
  theirs: Int32Array,
  most: number,
  visit: (i: number, j: number, isMirrored: boolean) => void,
): void {
  const count = findPairs(mine, theirs);
  likesOfMine.fill(0, 0, mine.length);
  likesOfTheirs.fill(0, 0, theirs.length);
  for (let pair = 0; pair < count; pair++) {
    likesOfMine[firsts[pair]!]!++;
    likesOfTheirs[seconds[pair]!]!++;
  }
  for (let pair = 0; pair < count; pair++) {
    const cost = costOf(likesOfMine[firsts[pair]!]!) + costOf(likesOfTheirs[seconds[pair]!]!);
    ranks[pair] = ((ranks[pair]! * COST_UNIT + cost) << INDEX_BITS) | pair;
  }
  if (count > most) selectRank(ranks, count, most);
  const best = ranks.subarray(0, Math.min(count, most)).sort();
  for (let rank = 0; rank < best.length; rank++) {
    const i = firsts[best[rank]! & (MOST_PAIRS - 1)]!;
    const j = seconds[best[rank]! & (MOST_PAIRS - 1)]!;
    visit(i, j, 2 * countBits((mine[i]! ^ theirs[j]!) & MIRRORED_BITS) > MIRRORED_COUNT);
  }
}

function costOf(likes: number): number {
  return COST_OF_LIKES[Math.min(likes, COST_OF_LIKES.length - 1)]!;
}

/** Writes each pair to `firsts` and `seconds`, and the bits in which it differs to `ranks`. @returns how many. */
function findPairs(mine: Int32Array, theirs: Int32Array): number {
  bucketStarts.fill(0);
  for (let j = 0; j < theirs.length; j++) bucketStarts[bucketOf(theirs[j]!) + 1]!++;
  for (let bucket = 1; bucket < bucketStarts.length; bucket++) bucketStarts[bucket]! += bucketStarts[bucket - 1]!;
  let count = 0;
  for (let i = 0; i < mine.length && count + theirs.length <= MOST_PAIRS; i++) {
    const descriptor = mine[i]!;
    for (let flip = 0; flip <= SORTING_BIT_COUNT; flip++) {
      const bucket = bucketOf(descriptor) ^ ((1 << flip) >> 1);
      const flipped = -flip >>> 31;
      for (let j = bucketStarts[bucket]!, end = bucketStarts[bucket + 1]!; j < end; j++) {
        const differing = descriptor ^ theirs[j]!;
        const steady = STEADY_DISTANCES[(differing >> MIRRORED_COUNT) & STEADY_MASK]!;
        const bits = flipped + steady + MIRRORED_DISTANCES[differing & MIRRORED_BITS]!;
        if (bits > MOST_DIFFERING_BITS) continue;
        firsts[count] = i;
        seconds[count] = j;
        ranks[count++] = bits;
      }
    }
  }
  return count;
}
