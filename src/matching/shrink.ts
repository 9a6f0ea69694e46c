import type { Pixels } from '../model/pixels.js';
import type { Plane, Size } from './plane.js';

/** Rec. 601, as JPEG and most image libraries weigh colours, in 256ths. */
const RED = 77;
const GREEN = 150;
const BLUE = 29;

/** A source row that two rows of the result share is divided between them in this many parts. */
const ROW_PARTS = 32;

/**
 * Reading memory is most of the cost, so four bytes are read at once and summed as two pairs of 16-bit lanes. A lane
 * holds this many whole rows.
 */
const LANES = 0x00ff00ff;
const ROWS_PER_BAND = 8;

/** By source column: the luma of all before it, in the rows that make one row of the result, each times its parts. */
let sumsBefore = new Int32Array(4096);

/** The parts that each row of a band has in it. */
const rowParts = new Int32Array(ROWS_PER_BAND + 1);

export function asPixels({ width, height, data }: Plane): Pixels {
  return { width, height, channels: 1, data };
}

/** The picture's luma at a size no larger than its own, each pixel the mean of the area that it covers. */
export function shrinkToLuma(pixels: Pixels, { width, height }: Size): Plane {
  const data = new Uint8Array(width * height);
  if (pixels.channels === 1 && pixels.width === width && pixels.height === height) {
    data.set(pixels.data.subarray(0, data.length));
    return { width, height, data };
  }
  const words = new DataView(pixels.data.buffer, pixels.data.byteOffset, pixels.data.length);
  shrinkRows(words, pixels.width | 0, pixels.height | 0, pixels.channels, data, width | 0);
  return { width, height, data };
}

/** Takes no objects: V8 compiles a loop again for each new shape that it meets, which costs more than the loop. */
function shrinkRows(
  words: DataView,
  width: number,
  height: number,
  channels: number,
  out: Uint8Array,
  outWidth: number,
): void {
  // The last column may touch one more.
  if (sumsBefore.length < width + 2) sumsBefore = new Int32Array(width + 2);
  const sums = sumsBefore;
  const outHeight = out.length / outWidth;
  for (let y = 0, top = 0; y < outHeight; y++) {
    const bottom = Math.round(((y + 1) * height * ROW_PARTS) / outHeight) | 0;
    sums.fill(0, 0, width + 2);
    for (let from = top; from < bottom; from += ROWS_PER_BAND * ROW_PARTS) {
      const rows = weighRows(from, Math.min(bottom, from + ROWS_PER_BAND * ROW_PARTS));
      const start = ((from / ROW_PARTS) | 0) * width * channels;
      const sum = (channels === 3 ? addColourBand : addLumaBand)(words, start, width, rows, sums);
      addLastColumns(words, start, width, channels, rows, sums, sum);
    }
    averageColumns(sums, width / outWidth, bottom - top, out, y * outWidth, outWidth);
    top = bottom;
  }
}

/** Fills `rowParts` for the band from `top` to `bottom`, in parts of rows. @returns how many rows it touches. */
function weighRows(top: number, bottom: number): number {
  let rows = 0;
  for (let from = top; from < bottom; from += rowParts[rows++]!) {
    rowParts[rows] = Math.min((from | (ROW_PARTS - 1)) + 1, bottom) - from;
  }
  return rows;
}

