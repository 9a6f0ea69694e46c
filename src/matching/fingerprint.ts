import type { Pixels } from '../model/pixels.js';
import { areaOf, type Plane, sizeWithArea } from './plane.js';
import { shrinkToLuma } from './shrink.js';

const VIEW_AREA = 128 * 128;

/** A picture whose view spans no more grey levels than this shows nothing to match. */
const BLANK_RANGE = 8;

/** All that matching needs of one picture. */
export interface Fingerprint {
  /** The picture's luma, at about 128² pixels or its own size if that is smaller. */
  view: Plane;
}

/** Fingerprints a picture or a video frame, or gives nothing for a blank one. */
export function fingerprintOf(pixels: Pixels): Fingerprint | undefined {
  const view = shrinkToLuma(pixels, areaOf(pixels) > VIEW_AREA ? sizeWithArea(pixels, VIEW_AREA) : pixels);
  return isBlank(view) ? undefined : { view };
}

function isBlank({ data }: Plane): boolean {
  let [darkest, brightest] = [255, 0];
  for (let i = 0; i < data.length && brightest - darkest <= BLANK_RANGE; i++) {
    darkest = Math.min(darkest, data[i]!);
    brightest = Math.max(brightest, data[i]!);
  }
  return brightest - darkest <= BLANK_RANGE;
}
