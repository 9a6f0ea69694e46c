import type { Pixels } from '../model/pixels.js';
import type { Plane, Size } from './plane.js';

/** Rec. 601, as JPEG and most image libraries weigh colours, in 256ths. */
const RED = 77;
const GREEN = 150;
const BLUE = 29;
const LUMA_UNIT = 256;

/** A source row that two rows of the result share is divided between them in this many parts. */
const ROW_PARTS = 32;

/**
 * Reading memory is most of the cost, so four bytes are read at once and summed as two pairs of 16-bit lanes. A lane
 * holds this many whole rows.
 */
const LANES = 0x00ff00ff;
const ROWS_PER_BAND = 8;

/** By source column: the luma of the rows that make one row of the result, each times its parts. */
let columnSums = new Int32Array(4096);

/** The picture's luma at a size no larger than its own, each pixel the mean of the area that it covers. */
export function shrinkToLuma(pixels: Pixels, { width, height }: Size): Plane {
  const data = new Uint8Array(width * height);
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
  if (columnSums.length <= width) columnSums = new Int32Array(width + 1);
  const sums = columnSums;
  const outHeight = out.length / outWidth;
  for (let y = 0, top = 0; y < outHeight; y++) {
    const bottom = Math.round(((y + 1) * height * ROW_PARTS) / outHeight) | 0;
    sums.fill(0, 0, width + 1);
    for (let from = top; from < bottom; from += ROWS_PER_BAND * ROW_PARTS) {
      const to = Math.min(bottom, from + ROWS_PER_BAND * ROW_PARTS);
      (channels === 3 ? addColourBand : addLumaBand)(words, width, from, to, sums);
      addLastColumns(words, width, channels, from, to, sums);
    }
    averageColumns(sums, width / outWidth, (bottom - top) * LUMA_UNIT, out, y * outWidth, outWidth);
    top = bottom;
  }
}

/** How many parts of the row in which `from` lies are left, up to `bottom`. */
function partsFrom(from: number, bottom: number): number {
  const rowEnd = (from | (ROW_PARTS - 1)) + 1;
  return (Math.min(rowEnd, bottom) - from) | 0;
}

/** A band runs from `top` to `bottom`, in parts of rows. */
function addColourBand(words: DataView, width: number, top: number, bottom: number, sums: Int32Array): void {
  const { imul } = Math;
  const stride = (width * 3) | 0;
  const start = imul((top / ROW_PARTS) | 0, stride);
  for (let x = 0; x + 4 <= width; x += 4) {
    // Named by what their low and high lanes hold, of four pixels.
    let r0b0 = 0;
    let g0r1 = 0;
    let g1r2 = 0;
    let b1g2 = 0;
    let b2g3 = 0;
    let r3b3 = 0;
    for (let from = top, at = (start + x * 3) | 0; from < bottom; at = (at + stride) | 0) {
      const parts = partsFrom(from, bottom);
      const first = words.getInt32(at, true);
      const second = words.getInt32((at + 4) | 0, true);
      const third = words.getInt32((at + 8) | 0, true);
      r0b0 = (r0b0 + imul(first & LANES, parts)) | 0;
      g0r1 = (g0r1 + imul((first >> 8) & LANES, parts)) | 0;
      g1r2 = (g1r2 + imul(second & LANES, parts)) | 0;
      b1g2 = (b1g2 + imul((second >> 8) & LANES, parts)) | 0;
      b2g3 = (b2g3 + imul(third & LANES, parts)) | 0;
      r3b3 = (r3b3 + imul((third >> 8) & LANES, parts)) | 0;
      from = (from + parts) | 0;
    }
    sums[x]! += lumaOf(r0b0 & 0xffff, g0r1 & 0xffff, r0b0 >>> 16);
    sums[x + 1]! += lumaOf(g0r1 >>> 16, g1r2 & 0xffff, b1g2 & 0xffff);
    sums[x + 2]! += lumaOf(g1r2 >>> 16, b1g2 >>> 16, b2g3 & 0xffff);
    sums[x + 3]! += lumaOf(r3b3 & 0xffff, b2g3 >>> 16, r3b3 >>> 16);
  }
}

function lumaOf(red: number, green: number, blue: number): number {
  return (Math.imul(RED, red) + Math.imul(GREEN, green) + Math.imul(BLUE, blue)) | 0;
}

function addLumaBand(words: DataView, width: number, top: number, bottom: number, sums: Int32Array): void {
  const start = ((top / ROW_PARTS) | 0) * width;
  for (let x = 0; x + 4 <= width; x += 4) {
    let even = 0;
    let odd = 0;
    for (let from = top, at = start + x; from < bottom; at += width) {
      const parts = partsFrom(from, bottom);
      const four = words.getInt32(at, true);
      even = (even + Math.imul(four & LANES, parts)) | 0;
      odd = (odd + Math.imul((four >> 8) & LANES, parts)) | 0;
      from += parts;
    }
    sums[x]! += (even & 0xffff) * LUMA_UNIT;
    sums[x + 1]! += (odd & 0xffff) * LUMA_UNIT;
    sums[x + 2]! += (even >>> 16) * LUMA_UNIT;
    sums[x + 3]! += (odd >>> 16) * LUMA_UNIT;
  }
}

/** The up to three that are left over from the fours. */
function addLastColumns(
  words: DataView,
  width: number,
  channels: number,
  top: number,
  bottom: number,
  sums: Int32Array,
): void {
  const next = channels >> 1;
  for (let x = width & ~3; x < width; x++) {
    for (let from = top; from < bottom; from += partsFrom(from, bottom)) {
      const at = (((from / ROW_PARTS) | 0) * width + x) * channels;
      sums[x]! +=
        lumaOf(words.getUint8(at), words.getUint8(at + next), words.getUint8(at + 2 * next)) * partsFrom(from, bottom);
    }
  }
}

function averageColumns(
  sums: Int32Array,
  step: number,
  weight: number,
  out: Uint8Array,
  at: number,
  width: number,
): void {
  const scale = 1 / (step * weight);
  let whole = 0;
  let before = 0;
  let partial = sums[0]!;
  for (let x = 0, column = 0; x < width; x++) {
    const right = (x + 1) * step;
    for (const end = right | 0; column < end; partial = sums[++column]!) whole += partial;
    const upToRight = whole + (right - column) * partial;
    out[at + x] = (upToRight - before) * scale + 0.5;
    before = upToRight;
  }
}
