import { describe, expect, it } from '@jest/globals';
import { apply, compose, distortion, invert, SYMMETRIES } from '../../src/matching/affine.js';
import { blur } from '../../src/matching/blur.js';
import { LEVEL, scratchPlane } from '../../src/matching/plane.js';
import { sharesOf } from '../../src/matching/polygon.js';
import { shrinkToLuma } from '../../src/matching/shrink.js';
import { smooth } from '../../src/matching/smooth.js';
import { matchTone } from '../../src/matching/tone.js';
import { OUTSIDE, resize, warp } from '../../src/matching/warp.js';
import { seeded } from '../support/pictures.js';

const random = seeded(1);
const upTo = (most: number) => 1 + Math.floor(random() * most);
const noise = (length: number) => Uint8Array.from({ length }, () => random() * 256);
const blank = (width: number, height: number) => scratchPlane()({ width, height });

function drawn(width: number, height: number, valueAt: (x: number, y: number) => number) {
  const data = Int32Array.from({ length: width * height }, (_, i) => valueAt(i % width, Math.floor(i / width)));
  return { width, height, data };
}

describe('shrinkToLuma', () => {
  it.each([1, 3] as const)('gives the mean luma of the area that each pixel covers, from %i channels', (channels) => {
    for (let trial = 0; trial < 25; trial++) {
      const [width, height] = [upTo(40), upTo(40)];
      const size = { width: upTo(width), height: upTo(height) };
      const data = noise(width * height * channels + 1).subarray(1);
      const luma = (at: number) =>
        channels === 1 ? data[at]! : 0.299 * data[3 * at]! + 0.587 * data[3 * at + 1]! + 0.114 * data[3 * at + 2]!;
      const covered = (pixel: number, cell: number, step: number) =>
        Math.max(0, Math.min(pixel + 1, (cell + 1) * step) - Math.max(pixel, cell * step)) / step;

      const errors = Array.from(shrinkToLuma({ width, height, channels, data }, size).data, (value, i) => {
        let mean = 0;
        for (let at = 0; at < width * height; at++) {
          const across = covered(at % width, i % size.width, width / size.width);
          mean += luma(at) * across * covered(Math.floor(at / width), Math.floor(i / size.width), height / size.height);
        }
        return Math.abs(value - mean);
      });
      expect(Math.max(...errors)).toBeLessThan(4);
    }
  });

  it('keeps white white however many rows are summed', () => {
    const white = { width: 8, height: 900, channels: 3 as const, data: new Uint8Array(8 * 900 * 3).fill(255) };
    expect([...shrinkToLuma(white, { width: 2, height: 1 }).data]).toEqual([255, 255]);
  });
});

describe('smooth', () => {
  it('is the 1-2-1 filter on any part of a plane', () => {
    for (let trial = 0; trial < 25; trial++) {
      const plane = { width: 24, height: 9, data: noise(24 * 9) };
      const [left, top, width, height] = [upTo(6) - 1, upTo(3) - 1, upTo(19), upTo(7)];
      const clamp = (value: number, length: number) => Math.max(0, Math.min(length - 1, value));
      const expected = drawn(width, height, (x, y) => {
        let sum = 0;
        for (const dy of [-1, 0, 1]) {
          for (const dx of [-1, 0, 1]) {
            sum += (dx ? 1 : 2) * (dy ? 1 : 2) * plane.data[clamp(top + y + dy, 9) * 24 + left + clamp(x + dx, width)]!;
          }
        }
        return sum;
      });
      expect(smooth(plane, blank(width, height), left, top).data.slice(0, width * height)).toEqual(expected.data);
    }
  });
});

describe('blur', () => {
  it('spreads a point by the variance asked for along each axis', () => {
    const point = drawn(15, 15, (x, y) => (x === 7 && y === 7 ? 4000 : 0));
    const spread = [...blur(point, blank(15, 15), 1.5, 0.4).data.slice(0, 225)];
    const moment = (offset: (i: number) => number) => spread.reduce((sum, v, i) => sum + v * offset(i) ** 2, 0) / 4000;
    expect(moment(() => 1)).toBeCloseTo(1, 1);
    expect(moment((i) => (i % 15) - 7)).toBeCloseTo(1.5, 1);
    expect(moment((i) => Math.floor(i / 15) - 7)).toBeCloseTo(0.4, 1);
  });
});

describe('warp and resize', () => {
  const ramp = drawn(20, 20, (x, y) => 100 * x + 10 * y);

  it('interpolates between pixels, and marks what the plane does not reach', () => {
    const out = blank(20, 1);
    expect(warp(ramp, [1, 0, 2.25, 0, 1, 3.5], out)).toBe(17);
    expect([out.data[0], out.data[17]]).toEqual([260, OUTSIDE]);
  });

  it('keeps the middles of pixels in their places when it halves a plane', () => {
    expect([...resize(ramp, blank(10, 10)).data.slice(0, 2)]).toEqual([55, 255]);
  });
});

describe('matchTone', () => {
  const source = drawn(64, 64, (x, y) => (x * 64 + y) * 0.99);

  it('undoes a gamma curve', () => {
    const target = drawn(64, 64, (x, y) => 4000 * ((x * 64 + y) / 4096) ** 1.8);
    const toned = matchTone(source, target, blank(64, 64));
    expect(Math.max(...target.data.map((value, i) => Math.abs(value - toned.data[i]!)))).toBeLessThan(LEVEL);
  });

  it('does not explain away a thing that has a tone of its own', () => {
    const target = drawn(64, 64, (x, y) => (x > 59 ? 0 : (x * 64 + y) * 0.99));
    expect(matchTone(source, target, blank(64, 64)).data[63]).toBeGreaterThan(100 * LEVEL);
  });
});

describe('alignments', () => {
  it('inverts and composes', () => {
    const m = [0.8, -0.3, 0.1, 0.2, 1.1, -0.4] as const;
    expect(apply(compose(m, invert(m)), 0.3, 0.7)).toEqual([expect.closeTo(0.3), expect.closeTo(0.7)]);
    expect(distortion([0, 2, 0, -1, 0, 0])).toBeCloseTo(2);
  });

  it('measures how much of each picture is shared, mirrored or not', () => {
    for (const symmetry of SYMMETRIES) expect(sharesOf(compose(symmetry, [2, 0, 0.5, 0, 2, 0]))).toEqual([0.125, 0.5]);
  });
});
