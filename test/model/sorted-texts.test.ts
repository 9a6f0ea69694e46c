import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { compareText } from '../../src/model/order.js';
import { indexesOfTexts, rankTexts, SortedTexts } from '../../src/model/sorted-texts.js';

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

  it('are ranked among the distinct ones', () => {
    fc.assert(
      fc.property(texts, (given) => {
        const { distinct, ranks } = rankTexts(given);
        expect(distinct).toEqual([...new Set(given)].sort());
        expect([...ranks].map((rank) => distinct[rank])).toEqual(given);
      }),
      SEEDED,
    );
  });

  it('are found where indexOf finds them', () => {
    fc.assert(
      fc.property(texts, texts, (given, wanted) => {
        expect([...indexesOfTexts(given, wanted)]).toEqual(wanted.map((text) => given.indexOf(text)));
      }),
      SEEDED,
    );
  });
});
