import { type FinePlane, scratchPlane } from './plane.js';

const WEIGHT_BITS = 8;
const ONE = 1 << WEIGHT_BITS;

const columnScratch = scratchPlane();

/** Fills `out` with the whole plane, interpolated linearly. It does not smooth: shrink only what is smooth already. */
export function resize({ width, height, data }: FinePlane, out: FinePlane): FinePlane {
  const { imul } = Math;
  const { width: outWidth, height: outHeight, data: resized } = out;
  const columns = columnScratch({ width: outWidth, height: 1 }).data;
  for (let x = 0; x < outWidth; x++) columns[x] = sourceOf(x, outWidth, width);
  for (let y = 0, at = 0; y < outHeight; y++) {
    const row = sourceOf(y, outHeight, height);
    const start = (row >> WEIGHT_BITS) * width;
    const down = row & (ONE - 1);
    const below = height > 1 ? width : 0;
    for (let x = 0; x < outWidth; x++) {
      const from = start + (columns[x]! >> WEIGHT_BITS);
      const right = columns[x]! & (ONE - 1);
      const upperLeft = data[from]!;
      const lowerLeft = data[from + below]!;
      const upper = (upperLeft << WEIGHT_BITS) + imul(right, data[from + 1]! - upperLeft);
      const lower = (lowerLeft << WEIGHT_BITS) + imul(right, data[from + below + 1]! - lowerLeft);
      resized[at++] = ((upper << WEIGHT_BITS) + imul(down, lower - upper) + (ONE * ONE) / 2) >> (2 * WEIGHT_BITS);
    }
  }
  return out;
}

/** Where a pixel of the result lies among those of the source, in 256ths, short of the last. */
function sourceOf(i: number, outLength: number, length: number): number {
  const position = Math.round((((i + 0.5) * length) / outLength - 0.5) * ONE);
  return Math.max(0, Math.min(position, (length - 1) * ONE - 1)) | 0;
}