/** @returns the sum of the columns that it has added, which are all but the last few. */
function addColourBand(words: DataView, start: number, width: number, rows: number, sums: Int32Array): number {
  const { imul } = Math;
  const stride = (width * 3) | 0;
  let sum = 0;
  for (let x = 0; x + 4 <= width; x += 4) {
    // Named by what their low and high lanes hold, of four pixels.
    let r0b0 = 0;
    let g0r1 = 0;
    let g1r2 = 0;
    let b1g2 = 0;
    let b2g3 = 0;
    let r3b3 = 0;
    for (let row = 0, at = (start + x * 3) | 0; row < rows; row++, at = (at + stride) | 0) {
      const parts = rowParts[row]!;
      const first = words.getInt32(at, true);
      const second = words.getInt32((at + 4) | 0, true);
      const third = words.getInt32((at + 8) | 0, true);
      r0b0 = (r0b0 + imul(first & LANES, parts)) | 0;
      g0r1 = (g0r1 + imul((first >> 8) & LANES, parts)) | 0;
      g1r2 = (g1r2 + imul(second & LANES, parts)) | 0;
      b1g2 = (b1g2 + imul((second >> 8) & LANES, parts)) | 0;
      b2g3 = (b2g3 + imul(third & LANES, parts)) | 0;
      r3b3 = (r3b3 + imul((third >> 8) & LANES, parts)) | 0;
    }
    sum = addColumn(sums, x, sum, lumaOf(r0b0 & 0xffff, g0r1 & 0xffff, r0b0 >>> 16));
    sum = addColumn(sums, x + 1, sum, lumaOf(g0r1 >>> 16, g1r2 & 0xffff, b1g2 & 0xffff));
    sum = addColumn(sums, x + 2, sum, lumaOf(g1r2 >>> 16, b1g2 >>> 16, b2g3 & 0xffff));
    sum = addColumn(sums, x + 3, sum, lumaOf(r3b3 & 0xffff, b2g3 >>> 16, r3b3 >>> 16));
  }
  return sum;
}

function lumaOf(red: number, green: number, blue: number): number {
  return (Math.imul(red, RED) + Math.imul(green, GREEN) + Math.imul(blue, BLUE) + 128) >> 8;
}

/** Sums may wrap around, since only the differences between near ones are used. */
function addColumn(sums: Int32Array, x: number, sumBefore: number, luma: number): number {
  const sum = (sumBefore + luma) | 0;
  sums[(x + 1) | 0] = (sums[(x + 1) | 0]! + sum) | 0;
  return sum;
}

function addLumaBand(words: DataView, start: number, width: number, rows: number, sums: Int32Array): number {
  let sum = 0;
  for (let x = 0; ((x + 4) | 0) <= width; x = (x + 4) | 0) {
    let even = 0;
    let odd = 0;
    for (let row = 0, at = (start + x) | 0; row < rows; row++, at = (at + width) | 0) {
      const four = words.getInt32(at, true);
      even = (even + Math.imul(four & LANES, rowParts[row]!)) | 0;
      odd = (odd + Math.imul((four >> 8) & LANES, rowParts[row]!)) | 0;
    }
    sum = addColumn(sums, x, sum, even & 0xffff);
    sum = addColumn(sums, (x + 1) | 0, sum, odd & 0xffff);
    sum = addColumn(sums, (x + 2) | 0, sum, even >>> 16);
    sum = addColumn(sums, (x + 3) | 0, sum, odd >>> 16);
  }
  return sum;
}

/** The up to three that are left over from the fours. */
function addLastColumns(
  words: DataView,
  start: number,
  width: number,
  channels: number,
  rows: number,
  sums: Int32Array,
  sumBefore: number,
): void {
  const next = channels >> 1;
  for (let x = width & ~3, sum = sumBefore; x < width; x++) {
    let luma = 0;
    for (let row = 0, at = start + x * channels; row < rows; row++, at += width * channels) {
      luma += lumaOf(words.getUint8(at), words.getUint8(at + next), words.getUint8(at + 2 * next)) * rowParts[row]!;
    }
    sum = addColumn(sums, x, sum, luma);
  }
}

function averageColumns(
  sums: Int32Array,
  step: number,
  parts: number,
  out: Uint8Array,
  at: number,
  width: number,
): void {
  const scale = 1 / (step * parts);
  let before = 0;
  let partBefore = 0;
  for (let x = 0, right = step; x < width; x++, right += step) {
    const column = (right + 1e-6) | 0;
    const whole = sums[column]!;
    const part = (right - column) * ((sums[(column + 1) | 0]! - whole) | 0);
    out[(at + x) | 0] = (((whole - before) | 0) + part - partBefore) * scale + 0.5;
    before = whole;
    partBefore = part;
  }
}
