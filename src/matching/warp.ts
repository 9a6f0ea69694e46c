import type { Affine } from './affine.js';
import type { FinePlane } from './plane.js';

/** In a warped plane: the other picture does not reach here. */
export const OUTSIDE = -1;

/** The blur that interpolating adds on average, in pixels squared. */
export const INTERPOLATION_VARIANCE = 1 / 6;

/** A position is a whole number of these parts of a pixel, counted from the middle of the first pixel. */
const POSITION_BITS = 16;
export const POSITION_UNIT = 1 << POSITION_BITS;

export function toPosition(coordinate: number): number {
  return ((coordinate - 0.5) * POSITION_UNIT) | 0;
}

/** The plane at a position short of its last row and column, interpolated linearly. */
export function sampleWithin(data: Int32Array, width: number, x: number, y: number): number {
  const at = (Math.imul(y >> 16, width) + (x >> 16)) | 0;
  const right = (x >> 8) & 255;
  const upperLeft = data[at]!;
  const lowerLeft = data[(at + width) | 0]!;
  const upper = ((upperLeft << 8) + Math.imul(right, (data[(at + 1) | 0]! - upperLeft) | 0)) | 0;
  const lower = ((lowerLeft << 8) + Math.imul(right, (data[(at + width + 1) | 0]! - lowerLeft) | 0)) | 0;
  return ((upper << 8) + Math.imul((y >> 8) & 255, (lower - upper) | 0) + 0x8000) >> 16;
}

/** The plane at any position. Beyond its border, the border repeats. */
export function sampleNear(data: Int32Array, width: number, height: number, x: number, y: number): number {
  return sampleWithin(data, width, within(x, width), within(y, height));
}

/** The nearest position that `sampleWithin` takes, along a side of this length. */
export function within(position: number, length: number): number {
  return Math.max(0, Math.min(position, (((length - 1) << 16) - 1) | 0));
}

/**
 * Fills `out` with the plane as seen through `m`, which takes pixels of `out` to pixels of the plane. What falls within
 * `margin` pixels of the outermost pixel centres, or beyond, is `OUTSIDE`.
 *
 * @returns how many pixels were inside.
 */
export function warp({ width, height, data }: FinePlane, m: Affine, out: FinePlane, margin = 0): number {
  const { width: outWidth, height: outHeight, data: warped } = out;
  const stepX = Math.round(m[0] * POSITION_UNIT) | 0;
  const stepY = Math.round(m[3] * POSITION_UNIT) | 0;
  const least = (margin * POSITION_UNIT) | 0;
  const mostX = ((width - 1 - margin) * POSITION_UNIT) | 0;
  const mostY = ((height - 1 - margin) * POSITION_UNIT) | 0;
  let inside = 0;
  for (let row = 0, at = 0; row < outHeight; row++) {
    let x = toPosition(m[0] * 0.5 + m[1] * (row + 0.5) + m[2]);
    let y = toPosition(m[3] * 0.5 + m[4] * (row + 0.5) + m[5]);
    for (const end = at + outWidth; at < end; at++, x = (x + stepX) | 0, y = (y + stepY) | 0) {
      if (x < least || y < least || x >= mostX || y >= mostY) warped[at] = OUTSIDE;
      else {
        warped[at] = sampleWithin(data, width, x, y);
        inside++;
      }
    }
  }
  return inside;
}

/** Fills `out` with the whole plane, which must be two pixels a side. It does not smooth what it shrinks. */
export function resize({ width, height, data }: FinePlane, out: FinePlane): FinePlane {
  const { width: outWidth, height: outHeight, data: resized } = out;
  const step = Math.round((width / outWidth) * POSITION_UNIT) | 0;
  for (let row = 0, at = 0; row < outHeight; row++) {
    const y = within(toPosition(((row + 0.5) * height) / outHeight), height);
    let x = toPosition((0.5 * width) / outWidth);
    for (const end = at + outWidth; at < end; at++, x = (x + step) | 0) {
      resized[at] = sampleWithin(data, width, within(x, width), y);
    }
  }
  return out;
}
