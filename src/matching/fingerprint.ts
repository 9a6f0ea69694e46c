import type { Pixels } from '../model/pixels.js';
import { chooseBlobs, describeBlobs, type Keypoints } from './keypoints.js';
import { outlineOf } from './outline.js';
import { findContent } from './padding.js';
import { areaOf, type FinePlane, type Plane, type Size, scratchPlane, sizeWithArea, toFine } from './plane.js';
import type { Polygon } from './polygon.js';
import { looksPrinted } from './print.js';
import { scratchPyramid } from './pyramid.js';
import { resize } from './resize.js';
import { findSeams, type Seams } from './seams.js';
import { shrinkToLuma } from './shrink.js';

export const VIEW_AREA = 128 * 128;

const GLIMPSE_SHRINK = 7;
const SMALLEST_GLIMPSE_AREA = 32 * 32;

/** A mosaic is several pictures, and gets the pixels and keypoints of several. */
const MOSAIC_FACTOR = 3;

/** A thumbnail is enlarged to this before keypoints are sought, or it would have next to none. */
const SMALLEST_SEARCHED_AREA = 64 ** 2;

/** The outline is taken from the largest level of the pyramid with no more pixels. */
const OUTLINE_AREA = 56 * 56;

/** A picture whose view spans no more grey levels than this shows nothing to match. */
const BLANK_RANGE = 8;

/** All that matching needs of one picture. */
export interface Fingerprint {
  /** Of the picture as it was given. */
  size: Size;
  /** The picture's luma, at about 128² pixels or its own size if that is smaller. */
  view: Plane;
  /** The same at a third of the width, to discard false leads cheaply. */
  glimpse: Plane;
  outline: Float32Array;
  keypoints: Keypoints;
  /** Only in what looks like a mosaic. */
  seams?: Seams;
  /** Only in a padded picture: the part that is not padding. */
  content?: Polygon;
  /** It has fine strokes on a plain ground, where one changed digit makes another picture. */
  isPrint: boolean;
}

const [viewScratch, enlargedScratch] = [scratchPlane(), scratchPlane()];
const viewPyramid = scratchPyramid();

/** Fingerprints a picture or a video frame, or gives nothing for a blank one. */
export function fingerprintOf(pixels: Pixels): Fingerprint | undefined {
  const usual = viewOf(pixels, VIEW_AREA);
  if (isBlank(usual)) return undefined;
  const seams = areaOf(pixels) > VIEW_AREA ? findSeams(usual) : undefined;
  const view = seams ? viewOf(pixels, VIEW_AREA * MOSAIC_FACTOR) : usual;
  const content = findContent(usual);
  const levels = pyramidOf(view);
  return {
    size: { width: pixels.width, height: pixels.height },
    view,
    glimpse: viewOf({ ...view, channels: 1 }, Math.max(SMALLEST_GLIMPSE_AREA, areaOf(view) / GLIMPSE_SHRINK)),
    outline: outlineOf(levels.find((level) => areaOf(level) <= OUTLINE_AREA) ?? levels.at(-1)!),
    keypoints: describeBlobs(chooseBlobs(levels, seams ? MOSAIC_FACTOR : 1, content)),
    isPrint: looksPrinted(pixels),
    ...(seams && { seams }),
    ...(content && { content }),
  };
}

/** The picture's luma at no more than `area` pixels. */
export function viewOf(pixels: Pixels, area: number): Plane {
  return shrinkToLuma(pixels, areaOf(pixels) > area ? sizeWithArea(pixels, area) : pixels);
}

/** The levels in which a view's keypoints are sought. They last until the next call. */
export function pyramidOf(view: Plane): FinePlane[] {
  const plane = toFine(view, viewScratch(view));
  const isTiny = areaOf(view) < SMALLEST_SEARCHED_AREA;
  return viewPyramid(isTiny ? resize(plane, enlargedScratch(sizeWithArea(view, SMALLEST_SEARCHED_AREA))) : plane);
}

function isBlank({ data }: Plane): boolean {
  let [darkest, brightest] = [255, 0];
  for (let i = 0; i < data.length && brightest - darkest <= BLANK_RANGE; i++) {
    darkest = Math.min(darkest, data[i]!);
    brightest = Math.max(brightest, data[i]!);
  }
  return brightest - darkest <= BLANK_RANGE;
}
