import { blur } from './blur.js';
import { type FinePlane, type Size, scratchPlane } from './plane.js';
import { resize } from './resize.js';

/** Each level has this much blur in its own pixels, and is smaller than the one before by this factor. */
const VARIANCE = 1.25;
const STEP = Math.SQRT2;

/** Shrinking leaves the rest of the variance, with what interpolating adds. */
const VARIANCE_TO_ADD = VARIANCE - (VARIANCE + 1 / 6) / STEP ** 2;

const SMALLEST_SIDE = 12;
const MOST_LEVELS = 12;

const shrunkScratch = scratchPlane();

/** Gives pyramids: ever smaller planes, each equally smooth. One lasts until the next is asked for. */
export function scratchPyramid(): (picture: FinePlane, firstSize?: Size) => FinePlane[] {
  const scratches = Array.from({ length: MOST_LEVELS }, scratchPlane);
  const next = (above: FinePlane, size: Size, level: number): FinePlane =>
    blur(resize(above, shrunkScratch(size)), scratches[level]!(size), VARIANCE_TO_ADD);
  return (picture, firstSize) => {
    const first = firstSize ? next(picture, firstSize, 0) : blur(picture, scratches[0]!(picture), VARIANCE);
    const levels = [first];
    while (levels.length < MOST_LEVELS) {
      const scale = STEP ** -levels.length;
      const size = { width: Math.round(first.width * scale), height: Math.round(first.height * scale) };
      if (Math.min(size.width, size.height) < SMALLEST_SIDE) break;
      levels.push(next(levels.at(-1)!, size, levels.length));
    }
    return levels;
  };
}
