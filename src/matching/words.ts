import { BRIGHT_BIT, MIRRORED_BITS, WEAK_BITS, WORD_BITS } from './descriptor.js';
import type { Keypoints } from './keypoints.js';

const WORD_MASK = (2 ** WORD_BITS - 1) | BRIGHT_BIT;

/** Of a descriptor and its mirror image, the one without this bit gives the word. */
const MIRROR_FLAG = MIRRORED_BITS & -MIRRORED_BITS;

function wordOf(descriptor: number): number {
  return (descriptor & MIRROR_FLAG ? descriptor ^ MIRRORED_BITS : descriptor) & WORD_MASK;
}

/** The words under which a picture is indexed: one a keypoint, and the same when it is mirrored. */
export function indexWords({ descriptors }: Pick<Keypoints, 'descriptors'>): Uint32Array {
  return new Uint32Array(descriptors.map(wordOf).buffer);
}

/** The words to search for: each keypoint's own, and that with any one or two of its weakest bits flipped. */
export function queryWords({ descriptors, weakBits }: Omit<Keypoints, 'frames'>): Uint32Array {
  const words = new Int32Array(descriptors.length * (1 + (WEAK_BITS * (WEAK_BITS + 1)) / 2));
  for (let i = 0, at = 0; i < descriptors.length; i++) {
    const descriptor = descriptors[i]!;
    words[at++] = wordOf(descriptor);
    for (let first = weakBits[i]!; first !== 0; first &= first - 1) {
      for (let second = first; second !== 0; second &= second - 1) {
        words[at++] = wordOf(descriptor ^ ((first & -first) | (second & -second)));
      }
    }
  }
  return new Uint32Array(words.buffer);
}
