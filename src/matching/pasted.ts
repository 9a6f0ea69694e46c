import { scaling } from './affine.js';
import type { Fingerprint } from './fingerprint.js';
import type { Plane } from './plane.js';
import { boxAround, isWithin, mapped, type Polygon, type Side, sidesOf } from './polygon.js';
import { jumps } from './seams.js';

const PROBES = 64;

/** A side of the part this near the picture's border, in pixels, shows no seam either way. */
const BORDER = 8;

/** The picture jumps at this share of the points along the border of a pasted part, and at this many more than a few pixels beside it. */
const LEAST_SEAM_SHARE = 0.36;
const LEAST_SEAM_EXCESS = 0.2;
const BESIDE = 4;

/** A part's side lies on one of the picture's own seams if it is this near, as a share of the picture. */
const SEAM_DISTANCE = 0.03;

/** Around a pasted part there are other pictures: no more than this share of it is flat, or of one tone. */
const MOST_FLAT_SHARE = 0.55;

/** A strip of which one grey level fills more than this share is a caption or a toolbar, which any picture may carry. */
const MOST_ONE_TONE_SHARE = 0.3;
const TONE_BITS = 3;

/**
 * Whether a part of a picture, from 0 to 1, was pasted among other pictures. A crop's surroundings continue it
 * without a seam, and those of a screenshot or a frame are mostly flat.
 */
export function isPastedIn({ view, seams }: Fingerprint, part: Polygon): boolean {
  const { left, top, right, bottom } = boxAround(part);
  const isOn = (lines: number[], ...sides: number[]): boolean =>
    lines.some((line) => sides.some((side) => Math.abs(line - side) <= SEAM_DISTANCE));
  const isPanel = seams && isOn(seams.xs, left, right) && isOn(seams.ys, top, bottom);
  if (!isPanel && !hasSeamAround(view, part)) return false;
  const { width, data } = view;
  const outside = samplesOf(view, sidesOf(inPixelsOf(view, part)), false);
  const flat = outside.filter((at) => data[at - 1] === data[at + 1] && data[at - width] === data[at + width]);
  return Math.max(flat.length, commonestToneCount(view, outside)) <= MOST_FLAT_SHARE * outside.length;
}

function hasSeamAround(view: Plane, part: Polygon): boolean {
  const [within, on, beyond] = [BESIDE, 0, -BESIDE].map((inwards) => jumpingShareAround(view, part, inwards));
  return on! >= LEAST_SEAM_SHARE && on! - (within! + beyond!) / 2 >= LEAST_SEAM_EXCESS;
}

/** The share of a part's border, where it is not the picture's, at which the picture jumps; or of a line `inwards` of it. */
function jumpingShareAround(view: Plane, part: Polygon, inwards: number): number {
  const corners = inPixelsOf(view, part);
  const sides = sidesOf(corners);
  let jumping = 0;
  let probes = 0;
  for (let i = 0; i < sides.length; i++) {
    const { 0: normalX, 1: normalY } = sides[i]!;
    const from = corners[i]!;
    const to = corners[(i + 1) % corners.length]!;
    for (let probe = 0.5; probe < PROBES; probe++) {
      const x = from[0] + ((to[0] - from[0]) * probe) / PROBES;
      const y = from[1] + ((to[1] - from[1]) * probe) / PROBES;
      if (Math.min(x, y, view.width - x, view.height - y) < BORDER) continue;
      const at = (depth: number): number =>
        view.data[((y + (depth + inwards) * normalY) | 0) * view.width + ((x + (depth + inwards) * normalX) | 0)]!;
      jumping += +jumps(at(-3), at(-1), at(1), at(3));
      probes++;
    }
  }
  return probes > 0 ? jumping / probes : 0;
}

/** Whether a part of a picture, from 0 to 1, is lettering or the like on one flat tone. */
export function isGraphic(view: Plane, part: Polygon): boolean {
  const inside = samplesOf(view, sidesOf(inPixelsOf(view, part)), true);
  return commonestToneCount(view, inside) > MOST_ONE_TONE_SHARE * inside.length;
}

function commonestToneCount({ data }: Plane, places: readonly number[]): number {
  const counts = new Int32Array(256 >> TONE_BITS);
  for (const at of places) counts[data[at]! >> TONE_BITS]!++;
  return Math.max(...counts);
}

function inPixelsOf({ width, height }: Plane, part: Polygon): Polygon {
  return mapped(part, scaling(width, height));
}

/** Where every third pixel of every third row is, of those inside or outside the sides. */
function samplesOf({ width, height }: Plane, sides: readonly Side[], inside: boolean): number[] {
  const found: number[] = [];
  for (let y = 1; y < height - 1; y += 3) {
    for (let x = 1; x < width - 1; x += 3) {
      if (isWithin(sides, x + 0.5, y + 0.5) === inside) found.push(y * width + x);
    }
  }
  return found;
}
