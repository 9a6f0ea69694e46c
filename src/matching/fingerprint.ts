import type { Pixels } from '../model/pixels.js';
import { scaling } from './affine.js';
import { chooseBlobs, inColumns, type Keypoint, type Keypoints, keypointOf } from './keypoints.js';
import { outlineOf } from './outline.js';
import { findContent } from './padding.js';
import { areaOf, type FinePlane, PIXEL_VARIANCE, type Plane, type Size, scratchPlane, sizeWithArea } from './plane.js';
import type { Box, Polygon } from './polygon.js';
import { looksPrinted } from './print.js';
import { scratchPyramid } from './pyramid.js';
import { findSeams, panelsBetween, type Seams } from './seams.js';
import { asPixels, shrinkToLuma } from './shrink.js';
import { SMOOTHING_VARIANCE, smooth } from './smooth.js';

export const VIEW_AREA = 128 * 128;

/** A glimpse has this many times fewer pixels than the view, but no fewer than a thumbnail. */
const GLIMPSE_SHRINK = 7;
const SMALLEST_GLIMPSE_AREA = 32 * 32;

/** A mosaic is several pictures, and gets the pixels and keypoints of several. */
const MOSAIC_FACTOR = 4;

/** A thumbnail is enlarged to this before keypoints are sought, or it would have next to none. */
const SMALLEST_SEARCHED_AREA = 64 ** 2;

/** A smaller picture is indexed by fewer keypoints: the rest are faint, and like those of every other thumbnail. */
const SMALLEST_FULLY_INDEXED_AREA = 64 ** 2;

/** Blobs that need more than half of a view's pixels are lost to the mildest edits. */
const FIRST_LEVEL_SHRINK = 2;

/** The outline is taken from the largest level of the pyramid with no more pixels. */
const OUTLINE_AREA = 56 * 56;

/** A picture whose view spans no more grey levels than this shows nothing to match. */
const BLANK_RANGE = 8;

/** Nor does one of a few pixels, or a mere line. */
const THINNEST_VIEW = 4;

/** All that matching needs of one picture. */
export interface Fingerprint {
  /** Of the picture as it was given. */
  size: Size;
  /** The picture's luma, at about 128² pixels or its own size if that is smaller. */
  view: Plane;
  /** The same smaller still, to discard false leads cheaply. */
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

/** All that the index needs of a fingerprint. */
export type Sketch = Pick<Fingerprint, 'outline' | 'seams'> & { keypoints: Omit<Keypoints, 'frames'> };

/** A copy, which keeps nothing else of the fingerprint in memory. */
export function sketchOf({ outline, seams, keypoints: { descriptors, weakBits } }: Fingerprint): Sketch {
  return {
    outline: outline.slice(),
    seams,
    keypoints: { descriptors: descriptors.slice(), weakBits: weakBits.slice() },
  };
}

const viewScratch = scratchPlane();
const viewPyramid = scratchPyramid();

/** Fingerprints a picture or a video frame, or gives nothing for a blank one. */
export function fingerprintOf(pixels: Pixels): Fingerprint | undefined {
  const usual = viewOf(pixels, VIEW_AREA);
  if (Math.min(usual.width, usual.height) < THINNEST_VIEW || isBlank(usual)) return undefined;
  const seams = areaOf(pixels) > VIEW_AREA ? findSeams(pixels) : undefined;
  const view = seams ? viewOf(pixels, VIEW_AREA * MOSAIC_FACTOR) : usual;
  const inPanels = seams ? panelsBetween(seams).flatMap((panel) => keypointsOfPanel(view, panel)) : [];
  const content = findContent(usual);
  const levels = pyramidOf(usual);
  const indexedShare = Math.sqrt(areaOf(usual) / SMALLEST_FULLY_INDEXED_AREA);
  return {
    size: { width: pixels.width, height: pixels.height },
    view,
    glimpse: viewOf(asPixels(view), Math.max(SMALLEST_GLIMPSE_AREA, areaOf(view) / GLIMPSE_SHRINK)),
    outline: outlineOf(levels.find((level) => areaOf(level) <= OUTLINE_AREA) ?? levels.at(-1)!),
    keypoints: inColumns([...chooseBlobs(levels, content).map((blob) => keypointOf(blob, indexedShare)), ...inPanels]),
    isPrint: looksPrinted(pixels),
    seams,
    content,
  };
}

/** A panel is taken as a picture of its own, so that its keypoints are those of its original. */
function keypointsOfPanel({ width, height, data }: Plane, panel: Box): Keypoint[] {
  const left = Math.ceil(panel.left * width);
  const right = Math.floor(panel.right * width);
  const top = Math.ceil(panel.top * height);
  const bottom = Math.floor(panel.bottom * height);
  const size = { width: right - left, height: bottom - top };
  if (Math.min(size.width, size.height) < THINNEST_VIEW) return [];
  const part = asPixels({ ...size, data: new Uint8Array(areaOf(size)) });
  for (let y = top; y < bottom; y++)
    part.data.set(data.subarray(y * width + left, y * width + right), (y - top) * size.width);
  const placement = scaling(size.width / width, size.height / height, left / width, top / height);
  return chooseBlobs(pyramidOf(viewOf(part, VIEW_AREA))).map((blob) => keypointOf(blob, 1, placement));
}

/** The picture's luma at no more than `area` pixels. */
export function viewOf(pixels: Pixels, area: number): Plane {
  return shrinkToLuma(pixels, areaOf(pixels) > area ? sizeWithArea(pixels, area) : pixels);
}

/** The levels in which a view's keypoints are sought. They last until the next call. */
export function pyramidOf(view: Plane): FinePlane[] {
  const area = Math.max(areaOf(view), SMALLEST_SEARCHED_AREA) / FIRST_LEVEL_SHRINK;
  const source = { plane: smooth(view, viewScratch(view)), variance: PIXEL_VARIANCE + SMOOTHING_VARIANCE };
  return viewPyramid(source, sizeWithArea(view, area));
}

function isBlank({ data }: Plane): boolean {
  let darkest = 255;
  let brightest = 0;
  for (let i = 0; i < data.length && brightest - darkest <= BLANK_RANGE; i++) {
    darkest = Math.min(darkest, data[i]!);
    brightest = Math.max(brightest, data[i]!);
  }
  return brightest - darkest <= BLANK_RANGE;
}
