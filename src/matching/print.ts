import type { Pixels } from '../model/pixels.js';

const ROWS_SAMPLED = 32;

/** A stroke is sought between points this share of the width to either side. */
const STROKE_REACH = 1 / 200;

/** In grey levels: how much a stroke stands out from both sides, and how little plain ground varies. */
const STROKE_CONTRAST = 20;
const PLAIN_CONTRAST = 8;

/** Print is at least this much plain ground. */
const LEAST_PLAIN_SHARE = 0.45;

/** The share of the rest that must be strokes, times the plain share squared: the barer a page, the less it needs. */
const LEAST_STROKES = 0.055;

/** Whether a picture looks like a page, a form or a chart: thin strokes on a plain ground. */
export function looksPrinted({ width, height, channels, data }: Pixels): boolean {
  const reach = Math.max(2, Math.round(width * STROKE_REACH));
  const [aside, step] = [reach * channels, (reach >> 1) * channels];
  let [plain, strokes, count] = [0, 0, 1e-9];
  for (let row = 0; row < ROWS_SAMPLED; row++) {
    // Golden-ratio steps cannot fall between the lines of a page every time. Green stands in for luma.
    const start = Math.floor(((row * 0.618034) % 1) * height) * width * channels + (channels >> 1);
    for (let at = start + aside, end = start + width * channels - aside - 1; at < end; at += step, count++) {
      const left = data[at - aside]! - data[at]!;
      const right = data[at + aside]! - data[at]!;
      plain += +(Math.abs(left) + Math.abs(right) <= PLAIN_CONTRAST);
      strokes += +(Math.abs(left + right) - Math.abs(left - right) >= 2 * STROKE_CONTRAST);
    }
  }
  const plainShare = plain / count;
  return plainShare >= LEAST_PLAIN_SHARE && (strokes / (count - plain)) * plainShare ** 2 >= LEAST_STROKES;
}
