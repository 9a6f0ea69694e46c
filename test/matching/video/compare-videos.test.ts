import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { bestSymmetry } from '../../../src/matching/outline.js';
import { compareVideos } from '../../../src/matching/video/compare-videos.js';
import type { Footage } from '../../../src/matching/video/footage.js';
import { aScene, black, cutTo, FRAME_WIDTH, footageOf, from, type Scene } from '../../support/footage.js';

const RUNS = { seed: 6, numRuns: 4 };
const seeds = fc.integer({ min: 0, max: 10_000 });

/** With the leads that an index would give: for each key frame of the second, the likest of the first. */
function compared(a: Footage, b: Footage) {
  const leads = b.keyTicks.map((tick) => {
    const cosines = a.keyTicks.map(
      (other) => bestSymmetry(a.keyFrameAt(other).outline, b.keyFrameAt(tick).outline).cosine,
    );
    const cosine = Math.max(...cosines);
    return { a: a.keyTicks[cosines.indexOf(cosine)]!, b: tick, cosine };
  });
  return compareVideos(
    a,
    b,
    leads.sort((first, second) => second.cosine - first.cosine),
  );
}

const SURE_COPY = { kind: 'COPY', doubt: undefined };

describe('compareVideos', () => {
  it.each([false, true])('finds any excerpt at its offset, whatever its frame rate (panning: %s)', (pan) => {
    const rates = fc.constantFrom(10, 12.5, 24, 25, 30, 60);
    const source = aScene(7, { room: 1, pan });
    const footage = footageOf(source, 5);
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 30 }), rates, (tenths, rate) => {
        const match = compared(footage, footageOf(from(tenths / 10, source), 2, rate));
        expect(match).toMatchObject({ ...SURE_COPY, rate: 1 });
        expect(Math.abs(match!.aStart - match!.bStart - tenths * 3)).toBeLessThanOrEqual(2);
        expect(match!.ticks).toBeGreaterThanOrEqual(57);
      }),
      RUNS,
    );
  });

  it('never takes two recordings of one fixed camera for copies', () => {
    fc.assert(
      fc.property(seeds, fc.integer({ min: 1, max: 3 }), (seed, actors) => {
        const [a, b] = [seed, seed + 1].map((each) => footageOf(aScene(each, { room: 1, actors }), 2));
        expect(compared(a!, b!)).toBeUndefined();
      }),
      RUNS,
    );
  });

  it('calls a shared opening related, be the rest before one camera or not', () => {
    const intro = aScene(1, { pan: true });
    fc.assert(
      fc.property(seeds, fc.boolean(), (seed, isOneRoom) => {
        const [a, b] = [0, 1].map((i) =>
          footageOf(cutTo(intro, 2, aScene(seed + i, { room: isOneRoom ? 2 : 2 + i })), 5),
        );
        expect(compared(a!, b!)).toMatchObject({ kind: 'RELATED', doubt: 'ELSEWHERE', aStart: 0, bStart: 0 });
      }),
      { ...RUNS, numRuns: 2 },
    );
  });

  it('does not confirm an opening that is most of both videos', () => {
    const [a, b] = [2, 3].map((seed) => footageOf(cutTo(aScene(1), 5, aScene(seed)), 6));
    expect(compared(a!, b!)).toMatchObject({ doubt: 'ELSEWHERE' });
  });

  it('does not let an opening vouch for the empty room after it', () => {
    const footage = footageOf(cutTo(aScene(1), 2, aScene(2, { actors: 0 })), 8);
    expect(compared(footage, footage)).toMatchObject({ doubt: 'MOTIONLESS' });
  });

  it('leaves a video in which nothing moves to a reviewer', () => {
    const empty = aScene(1, { actors: 0 });
    expect(compared(footageOf(empty, 4), footageOf(empty, 2))).toMatchObject({ kind: 'COPY', doubt: 'MOTIONLESS' });
  });

  it('makes nothing of shared black frames', () => {
    const [a, b] = [2, 3].map((seed) => footageOf(cutTo(black, 6, aScene(seed, { room: 1 })), 8));
    expect(compared(a!, b!)).toBeUndefined();
  });

  it('does not confirm one camera move with different actors', () => {
    const [a, b] = [2, 3].map((seed) => footageOf(aScene(seed, { room: 1, pan: true, cameraSeed: 5, actors: 1 }), 2));
    expect(compared(a!, b!) ?? {}).not.toMatchObject(SURE_COPY);
  });

  it('finds that two cuts of one recording overlap, which joins nothing', () => {
    const scene = aScene(4);
    const match = compared(footageOf(scene, 6), footageOf(from(3, scene), 6));
    expect(match).toMatchObject({ kind: 'CONTAINS', doubt: undefined, aStart: 90, bStart: 0, ticks: 90 });
  });

  it('confirms a long copy that stutters for a second', () => {
    const scene = aScene(4, { actors: 1 });
    const stuttering: Scene = (seconds) => scene(seconds > 12.2 && seconds < 13 ? 12.2 : seconds);
    expect(compared(footageOf(scene, 30, 5), footageOf(stuttering, 30, 5))).toMatchObject({ ...SURE_COPY, ticks: 900 });
  });

  it('adds up the pieces of an edit', () => {
    const scene = aScene(4);
    const match = compared(footageOf(scene, 14), footageOf(cutTo(from(9, scene), 4, from(1, scene)), 8));
    expect(match).toMatchObject({ kind: 'COPY', doubt: 'ELSEWHERE', pieces: 2 });
  });

  it.each([
    [25 / 24, 1],
    [30 / 25, 30 / 25],
    [2, 2],
    [1 / 2, 1 / 2],
  ])('follows a copy that plays at %d times the speed', (speed, rate) => {
    const scene = aScene(5);
    const match = compared(
      footageOf(scene, 5),
      footageOf((seconds) => scene(seconds * speed), Math.min(4, 5 / speed)),
    );
    expect(match).toMatchObject({ ...SURE_COPY, rate });
  });

  it('says that a split screen contains a recording', () => {
    const [left, right] = [aScene(1), aScene(2)];
    const split: Scene = (seconds) => {
      const halves = [left(seconds), right(seconds)];
      const data = new Uint8Array(2 * halves[0]!.data.length).map((_, at) => {
        const row = Math.floor(at / FRAME_WIDTH);
        return halves[row % 2]!.data[(row >> 1) * FRAME_WIDTH + (at % FRAME_WIDTH)]!;
      });
      return { ...halves[0]!, width: 2 * FRAME_WIDTH, data };
    };
    const match = compareVideos(footageOf(split, 2), footageOf(left, 2), [{ a: 0, b: 0 }]);
    expect(match).toMatchObject({ kind: 'CONTAINS', isPasted: true });
  });
});
