import type { FinePlane, Plane } from './plane.js';

/** The blur that `smooth` adds, in pixels squared. */
export const SMOOTHING_VARIANCE = 0.5;

const LANES = 0x00ff00ff;

/**
 * Fills `out` with the part of a plane that starts at `left` and `top`, blurred by 1-2-1 both ways, which hides how it
 * was resampled. The weights add up to one `LEVEL`. The part's own border columns are repeated.
 */
export function smooth(plane: Plane, out: FinePlane, left = 0, top = 0): FinePlane {
  const { width, height, data } = plane;
  const words = new DataView(data.buffer, data.byteOffset, data.length);
  const { width: outWidth, height: outHeight, data: smoothed } = out;
  for (let y = top, to = 0; y < top + outHeight; y++, to += outWidth) {
    const row = y * width + left;
    const above = y > 0 ? row - width : row;
    const below = y < height - 1 ? row + width : row;
    // The column sums at x - 2 and x - 1. Each step writes the pixel at x - 1.
    let last = data[above]! + 2 * data[row]! + data[below]!;
    let earlier = last;
    let x = 1;
    for (; x + 4 <= outWidth; x += 4) {
      const up = words.getInt32(above + x, true);
      const here = words.getInt32(row + x, true);
      const down = words.getInt32(below + x, true);
      const even = ((up & LANES) + ((here & LANES) << 1) + (down & LANES)) | 0;
      const odd = (((up >> 8) & LANES) + (((here >> 8) & LANES) << 1) + ((down >> 8) & LANES)) | 0;
      const first = even & 0xffff;
      const second = odd & 0xffff;
      const third = even >> 16;
      smoothed[to + x - 1] = earlier + (last << 1) + first;
      smoothed[to + x] = last + (first << 1) + second;
      smoothed[to + x + 1] = first + (second << 1) + third;
      earlier = third;
      last = odd >> 16;
      smoothed[to + x + 2] = second + (third << 1) + last;
    }
    for (; x <= outWidth; x++) {
      const next = x < outWidth ? data[above + x]! + 2 * data[row + x]! + data[below + x]! : last;
      smoothed[to + x - 1] = earlier + 2 * last + next;
      earlier = last;
      last = next;
    }
  }
  return out;
}
