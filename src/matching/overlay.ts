import { type Affine, compose, determinant, inPixels, inUnits, invert } from './affine.js';
import { blur } from './blur.js';
import { type FinePlane, LEVEL, type Plane, scratchPlane, toFine } from './plane.js';
import { boxAround, intersection, mapped, type Polygon, sidesOf, WHOLE } from './polygon.js';
import { refine } from './refine.js';
import { shrinkToLuma } from './shrink.js';
import { OUTSIDE, warp } from './warp.js';

/** Both pictures are blurred by this variance, in the coarser one's pixels, which hides how they were resampled. */
export const SMOOTHING = 0.6;

/** The blur that a view has from averaging over its pixels, and that interpolating adds. */
const PIXEL_VARIANCE = 1 / 12;
const INTERPOLATION_VARIANCE = 1 / 6;

/** A picture that is finer than the other by more than this is shrunk before it is blurred. */
const LARGEST_RATIO = 2.2;

/** With fewer pixels a side in common there is nothing to judge. */
const SMALLEST_SIDE = 12;

/** In pixels: how far the blur carries padding, or a neighbouring panel, into the part that is compared. */
const PART_MARGIN = 1.5;

/** Two pictures on the same pixels, those of the coarser. The planes last until the next overlay is made. */
export interface Overlay {
  /** The refined alignment, from the first picture's unit square to the second's. */
  matrix: Affine;
  /** The part of the coarser picture that the other covers. */
  base: FinePlane;
  /** The finer picture, warped onto it. `OUTSIDE` where it does not reach. */
  warped: FinePlane;
  /** Whether `base` is from the first picture. */
  isFirstBase: boolean;
}

export interface OverlayOptions {
  /** The parts of the two pictures to compare. */
  parts?: readonly [Polygon, Polygon];
  smoothing?: number;
  /** The most steps of refinement. */
  steps: number;
}

const [rawScratch, baseScratch, fineScratch, warpedScratch] = Array.from({ length: 4 }, scratchPlane);

/** Lays one picture over another, starting from an alignment that is right to a pixel or two. */
export function overlay(a: Plane, b: Plane, matrix: Affine, options: OverlayOptions): Overlay | undefined {
  const { parts: [partA, partB] = [WHOLE, WHOLE] } = options;
  const isFirstBase = Math.abs(determinant(inPixels(matrix, a, b))) >= 1;
  const laid = isFirstBase
    ? layOnto(a, b, matrix, [partA, partB], options)
    : layOnto(b, a, invert(matrix), [partB, partA], options);
  return laid && { ...laid, isFirstBase, matrix: isFirstBase ? laid.matrix : invert(laid.matrix) };
}

function layOnto(
  coarse: Plane,
  given: Plane,
  matrix: Affine,
  [coarsePart, finePart]: [Polygon, Polygon],
  { smoothing = SMOOTHING, steps }: OverlayOptions,
): Omit<Overlay, 'isFirstBase'> | undefined {
  const sharedUnder = (m: Affine): Polygon => intersection(mapped(finePart, invert(m)), coarsePart);
  const bounds = boxAround(sharedUnder(matrix));
  const [left, top] = [Math.round(bounds.left * coarse.width), Math.round(bounds.top * coarse.height)];
  const width = Math.round(bounds.right * coarse.width) - left;
  const height = Math.round(bounds.bottom * coarse.height) - top;
  if (!(Math.min(width, height) >= SMALLEST_SIDE)) return undefined;
  const size = { width, height };
  const base = blur(cut(coarse, left, top, rawScratch!(size)), baseScratch!(size), smoothing);

  const fine = shrunkToward(given, inPixels(matrix, coarse, given));
  const toFinePixels = inPixels(matrix, coarse, fine);
  const [varianceX, varianceY] = ratiosOf(toFinePixels).map(
    (ratio) => ratio ** 2 * (smoothing + PIXEL_VARIANCE) - PIXEL_VARIANCE - INTERPOLATION_VARIANCE,
  );
  const smooth = blur(toFine(fine, rawScratch!(fine)), fineScratch!(fine), varianceX!, varianceY);

  const offset: Affine = [1, 0, left, 0, 1, top];
  const refined = refine(base, smooth, compose(offset, toFinePixels), steps);
  if (!refined) return undefined;
  const warped = warpedScratch!(size);
  warp(smooth, refined, warped, Math.max(...ratiosOf(refined)) * Math.sqrt(smoothing));
  const result = inUnits(compose(invert(offset), refined), coarse, fine);
  if (coarsePart !== WHOLE || finePart !== WHOLE) {
    keepWithin(warped, mapped(sharedUnder(result), [coarse.width, 0, -left, 0, coarse.height, -top]));
  }
  return { matrix: result, base, warped };
}

/** Marks all that is outside the polygon, or near enough to its border to be blurred with what is. */
function keepWithin({ width, height, data }: FinePlane, polygon: Polygon): void {
  const sides = sidesOf(polygon);
  for (let y = 0; y < height; y++) {
    let [from, to] = [0, sides.length < 3 ? 0 : width];
    for (const side of sides) {
      const rest = side[1] * (y + 0.5) + side[2] - PART_MARGIN;
      if (side[0] > 1e-9) from = Math.max(from, Math.ceil(-rest / side[0] - 0.5));
      else if (side[0] < -1e-9) to = Math.min(to, Math.floor(-rest / side[0] + 0.5));
      else if (rest < 0) to = 0;
    }
    data.fill(OUTSIDE, y * width, y * width + Math.min(from, width));
    data.fill(OUTSIDE, y * width + Math.max(to, 0), (y + 1) * width);
  }
}

/** How many of the second picture's pixels, along each of its axes, one pixel of the first spans. */
function ratiosOf(m: Affine): [number, number] {
  return [Math.hypot(m[0], m[1]), Math.hypot(m[3], m[4])];
}

function shrunkToward(plane: Plane, m: Affine): Plane {
  const [x, y] = ratiosOf(m).map((ratio) => Math.min(1, LARGEST_RATIO / ratio)) as [number, number];
  if (Math.min(x, y) > 0.8) return plane;
  return shrinkToLuma(
    { ...plane, channels: 1 },
    { width: Math.ceil(plane.width * x), height: Math.ceil(plane.height * y) },
  );
}

function cut({ width, data }: Plane, left: number, top: number, out: FinePlane): FinePlane {
  const { width: outWidth, height: outHeight, data: part } = out;
  for (let y = 0, at = 0; y < outHeight; y++) {
    for (let from = (top + y) * width + left, end = at + outWidth; at < end; ) part[at++] = data[from++]! * LEVEL;
  }
  return out;
}
