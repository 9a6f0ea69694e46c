import { type FinePlane, scratchPlane } from './plane.js';

const KERNEL_BITS = 8;
const KERNEL_SUM = 1 << KERNEL_BITS;
const HALF = 1 << (2 * KERNEL_BITS - 1);

/** Three taps cannot spread further and still look like a bell. */
const WIDEST_VARIANCE = 0.6;

const passScratch = scratchPlane();

/** Blurs by a Gaussian of these variances, in pixels squared, repeating the border. `out` must be another plane. */
export function blur(plane: FinePlane, out: FinePlane, varianceX: number, varianceY = varianceX): FinePlane {
  const passes = Math.max(1, Math.ceil(Math.max(varianceX, varianceY) / WIDEST_VARIANCE));
  const sideWeight = (variance: number): number => Math.round((Math.max(0, variance) / passes / 2) * KERNEL_SUM) | 0;
  const spare = passScratch(plane);
  let from = plane;
  for (let left = passes; left > 0; left--) {
    const to = left % 2 === 1 ? out : spare;
    blurOnce(from.data, from.width, from.height, to.data, sideWeight(varianceX), sideWeight(varianceY));
    from = to;
  }
  return out;
}

/** Two rows at a time, which share the rows that they read. A last odd row is done with the one before it again. */
function blurOnce(
  data: Int32Array,
  width: number,
  height: number,
  out: Int32Array,
  sideX: number,
  sideY: number,
): void {
  for (let y = 0; y < height; y += 2) {
    const upper = Math.max(0, Math.min(y, height - 2)) * width;
    const lower = height > 1 ? upper + width : upper;
    const above = upper > 0 ? upper - width : upper;
    const below = lower + width < width * height ? lower + width : lower;
    let upperHere = weigh(data[above]!, data[upper]!, data[lower]!, sideY);
    let lowerHere = weigh(data[upper]!, data[lower]!, data[below]!, sideY);
    let upperLeft = upperHere;
    let lowerLeft = lowerHere;
    for (let x = 0; x < width; x++) {
      const right = (x - ((x + 1 - width) >> 31)) | 0;
      const first = data[(upper + right) | 0]!;
      const second = data[(lower + right) | 0]!;
      const upperRight = weigh(data[(above + right) | 0]!, first, second, sideY);
      const lowerRight = weigh(first, second, data[(below + right) | 0]!, sideY);
      out[(upper + x) | 0] = (weigh(upperLeft, upperHere, upperRight, sideX) + HALF) >> (2 * KERNEL_BITS);
      out[(lower + x) | 0] = (weigh(lowerLeft, lowerHere, lowerRight, sideX) + HALF) >> (2 * KERNEL_BITS);
      upperLeft = upperHere;
      upperHere = upperRight;
      lowerLeft = lowerHere;
      lowerHere = lowerRight;
    }
  }
}

function weigh(before: number, here: number, after: number, side: number): number {
  return ((here << KERNEL_BITS) + Math.imul(side, (before + after - (here << 1)) | 0)) | 0;
}
