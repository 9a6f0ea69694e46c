import { sumOf } from '../model/counting.js';
import { MIRRORED_BITS, WEAK_BITS, WORD_MASK } from './descriptor.js';
import type { Keypoints } from './keypoints.js';

/** Of a descriptor and its mirror image, the one without this bit gives the word. */
const MIRROR_FLAG = MIRRORED_BITS & -MIRRORED_BITS;

function wordOf(descriptor: number): number {
  return (descriptor & MIRROR_FLAG ? descriptor ^ MIRRORED_BITS : descriptor) & WORD_MASK;
}

/** The words under which a picture is indexed: one a keypoint, and the same when it is mirrored. */
export function indexWords({ descriptors, weakBits }: Omit<Keypoints, 'frames'>): Uint32Array {
  const words = new Uint32Array(descriptors.length);
  let count = 0;
  for (let i = 0; i < descriptors.length; i++) if (weakBits[i] !== 0) words[count++] = wordOf(descriptors[i]!);
  return words.subarray(0, count);
}

/** The words to search for: each keypoint's own, and that with any one or two of its weakest bits flipped. */
export function queryWords({ descriptors, weakBits }: Omit<Keypoints, 'frames'>): Uint32Array {
  const words = new Int32Array(descriptors.length * (1 + (WEAK_BITS * (WEAK_BITS + 1)) / 2));
  let at = 0;
  for (let i = 0; i < descriptors.length; i++) {
    if (weakBits[i] === 0) continue;
    const descriptor = descriptors[i]!;
    words[at++] = wordOf(descriptor);
    for (let first = weakBits[i]!; first !== 0; first &= first - 1) {
      for (let second = first; second !== 0; second &= second - 1) {
        words[at++] = wordOf(descriptor ^ ((first & -first) | (second & -second)));
      }
    }
  }
  return new Uint32Array(words.buffer, 0, at);
}

/** The weight of a word that only one picture has. */
export const FULL_WEIGHT = 16;

/** Copies share their words too, so however common one is, it keeps this much. */
const LEAST_WEIGHT = FULL_WEIGHT / 4;
const WEIGHTS = Uint8Array.from({ length: 256 }, (_, count) =>
  Math.max(LEAST_WEIGHT, Math.round(FULL_WEIGHT / Math.sqrt(count))),
);

/** Words are counted in a table of about this many places for each, where few collide. */
const PLACES_PER_WORD = 16;

/**
 * Weighs each picture's words by how rare they are among all these pictures'. A straight edge, a corner or a watermark
 * gives the same word in many, and would crowd out a crop that shares a few rare ones.
 */
export function weighByRarity(pictures: readonly Uint32Array[]): Uint8Array[] {
  const shift = Math.clz32(PLACES_PER_WORD * sumOf(pictures, ({ length }) => length) + 1);
  const counts = new Uint8ClampedArray(2 ** (32 - shift));
  const placeOf = (word: number): number => Math.imul(word, 0x9e3779b1) >>> shift;
  for (const words of pictures) for (let i = 0; i < words.length; i++) counts[placeOf(words[i]!)]!++;
  return pictures.map((words) => {
    const weights = new Uint8Array(words.length);
    for (let i = 0; i < words.length; i++) weights[i] = WEIGHTS[counts[placeOf(words[i]!)]!]!;
    return weights;
  });
}
