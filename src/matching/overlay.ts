import { type Affine, compose, determinant, inPixels, inUnits, invert, scaling } from './affine.js';
import { blur } from './blur.js';
import { type FinePlane, type Plane, scratchPlane } from './plane.js';
import { boxAround, intersection, mapped, type Polygon, sidesOf, WHOLE } from './polygon.js';
import { refine } from './refine.js';
import { asPixels, shrinkToLuma } from './shrink.js';
import { smooth } from './smooth.js';
import { OUTSIDE, warp } from './warp.js';

/**
 * The finer picture is shrunk to this many of its pixels for each of the other's, if it is well beyond that. After
 * `smooth`, and the blur of interpolating it, the two are then equally sharp.
 */
const IDEAL_RATIO = 1.2;
const LARGEST_RATIO = 1.4;

/** With fewer pixels a side in common there is nothing to judge. */
const SMALLEST_SIDE = 12;

/** In pixels: how far the blur carries padding, or a neighbouring panel, into the part that is compared. */
const PART_MARGIN = 1.5;
const BORDER_MARGIN = 0.8;

/** Two pictures on the same pixels, those of the coarser. The planes last until the next overlay is made. */
export interface Overlay {
  /** The refined alignment, from the first picture's unit square to the second's. */
  matrix: Affine;
  /** The part of the coarser picture that the other covers. */
  base: FinePlane;
  /** The finer picture, warped onto it. `OUTSIDE` where it does not reach. */
  warped: FinePlane;
}

export interface OverlayOptions {
  /** The parts of the two pictures to compare. */
  parts?: readonly [Polygon, Polygon];
  /** A variance, in the coarser picture's pixels, by which both are blurred besides `smooth`. */
  extraBlur?: number;
  /** The most steps of refinement. */
  steps: number;
}

const [rawScratch, baseScratch, fineScratch, warpedScratch] = Array.from({ length: 4 }, scratchPlane);

/** Lays one picture over another, starting from an alignment that is right to a pixel or two. */
export function overlay(a: Plane, b: Plane, matrix: Affine, options: OverlayOptions): Overlay | undefined {
  const partA = options.parts?.[0] ?? WHOLE;
  const partB = options.parts?.[1] ?? WHOLE;
  const isFirstBase = Math.abs(determinant(inPixels(matrix, a, b))) >= 1;
  const laid = isFirstBase
    ? layOnto(a, b, matrix, partA, partB, options)
    : layOnto(b, a, invert(matrix), partB, partA, options);
  return laid && { matrix: isFirstBase ? laid.matrix : invert(laid.matrix), base: laid.base, warped: laid.warped };
}

function layOnto(
  coarse: Plane,
  given: Plane,
  matrix: Affine,
  coarsePart: Polygon,
  finePart: Polygon,
  { extraBlur = 0, steps }: OverlayOptions,
): Overlay | undefined {
  const sharedUnder = (m: Affine): Polygon => intersection(mapped(finePart, invert(m)), coarsePart);
  const bounds = boxAround(sharedUnder(matrix));
  const left = Math.round(bounds.left * coarse.width) | 0;
  const top = Math.round(bounds.top * coarse.height) | 0;
  const width = Math.round(bounds.right * coarse.width) - left;
  const height = Math.round(bounds.bottom * coarse.height) - top;
  if (!(Math.min(width, height) >= SMALLEST_SIDE)) return undefined;
  const size = { width, height };
  const base = smoothed(coarse, baseScratch!(size), extraBlur, left, top);
  const fine = shrunkToward(given, inPixels(matrix, coarse, given));
  const toFinePixels = inPixels(matrix, coarse, fine);
  const other = smoothed(fine, fineScratch!(fine), extraBlur * Math.abs(determinant(toFinePixels)));

  const offset = scaling(1, 1, left, top);
  const refined = refine(base, other, compose(offset, toFinePixels), steps);
  if (!refined) return undefined;
  const warped = warpedScratch!(size);
  warp(other, refined, warped, BORDER_MARGIN);
  const result = inUnits(compose(invert(offset), refined), coarse, fine);
  if (coarsePart !== WHOLE || finePart !== WHOLE) {
    keepWithin(warped, mapped(sharedUnder(result), scaling(coarse.width, coarse.height, -left, -top)));
  }
  return { matrix: result, base, warped };
}

/** Marks all that is outside the polygon, or near enough to its border to be blurred with what is. */
export function keepWithin({ width, height, data }: FinePlane, polygon: Polygon): void {
  const sides = sidesOf(polygon);
  for (let y = 0; y < height; y++) {
    let from = 0;
    let to = sides.length < 3 ? 0 : width;
    for (let i = 0; i < sides.length; i++) {
      const side = sides[i]!;
      const rest = side[1] * (y + 0.5) + side[2] - PART_MARGIN;
      if (side[0] > 1e-9) from = Math.max(from, Math.ceil(-rest / side[0] - 0.5));
      else if (side[0] < -1e-9) to = Math.min(to, Math.floor(-rest / side[0] + 0.5));
      else if (rest < 0) to = 0;
    }
    data.fill(OUTSIDE, y * width, y * width + Math.min(from, width));
    data.fill(OUTSIDE, y * width + Math.max(to, 0), (y + 1) * width);
  }
}

function shrunkToward(plane: Plane, m: Affine): Plane {
  // Each ratio is how many of its pixels, along one of its axes, a pixel of the other picture spans.
  const scaleFor = (ratio: number): number => (ratio > LARGEST_RATIO ? IDEAL_RATIO / ratio : 1);
  const x = scaleFor(Math.hypot(m[0], m[1]));
  const y = scaleFor(Math.hypot(m[3], m[4]));
  if (x === 1 && y === 1) return plane;
  const size = { width: Math.ceil(plane.width * x), height: Math.ceil(plane.height * y) };
  return shrinkToLuma(asPixels(plane), size);
}

function smoothed(plane: Plane, out: FinePlane, extraBlur: number, left = 0, top = 0): FinePlane {
  return extraBlur > 0
    ? blur(smooth(plane, rawScratch!(out), left, top), out, extraBlur)
    : smooth(plane, out, left, top);
}
