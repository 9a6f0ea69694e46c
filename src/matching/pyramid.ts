import { blur } from './blur.js';
import { type FinePlane, type Size, scratchPlane } from './plane.js';
import { INTERPOLATION_VARIANCE, resize } from './warp.js';

/** Each level has this much blur in its own pixels, and is smaller than the one before by this factor. */
export const LEVEL_VARIANCE = 1.25;
const LEVEL_STEP = Math.SQRT2;

const SMALLEST_SIDE = 12;
const MOST_LEVELS = 10;

/** A plane, and how much it is blurred already, in its pixels squared. */
export interface Blurred {
  plane: FinePlane;
  variance: number;
}

const resizedScratch = scratchPlane();

/** Gives pyramids: ever smaller planes from `firstSize` down, all equally smooth. One lasts until the next is made. */
export function scratchPyramid(): (source: Blurred, firstSize: Size) => FinePlane[] {
  const scratches = Array.from({ length: MOST_LEVELS }, scratchPlane);
  return (source, firstSize) => {
    const levels: FinePlane[] = [];
    for (let above = source; levels.length < MOST_LEVELS; ) {
      const scale = LEVEL_STEP ** -levels.length;
      const size = { width: Math.round(firstSize.width * scale), height: Math.round(firstSize.height * scale) };
      if (levels.length > 0 && Math.min(size.width, size.height) < SMALLEST_SIDE) break;
      above = { plane: levelFrom(above, scratches[levels.length]!(size)), variance: LEVEL_VARIANCE };
      levels.push(above.plane);
    }
    return levels;
  };
}

function levelFrom({ plane, variance }: Blurred, out: FinePlane): FinePlane {
  const missing = (scale: number): number => LEVEL_VARIANCE - (variance + INTERPOLATION_VARIANCE) * scale ** 2;
  const resized = resize(plane, resizedScratch(out));
  return blur(resized, out, missing(out.width / plane.width), missing(out.height / plane.height));
}
