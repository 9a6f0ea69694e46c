import type { Pixels } from '../model/pixels.js';
import { distance } from './integers.js';

const ROWS_SAMPLED = 32;

/** Most photographs show in these few that they are far from plain enough. */
const FIRST_ROWS = 8;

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
  const aside = reach * channels;
  const step = (reach >> 1) * channels;
  let plain = 0;
  let strokes = 0;
  let count = 1;
  for (let row = 0; row < ROWS_SAMPLED; row++) {
    if (row === FIRST_ROWS && plain < (count * LEAST_PLAIN_SHARE) / 2) return false;
    // Golden-ratio steps cannot fall between the lines of a page every time. Green stands in for luma.
    const start = Math.floor(((row * 0.618034) % 1) * height) * width * channels + (channels >> 1);
    for (let at = start + aside, end = start + width * channels - aside - 1; at < end; at += step, count++) {
      const left = data[at - aside]!;
      const here = data[at]!;
      const right = data[at + aside]!;
      plain += +(distance(left, here) + distance(right, here) <= PLAIN_CONTRAST);
      strokes += +(distance(left + right, 2 * here) - distance(left, right) >= 2 * STROKE_CONTRAST);
    }
  }
  const plainShare = plain / count;
  return plainShare >= LEAST_PLAIN_SHARE && (strokes / (count - plain)) * plainShare ** 2 >= LEAST_STROKES;
}
