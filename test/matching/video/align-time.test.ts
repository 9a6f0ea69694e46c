import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { findTiming, followTiming, type Track } from '../../../src/matching/video/align-time.js';
import { mergedRanges } from '../../../src/matching/video/footage.js';
import { likeness, patchOf } from '../../../src/matching/video/lens.js';
import { seeded } from '../../support/pictures.js';

const RUNS = { seed: 6, numRuns: 40 };

/** Grey levels that drift at random around a fixed background. */
function aWalk(seed: number, ticks: number) {
  const [random, fixed] = [seeded(seed), seeded(-5)];
  const background = Array.from({ length: 64 }, () => 200 * fixed());
  let drift = background.map(() => 0);
  return Array.from({ length: ticks }, () => {
    drift = drift.map((value) => 0.95 * value + 12 * (random() - 0.5));
    return background.map((value, cell) => value + drift[cell]!);
  });
}

function trackOf(frames: number[][], edit = (level: number) => level): Track {
  const patches = frames.map((frame) => patchOf(Float32Array.from(frame, edit)));
  return { ticks: patches.length, at: (tick) => patches[tick]! };
}

function timingOf(a: Track, b: Track) {
  return findTiming(a, b, [0, b.ticks], [[0, a.ticks]]);
}

describe('aligning in time', () => {
  const cuts = fc.record({ seed: fc.nat(), start: fc.nat(200), ticks: fc.integer({ min: 15, max: 100 }) });

  it('finds the offset that trying every one finds, through noise and a change of tone', () => {
    fc.assert(
      fc.property(cuts, ({ seed, start, ticks }) => {
        const [frames, noise] = [aWalk(seed, 300), seeded(seed + 1)];
        const a = trackOf(frames);
        const b = trackOf(frames.slice(start, start + ticks), (level) => 30 + level / 2 + 2 * noise());
        const fits = Array.from({ length: a.ticks - b.ticks + 1 }, (_, offset) =>
          Array.from({ length: b.ticks }, (_, tick) => likeness(a.at(offset + tick), b.at(tick))).reduce(
            (x, y) => x + y,
          ),
        );
        const timing = timingOf(a, b)!;
        expect(timing.a - timing.b).toBe(fits.indexOf(Math.max(...fits)));
      }),
      RUNS,
    );
  });

  it('covers all that two tracks have in common, once and in order', () => {
    fc.assert(
      fc.property(cuts, fc.boolean(), ({ seed, start, ticks }, isSwapped) => {
        const frames = aWalk(seed, 400);
        const tracks = [trackOf(frames.slice(0, start + ticks)), trackOf(frames.slice(start))];
        const [a, b] = isSwapped ? tracks.reverse() : tracks;
        const timing = isSwapped ? { a: 7, b: start + 7, rate: 1 } : { a: start + 7, b: 7, rate: 1 };
        let next = isSwapped ? start : 0;
        for (const moment of followTiming(a!, b!, timing)) {
          expect(moment).toMatchObject({ b: next, a: next + timing.a - timing.b });
          expect(moment.kind).not.toBe('DIFFERENT');
          next += moment.ticks;
        }
        expect(next).toBe((isSwapped ? start : 0) + ticks);
      }),
      RUNS,
    );
  });

  it('finds no timing between different motion on one background', () => {
    fc.assert(
      fc.property(cuts, ({ seed, ticks }) => {
        expect(timingOf(trackOf(aWalk(seed, 300)), trackOf(aWalk(seed + 1, ticks)))).toBeUndefined();
      }),
      RUNS,
    );
  });

  it('merges ranges into the fewest that cover the same ticks', () => {
    const range = fc
      .tuple(fc.nat(40), fc.integer({ min: 1, max: 8 }))
      .map(([from, size]) => [from, from + size] as const);
    fc.assert(
      fc.property(fc.array(range), (ranges) => {
        const covered = (some: readonly (readonly number[])[]) =>
          Array.from({ length: 50 }, (_, tick) => some.some(([from, to]) => tick >= from! && tick < to!));
        const merged = mergedRanges(ranges);
        expect(covered(merged)).toEqual(covered(ranges));
        expect(merged.every(([from], i) => i === 0 || from > merged[i - 1]![1])).toBe(true);
      }),
      RUNS,
    );
  });
});
