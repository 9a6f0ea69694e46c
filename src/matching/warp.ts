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

/** By column of a resized plane: where it lies in the source, in 256ths of a pixel. */
let sourceColumns = new Int32Array(1024);

/** Fills `out` with the whole plane, which must be two pixels a side. It does not smooth what it shrinks. */
export function resize({ width, height, data }: FinePlane, out: FinePlane): FinePlane {
  if (sourceColumns.length < out.width) sourceColumns = new Int32Array(out.width);
  const columns = sourceColumns;
  for (let x = 0; x < out.width; x++) columns[x] = within(toPosition(((x + 0.5) * width) / out.width), width) >> 8;
  for (let row = 0; row < out.height; row++) {
    const y = within(toPosition(((row + 0.5) * height) / out.height), height);
    resizeRow(data, width, y, columns, out.data, row * out.width, out.width);
  }
  return out;
}

function resizeRow(
  data: Int32Array,
  width: number,
  y: number,
  columns: Int32Array,
  out: Int32Array,
  start: number,
  length: number,
): void {
  const { imul } = Math;
  const upper = imul(y >> 16, width);
  const down = (y >> 8) & 255;
  for (let x = 0; x < length; x++) {
    const at = (upper + (columns[x]! >> 8)) | 0;
    const left = (imul(data[at]!, 256 - down) + imul(data[(at + width) | 0]!, down)) | 0;
    const right = (imul(data[(at + 1) | 0]!, 256 - down) + imul(data[(at + width + 1) | 0]!, down)) | 0;
    out[(start + x) | 0] = ((left << 8) + imul(columns[x]! & 255, (right - left) | 0) + 0x8000) >> 16;
  }
}
