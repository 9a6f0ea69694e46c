import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { layOut, NODE_SPACING } from '../../src/web/groups/layout.js';

/** A tree in which node `i + 1` hangs on `parentOf(i)`. */
const treeOf = (count: number, parentOf: (i: number) => number) =>
  Array.from({ length: count - 1 }, (_, i) => ({ from: i + 1, to: parentOf(i) }));

describe('layOut', () => {
  it('leaves room for every node, whatever the shape', () => {
    const picks = fc.array(fc.nat(), { maxLength: 400, size: 'max' });
    const property = fc.property(picks, (parents) => {
      const count = parents.length + 1;
      const points = layOut(
        count,
        treeOf(count, (i) => parents[i]! % (i + 1)),
      );
      const gaps = points.flatMap((a, i) => points.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
      expect(points).toHaveLength(count);
      expect(gaps.filter((gap) => !(gap > 0.9 * NODE_SPACING))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });

  it.each([5_000, 7_000, 9_500])('puts a recording of %i and the rest of 10,000 frames in a disc each', (size) => {
    const [session, ...recordings] = [10_000, 10_001, 10_002];
    const recordingOf = (frame: number) => recordings[Number(frame >= size)]!;
    const frames = Array.from({ length: 10_000 }, (_, frame) => frame);
    // A frame may be in the session only through its recording, or directly too.
    for (const direct of [[], frames]) {
      const points = layOut(10_003, [
        ...[...direct, ...recordings].map((from) => ({ from, to: session! })),
        ...frames.map((from) => ({ from, to: recordingOf(from) })),
      ]);
      const gap = (a: number, b: number) => Math.hypot(points[a]!.x - points[b]!.x, points[a]!.y - points[b]!.y);
      const radii = recordings.map((hub) =>
        Math.max(...frames.flatMap((no) => (recordingOf(no) === hub ? gap(no, hub) : []))),
      );

      // A perfect packing of n has a radius of 0.53 √n.
      expect(radii[0]).toBeLessThan(0.7 * Math.sqrt(size) * NODE_SPACING);
      expect(radii[1]).toBeLessThan(0.7 * Math.sqrt(10_000 - size) * NODE_SPACING);
      expect(gap(recordings[0]!, recordings[1]!)).toBeGreaterThan(0.95 * (radii[0]! + radii[1]!));
    }
  });

  it.each([
    ['a recording', () => 0],
    ['a chain', (i: number) => i],
    ['a chain with a crop on each frame', (i: number) => i - (i % 2)],
  ])('keeps %s of 10,000 compact', (_, parentOf) => {
    const points = layOut(10_000, treeOf(10_000, parentOf));

    // A square grid would be 100 nodes wide.
    expect(Math.max(...points.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(150 * NODE_SPACING);
  });
});
