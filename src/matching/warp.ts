import type { Affine } from './affine.js';
import type { FinePlane } from './plane.js';

/** In a warped plane: the other picture does not reach here. */
export const OUTSIDE = -1;

/** Positions are stepped in integers with this many bits after the point, of which the first eight weigh pixels. */
const POSITION_BITS = 16;
const ONE = 1 << POSITION_BITS;

/**
 * Fills `out` with the plane as seen through `m`, which takes pixels of `out` to pixels of the plane. Interpolates
 * linearly. What falls within `margin` pixels of the outermost pixel centres, or beyond, is `OUTSIDE`.
 *
 * @returns how many pixels were inside.
 */
export function warp({ width, height, data }: FinePlane, m: Affine, out: FinePlane, margin = 0): number {
  const { imul } = Math;
  const { width: outWidth, height: outHeight, data: warped } = out;
  const stepX = Math.round(m[0] * ONE) | 0;
  const stepY = Math.round(m[3] * ONE) | 0;
  const least = (margin * ONE) | 0;
  const mostX = ((width - 1 - margin) * ONE) | 0;
  const mostY = ((height - 1 - margin) * ONE) | 0;
  let inside = 0;
  for (let row = 0, at = 0; row < outHeight; row++) {
    let x = Math.round((m[0] * 0.5 + m[1] * (row + 0.5) + m[2] - 0.5) * ONE) | 0;
    let y = Math.round((m[3] * 0.5 + m[4] * (row + 0.5) + m[5] - 0.5) * ONE) | 0;
    for (const end = at + outWidth; at < end; at++, x = (x + stepX) | 0, y = (y + stepY) | 0) {
      if (x < least || y < least || x >= mostX || y >= mostY) {
        warped[at] = OUTSIDE;
        continue;
      }
      const from = imul(y >> POSITION_BITS, width) + (x >> POSITION_BITS);
      const right = (x >> 8) & 255;
      const upperLeft = data[from]!;
      const lowerLeft = data[from + width]!;
      const upper = (upperLeft << 8) + imul(right, data[from + 1]! - upperLeft);
      const lower = (lowerLeft << 8) + imul(right, data[from + width + 1]! - lowerLeft);
      warped[at] = ((upper << 8) + imul((y >> 8) & 255, lower - upper) + 0x8000) >> 16;
      inside++;
    }
  }
  return inside;
}

/** The plane at one point, interpolated linearly. Beyond its border, the border repeats. */
export function sampleAt({ width, height, data }: FinePlane, x: number, y: number): number {
  const column = Math.min(Math.max(x - 0.5, 0), width - 1.001);
  const row = Math.min(Math.max(y - 0.5, 0), height - 1.001);
  const at = (row | 0) * width + (column | 0);
  const right = column - (column | 0);
  const upper = data[at]! + right * (data[at + 1]! - data[at]!);
  const lower = data[at + width]! + right * (data[at + width + 1]! - data[at + width]!);
  return upper + (row - (row | 0)) * (lower - upper);
}
