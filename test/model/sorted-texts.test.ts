import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { compareText } from '../../src/model/order.js';
import { SortedTexts } from '../../src/model/sorted-texts.js';

const textsOf = (...units) =>
  fc.array(fc.string({ unit: fc.constantFrom(...units), maxLength: 5 }), { maxLength: 400, size: 'max' });
const texts = fc.oneof(textsOf('a', 'b', '\0', 'ÿ'), textsOf('a', '\0', 'ā', '猫', '😀', '\uffff'));
const SEEDED = { seed: 11, numRuns: 60 };

describe('sorted texts', () => {
  it('come in the order of a stable sort by code unit', () => {
    fc.assert(
      fc.property(texts, (given) => {
        const expected = [...given.keys()].sort((a, b) => compareText(given[a], given[b]));
        expect([...new SortedTexts(given).order]).toEqual(expected);
      }),
      SEEDED,
    );
  });

  it('say which of them repeat the one before', () => {
    fc.assert(
      fc.property(texts, (given) => {
        const sorted = new SortedTexts(given);
        const firsts = [...sorted.order].filter((_, place) => !sorted.repeats(place));
        expect(firsts.map((index) => given[index])).toEqual([...new Set(given)].sort());
      }),
      SEEDED,
    );
  });
});
