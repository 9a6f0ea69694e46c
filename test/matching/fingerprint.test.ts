import { describe, expect, it } from '@jest/globals';
import { apply, SYMMETRIES } from '../../src/matching/affine.js';
import { findBlobs } from '../../src/matching/blobs.js';
import { fingerprintOf, pyramidOf, viewOf } from '../../src/matching/fingerprint.js';
import { bestSymmetry, uprightOutlines } from '../../src/matching/outline.js';
import { areaWithin } from '../../src/matching/polygon.js';
import { indexWords, queryWords } from '../../src/matching/words.js';
import { aMosaic, aPage, aPhoto, edited, paintDisc, type RawPicture, seeded } from '../support/pictures.js';

const photo = aPhoto(1);
const printOf = (picture: RawPicture) => fingerprintOf(picture)!;

function sharedWords(a: RawPicture, b: RawPicture) {
  const asked = new Set(queryWords(printOf(a).keypoints));
  return indexWords(printOf(b).keypoints).filter((word) => asked.has(word)).length;
}

function underSymmetry(symmetry: number): RawPicture {
  const [width, height] = symmetry & 4 ? [photo.height, photo.width] : [photo.width, photo.height];
  const data = new Uint8Array(photo.data.length);
  for (let at = 0; at < photo.width * photo.height; at++) {
    const from = [((at % photo.width) + 0.5) / photo.width, (Math.floor(at / photo.width) + 0.5) / photo.height];
    const [x, y] = apply(SYMMETRIES[symmetry]!, from[0]!, from[1]!);
    data.set(photo.data.subarray(3 * at, 3 * at + 3), 3 * (Math.floor(y * height) * width + Math.floor(x * width)));
  }
  return { width, height, channels: 3, data };
}

describe('a fingerprint', () => {
  it('is not made of a black, white or nearly black picture', () => {
    const random = seeded(2);
    for (const valueAt of [() => 0, () => 255, () => random() * 7]) {
      expect(fingerprintOf({ ...photo, data: photo.data.map(valueAt) })).toBeUndefined();
    }
  });

  it.each([
    [1, 1],
    [2, 900],
    [4, 4],
    [5, 3000],
    [3000, 5],
  ])('is made, or declined, without a fault for %i by %i pixels', (width, height) => {
    const random = seeded(3);
    const data = Uint8Array.from({ length: width * height }, () => random() * 256);
    const isTooThin = Math.min(width, height) < 4;
    expect(fingerprintOf({ width, height, channels: 1, data }) === undefined).toBe(isTooThin);
  });

  it('is the same from a luma plane as from the colours', () => {
    const fromLuma = fingerprintOf({ ...viewOf(photo, Number.POSITIVE_INFINITY), channels: 1 })!;
    expect(bestSymmetry(fromLuma.outline, printOf(photo).outline).cosine).toBeGreaterThan(0.999);
  });

  it('does not depend on what was fingerprinted before', () => {
    const first = printOf(photo);
    printOf(aPhoto(9, 500, 120));
    expect(printOf(photo)).toEqual(first);
  });

  it('has a blob in the middle of a disc', () => {
    const picture = { width: 128, height: 128, channels: 3 as const, data: new Uint8Array(128 * 128 * 3).fill(30) };
    paintDisc(picture, 40, 80, 5, [230, 230, 230]);
    const [{ level, x, y, isBright }] = findBlobs(pyramidOf(viewOf(picture, 128 * 128)), 1) as [any];
    expect([x / level.width, y / level.height]).toEqual([expect.closeTo(0.313, 1.6), expect.closeTo(0.628, 1.6)]);
    expect(isBright).toBe(true);
  });

  it.each([1, 2, 3, 4, 5, 6, 7])('keeps its words and its upright outline under symmetry %i', (symmetry) => {
    const [mine, theirs] = [printOf(photo), printOf(underSymmetry(symmetry))];
    expect(bestSymmetry(mine.outline, theirs.outline)).toEqual({ symmetry, cosine: expect.closeTo(1, 2) });
    const [[a], [b]] = [uprightOutlines(mine.outline, 0), uprightOutlines(theirs.outline, 0)];
    expect(a!.reduce((sum, term, i) => sum + term * b![i]!, 0)).toBeCloseTo(1, 2);
    expect(sharedWords(photo, underSymmetry(symmetry))).toBeGreaterThan(100);
  });

  it('shares words with a crop of its picture, and next to none with another picture', async () => {
    const crop = await edited(photo, (image) => image.extract({ left: 60, top: 30, width: 200, height: 160 }));
    expect(sharedWords(crop, photo)).toBeGreaterThan(8);
    expect(sharedWords(aPhoto(2), photo)).toBeLessThan(3);
  });

  it('knows the seams of a mosaic, and finds none in a photo', async () => {
    const { seams } = printOf(await aMosaic([2, 3, 4, 5].map((seed) => aPhoto(seed))));
    expect(seams).toEqual({ xs: [expect.closeTo(0.5, 1.5)], ys: [expect.closeTo(0.5, 1.5)] });
    expect(printOf(photo).seams).toBeUndefined();
  });

  it('leaves the bars of a letterbox and the corners of a turn out of its content', async () => {
    const boxed = await edited(photo, (image) => image.resize(320, 320, { fit: 'contain' }));
    const turned = await edited(photo, (image) => image.rotate(30));
    expect(areaWithin(printOf(boxed).content!)).toBeCloseTo(0.75, 1);
    expect(areaWithin(printOf(turned).content!)).toBeCloseTo((320 * 240) / (turned.width * turned.height), 1);
    expect(printOf(photo).content).toBeUndefined();
  });

  it('tells print from a photo', () => {
    expect([printOf(aPage(1)).isPrint, printOf(photo).isPrint]).toEqual([true, false]);
  });
});
