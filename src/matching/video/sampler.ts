import type { Pixels } from '../../model/pixels.js';
import { type Fingerprint, fingerprintOf, viewOf } from '../fingerprint.js';
import type { Plane } from '../plane.js';
import { THUMBNAIL_AREA, TICKS_PER_SECOND } from './footage.js';

/**
 * A frame becomes a key frame once it differs this much from the last, times the seconds since. A cut makes one at
 * once, a walk across a room one or two a second, and an empty room next to none.
 */
const CHANGE_SECONDS = 0.18;
/** Less is noise however long it lasts, as a share of the contrast. */
const LEAST_CHANGE = 0.05;
/** A cut or a whip pan counts as no more than this, which allows four key frames a second. */
const MOST_CHANGE = 0.7;

/** In grey levels: a thumbnail that varies less is blank, and a frame whose brightest is darker is brightened. */
export const BLANK_CONTRAST = 0.6;
const DARK = 64;

/** What is kept of one frame. */
export interface Sample {
  thumbnail: Plane;
  /** Only for a key frame. */
  fingerprint?: Fingerprint;
}

/** Takes the frames of one video in order, and chooses its key frames. */
export class Sampler {
  /** Whether any frame was more than a flat colour. */
  showsAnything = false;
  #key: { thumbnail: Plane; tick: number } | undefined;
  #last: { frame: Pixels; thumbnail: Plane; change: number } | undefined;

  /** A frame that is still on screen must be the same object, and then has the same thumbnail. */
  sample(frame: Pixels, tick: number): Sample {
    if (this.#last?.frame !== frame) {
      const thumbnail = viewOf(frame, THUMBNAIL_AREA);
      this.#last = { frame, thumbnail, change: changeOf(thumbnail, this.#key?.thumbnail) };
    }
    const { thumbnail, change } = this.#last;
    const seconds = (tick - (this.#key?.tick ?? Number.NEGATIVE_INFINITY)) / TICKS_PER_SECOND;
    if (change < LEAST_CHANGE || Math.min(change, MOST_CHANGE) * seconds < CHANGE_SECONDS) return { thumbnail };
    this.showsAnything = true;
    this.#key = { thumbnail, tick };
    this.#last.change = 0;
    return { thumbnail, fingerprint: fingerprintOf(brightened(frame)) };
  }
}

/** What differs once brightness and contrast are matched, as a share of the contrast. A blank frame shows nothing new. */
function changeOf({ data }: Plane, before: Plane | undefined): number {
  const earlier = before?.data ?? data;
  let [sum, earlierSum, squares, earlierSquares, products] = [0, 0, 0, 0, 0];
  for (let i = 0; i < data.length; i++) {
    const now = data[i]!;
    const then = earlier[i]!;
    sum += now;
    earlierSum += then;
    squares += now * now;
    earlierSquares += then * then;
    products += now * then;
  }
  const energy = squares - (sum * sum) / data.length;
  if (energy < BLANK_CONTRAST ** 2 * data.length) return 0;
  if (!before) return 1;
  const earlierEnergy = earlierSquares - (earlierSum * earlierSum) / data.length;
  const correlation = (products - (sum * earlierSum) / data.length) / Math.sqrt(energy * earlierEnergy);
  // Rounding to grey levels alone makes two frames of a dark video differ.
  return Math.sqrt(Math.max(0, 2 - 2 * correlation - data.length / 4 / energy));
}

/** Night footage has too few grey levels for keypoints until they are spread out. */
export function brightened(frame: Pixels): Pixels {
  if (frame.data.some((level) => level >= DARK)) return frame;
  const gain = 255 / frame.data.reduce((most, level) => Math.max(most, level), 1);
  return { ...frame, data: frame.data.map((level) => level * gain) };
}
