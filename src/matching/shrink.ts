import type { Pixels } from '../model/pixels.js';
import type { Plane, Size } from './plane.js';

/** Rec. 601, as JPEG and most image libraries weigh colours, in 256ths. */
const RED = 77;
const GREEN = 150;
const BLUE = 29;
const LUMA_UNIT = 256;

/** A source row that two rows of the result share is divided between them in this many parts. */
const ROW_PARTS = 32;

/** The picture's luma at a size no larger than its own, each pixel the mean of the area that it covers. */
export function shrinkToLuma(pixels: Pixels, { width, height }: Size): Plane {
  const data = new Uint8Array(width * height);
  let sums = new Int32Array(pixels.width + 1);
  let carried = new Int32Array(pixels.width + 1);
  let top = 0;
  for (let y = 0, row = 0; y < height; y++) {
    const bottom = Math.round(((y + 1) * pixels.height * ROW_PARTS) / height);
    for (; (row + 1) * ROW_PARTS <= bottom; row++) addRow(pixels, row, sums);
    if (row * ROW_PARTS < bottom) {
      shareRow(pixels, row, bottom - row * ROW_PARTS, sums, carried);
      row++;
    } else carried.fill(0);
    averageColumns(sums, (bottom - top) * LUMA_UNIT, data, y * width, width);
    [sums, carried, top] = [carried, sums, bottom];
  }
  return { width, height, data };
}

function addRow({ width, channels, data }: Pixels, row: number, sums: Int32Array): void {
  let at = row * width * channels;
  if (channels === 1) for (let x = 0; x < width; x++) sums[x]! += data[at + x]! * (LUMA_UNIT * ROW_PARTS);
  else {
    for (let x = 0; x < width; x++, at += 3) {
      sums[x]! += (RED * data[at]! + GREEN * data[at + 1]! + BLUE * data[at + 2]!) * ROW_PARTS;
    }
  }
}

function shareRow(pixels: Pixels, row: number, parts: number, upper: Int32Array, lower: Int32Array): void {
  const { width, channels, data } = pixels;
  for (let x = 0, at = row * width * channels; x < width; x++, at += channels) {
    const luma =
      channels === 1 ? data[at]! * LUMA_UNIT : RED * data[at]! + GREEN * data[at + 1]! + BLUE * data[at + 2]!;
    upper[x]! += luma * parts;
    lower[x] = luma * (ROW_PARTS - parts);
  }
}

/** `sums` ends in one spare zero, which the last column may touch. */
function averageColumns(sums: Int32Array, rowWeight: number, out: Uint8Array, at: number, width: number): void {
  const step = (sums.length - 1) / width;
  const scale = 1 / (step * rowWeight);
  let [whole, column, before] = [0, 0, 0];
  for (let x = 0; x < width; x++) {
    const right = (x + 1) * step;
    for (const end = right | 0; column < end; column++) whole += sums[column]!;
    const upToRight = whole + (right - column) * sums[column]!;
    out[at + x] = (upToRight - before) * scale + 0.5;
    before = upToRight;
  }
}
