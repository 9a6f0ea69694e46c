import { type FinePlane, scratchPlane } from './plane.js';

const KERNEL_BITS = 8;
const KERNEL_SUM = 1 << KERNEL_BITS;

/** Five taps cannot spread further and still look like a bell. */
const WIDEST_VARIANCE = 1.25;

const rowScratch = scratchPlane();
const passScratch = scratchPlane();

/** Blurs by a Gaussian of these variances, in pixels squared, repeating the border. `out` must be another plane. */
export function blur(plane: FinePlane, out: FinePlane, varianceX: number, varianceY = varianceX): FinePlane {
  const passes = Math.max(1, Math.ceil(Math.max(varianceX, varianceY) / WIDEST_VARIANCE));
  const spare = passScratch(plane);
  let from = plane;
  for (let left = passes; left > 0; left--) {
    const to = left % 2 === 1 ? out : spare;
    blurOnce(from, to, varianceX / passes, varianceY / passes);
    from = to;
  }
  return out;
}

/** The weight two pixels away. At a variance of 1 the kernel is 1-4-6-4-1. */
function farWeight(variance: number): number {
  return Math.round((Math.max(0, variance * (3 * variance - 1)) / 32) * KERNEL_SUM);
}

function nearWeight(variance: number): number {
  return Math.round((Math.max(0, variance) / 2) * KERNEL_SUM) - 4 * farWeight(variance);
}

function blurOnce(
  { width, height, data }: FinePlane,
  { data: out }: FinePlane,
  acrossX: number,
  acrossY: number,
): void {
  const row = rowScratch({ width: width + 2, height: 1 }).data;
  const farX = farWeight(acrossX) | 0;
  const nearX = nearWeight(acrossX) | 0;
  const middleX = (KERNEL_SUM - 2 * (farX + nearX)) | 0;
  const farY = farWeight(acrossY) | 0;
  const nearY = nearWeight(acrossY) | 0;
  const middleY = (KERNEL_SUM - 2 * (farY + nearY)) | 0;
  const { imul, min, max } = Math;
  for (let y = 0; y < height; y++) {
    const at = y * width;
    const up2 = max(y - 2, 0) * width;
    const up = max(y - 1, 0) * width;
    const down = min(y + 1, height - 1) * width;
    const down2 = min(y + 2, height - 1) * width;
    for (let x = 0; x < width; x++) {
      row[x] =
        imul(farY, data[up2 + x]! + data[down2 + x]!) +
        imul(nearY, data[up + x]! + data[down + x]!) +
        imul(middleY, data[at + x]!);
    }
    row[width] = row[width + 1] = row[width - 1]!;
    let a = row[0]!;
    let b = a;
    let c = a;
    let d = row[1]!;
    for (let x = 0; x < width; x++) {
      const e = row[x + 2]!;
      out[at + x] = (imul(farX, a + e) + imul(nearX, b + d) + imul(middleX, c) + 0x8000) >> (2 * KERNEL_BITS);
      a = b;
      b = c;
      c = d;
      d = e;
    }
  }
}
