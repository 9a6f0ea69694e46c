import { describe, expect, it } from '@jest/globals';
import { bucketOf, describePatch, lastWeakBits, MIRRORED_BITS, WORD_MASK } from '../../src/matching/descriptor.js';
import { DESCRIPTOR_TABLE } from '../../src/matching/descriptor-table.js';
import { visitLikeKeypoints } from '../../src/matching/like-keypoints.js';
import { HALF_PATCH, PATCH_UNIT } from '../../src/matching/patch.js';
import { FULL_WEIGHT, weighByRarity } from '../../src/matching/words.js';
import { selectRank } from '../../src/model/select-rank.js';
import { seeded } from '../support/pictures.js';

const random = seeded(1);
const ones = (word: number) => (word >>> 0).toString(2).replaceAll('0', '').length;

describe('describePatch', () => {
  const rows = DESCRIPTOR_TABLE.map(([isOdd, threshold, ...weights], row) => ({ row, isOdd, threshold, weights }));
  const rowsByBit = [...rows.filter(({ isOdd }) => isOdd), ...rows.filter(({ isOdd }) => !isOdd).reverse()];

  it('applies each row of the table, and marks the five of the word that are nearest their thresholds', () => {
    for (let trial = 0; trial < 200; trial++) {
      const samples = Float64Array.from({ length: 2 * HALF_PATCH }, () =>
        Math.round(((random() - 0.5) * PATCH_UNIT) / 1.5),
      );
      const values = rowsByBit.map(({ isOdd, threshold, weights }) =>
        weights.reduce(
          (sum, weight, i) => sum + weight * samples[isOdd! * HALF_PATCH + i]!,
          -Math.trunc(threshold! * PATCH_UNIT),
        ),
      );
      const weakest = [...values.keys()]
        .filter((bit) => WORD_MASK & (1 << bit))
        .sort((a, b) => Math.abs(values[a]!) - Math.abs(values[b]!));
      expect(describePatch(samples, false)).toBe(values.reduce((bits, value, bit) => bits | (+(value > 0) << bit), 0));
      expect(lastWeakBits()).toBe(weakest.slice(0, 5).reduce((bits, bit) => bits | (1 << bit), 0));
    }
  });
});

describe('visitLikeKeypoints', () => {
  it('finds the pairs that comparing all with all does, as they are or mirrored', () => {
    const sorted = (descriptors: number[]) => Int32Array.from(descriptors.sort((a, b) => bucketOf(a) - bucketOf(b)));
    const mine = sorted(Array.from({ length: 150 }, () => (random() * 2 ** 32) | 0));
    const flipped = (descriptor: number, count: number): number =>
      count < 1 ? descriptor : flipped(descriptor ^ (1 << (random() * 32)), count - 1);
    const theirs = sorted([...mine].map((each, i) => flipped(each, random() * 10) ^ (i % 2 ? MIRRORED_BITS : 0)));
    const expected = [...mine].flatMap((a, i) =>
      [...theirs].flatMap((b, j) => {
        const [plain, mirrored] = [ones(a ^ b), ones(a ^ b ^ MIRRORED_BITS)];
        const isNear = a >>> 31 === b >>> 31 && ones(bucketOf(a ^ b)) <= 1 && Math.min(plain, mirrored) <= 6;
        return isNear ? `${i} ${j} ${mirrored < plain}` : [];
      }),
    );
    const found: string[] = [];
    visitLikeKeypoints(mine, theirs, 1000, (...pair) => found.push(pair.join(' ')));
    expect(expected.length).toBeGreaterThan(50);
    expect(found.toSorted()).toEqual(expected.sort());
    const best: string[] = [];
    visitLikeKeypoints(mine, theirs, 10, (...pair) => best.push(pair.join(' ')));
    expect(best).toEqual(found.slice(0, 10));
  });
});

describe('weighByRarity', () => {
  it('gives a word less the more pictures have it, but never next to nothing', () => {
    const weights = weighByRarity(Array.from({ length: 300 }, (_, i) => Uint32Array.of(1000 + i, 5000 + (i >> 2), 7)));
    expect([...weights[0]!]).toEqual([FULL_WEIGHT, FULL_WEIGHT / 2, FULL_WEIGHT / 4]);
  });
});

describe('selectRank', () => {
  it('gives what sorting would, with no larger value before it', () => {
    for (let trial = 0; trial < 300; trial++) {
      const values = Int32Array.from({ length: 1 + random() * 60 }, () => random() * (1 + trial));
      const [sorted, rank] = [values.toSorted(), Math.floor(random() * values.length)];
      expect(selectRank(values, values.length, rank)).toBe(sorted[rank]);
      expect(values.slice(0, rank).sort()).toEqual(sorted.slice(0, rank));
    }
  });
});
