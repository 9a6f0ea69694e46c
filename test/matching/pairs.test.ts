import { describe, expect, it } from '@jest/globals';
import { SYMMETRIES } from '../../src/matching/affine.js';
import type { Pair } from '../../src/matching/match.js';
import { setsOf, thinned, withoutContradictions } from '../../src/matching/pairs.js';
import { familiesOf, isScene } from '../../src/matching/scenes.js';
import { withTilesContained } from '../../src/matching/tilings.js';

function aPair(a: string, b: string, rest: Partial<Pair> = {}): Pair {
  return {
    a,
    b,
    kind: 'COPY',
    certainty: 'SAME',
    score: 0.9,
    residual: 0.1,
    matrix: SYMMETRIES[0]!,
    shares: [1, 1],
    ...rest,
  };
}

const clique = (size: number, rest?: Partial<Pair>) =>
  Array.from({ length: size }, (_, i) => Array.from({ length: i }, (_, j) => aPair(`p${j}`, `p${i}`, rest))).flat();

describe('pairs of pictures', () => {
  it('doubts the weaker match of a crop that would join two different pictures', () => {
    const pairs = [
      aPair('a', 'b', { certainty: 'DIFFERENT' }),
      aPair('a', 'crop', { residual: 0.2 }),
      aPair('b', 'crop'),
    ];
    const certainties = withoutContradictions(pairs).map(({ a, b, certainty }) => `${a} ${b} ${certainty}`);
    expect(certainties).toEqual(['b crop SAME', 'a crop UNCLEAR', 'a b DIFFERENT']);
  });

  it('keeps every pair of a few copies, and of many only enough to hold them together', () => {
    expect(thinned(clique(12))).toHaveLength(66);
    const kept = thinned(clique(70));
    expect([kept.length, setsOf(kept).length]).toEqual([69, 1]);
  });

  it('takes crops that fill two corners of a picture for tiles, and one alone for a copy', () => {
    const corner = (name: string, at: number) =>
      aPair('a', name, { matrix: [2, 0, -at, 0, 2, -at], shares: [0.25, 1] });
    const kindsOf = (...pairs: Pair[]) => withTilesContained(pairs).map(({ kind }) => kind);
    expect(kindsOf(corner('b', 0), corner('c', 1))).toEqual(['CONTAINS', 'CONTAINS']);
    expect(kindsOf(corner('b', 0), corner('c', 0), corner('middle', 0.5))).toEqual(['COPY', 'COPY', 'COPY']);
  });

  it('makes a scene of eight different pictures, but not of seven, nor of any number of copies', () => {
    const isOne = (pairs: Pair[], known?: string[][]) => isScene(familiesOf(pairs)[0]!, known);
    const different = { certainty: 'DIFFERENT' } as const;
    expect([isOne(clique(8, different)), isOne(clique(7, different)), isOne(clique(30))]).toEqual([true, false, false]);
    expect(isOne(clique(8, different), [['p0', 'p1']])).toBe(false);
  });
});
