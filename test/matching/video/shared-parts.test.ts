import { describe, expect, it } from '@jest/globals';
import { sharedParts } from '../../../src/matching/video/shared-parts.js';

/** `1>9`: 9 is a part of 1. `1=2`: they are copies, or overlap. */
function doubted(text: string) {
  const holdings = text
    .split(' ')
    .map((name) => ({ name, a: Number(name[0]), b: Number(name[2]), isPart: name[1] === '>' }));
  return sharedParts(holdings)
    .map(({ name }) => name)
    .sort()
    .join(' ');
}

describe('sharedParts', () => {
  it.each([
    ['a part of two unrelated recordings', '1>9 2>9', '1>9 2>9'],
    ['two copies of one intro, each found in another recording', '1>8 2>9 8=9', '1>8 2>9'],
    ['a still of a shared intro', '1>8 2>8 8>9 1>9 2>9', '1>8 1>9 2>8 2>9 8>9'],
  ])('doubts %s', (_, holdings, expected) => expect(doubted(holdings)).toBe(expected));

  it.each([
    ['many parts of one recording', '1>7 1>8 1>9'],
    ['a part of two copies, even if they are joined through a third', '1>9 2>9 1=3 3=2'],
    ['a still of a recording and of its excerpt', '1>2 1>9 2>9'],
    ['a still of two excerpts of one recording', '1>2 1>3 2>9 3>9'],
  ])('accepts %s', (_, holdings) => expect(doubted(holdings)).toBe(''));
});
