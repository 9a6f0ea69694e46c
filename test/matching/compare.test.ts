import { describe, expect, it } from '@jest/globals';
import type { Sharp } from 'sharp';
import { apply } from '../../src/matching/affine.js';
import { closeLookArea, lookClosely } from '../../src/matching/close-look.js';
import { compare } from '../../src/matching/compare.js';
import { describeMatch } from '../../src/matching/evidence.js';
import { fingerprintOf, viewOf } from '../../src/matching/fingerprint.js';
import { THRESHOLDS } from '../../src/matching/thresholds.js';
import { aFrame, aMosaic, aPage, aPhoto, edited, type RawPicture, seeded } from '../support/pictures.js';

const photo = aPhoto(1, 400, 300);

/** As the scan does it: by the views, and then closely if they leave doubt. */
function matchOf(a: RawPicture, b: RawPicture) {
  const [first, second] = [fingerprintOf(a)!, fingerprintOf(b)!];
  const match = compare(first, second);
  if (match?.certainty !== 'LOOK_CLOSER') return match;
  const area = closeLookArea(first, second);
  return lookClosely(
    { fingerprint: first, plane: viewOf(a, area) },
    { fingerprint: second, plane: viewOf(b, area) },
    match,
  );
}

const box = (width: number, height: number, background: string) => ({
  create: { width, height, channels: 4 as const, background },
});

describe('compare', () => {
  it.each<[string, (image: Sharp) => Sharp]>([
    ['same framing', (image) => image.greyscale()],
    ['same framing', (image) => image.linear(0.6, 40)],
    ['same framing', (image) => image.modulate({ hue: 25 })],
    ['same framing', (image) => image.blur(2.5)],
    ['scaled to 20%', (image) => image.resize(80)],
    ['mirrored', (image) => image.flop()],
    ['flipped', (image) => image.flip()],
    ['turned 90°', (image) => image.rotate(90)],
    ['turned 180°', (image) => image.rotate(180)],
    ['stretched', (image) => image.resize(224, 224, { fit: 'fill' })],
    ['25% crop', (image) => image.extract({ left: 150, top: 40, width: 200, height: 150 })],
    ['mirrored, 56% crop', (image) => image.extract({ left: 20, top: 40, width: 300, height: 225 }).flop()],
    ['with more around it', (image) => image.resize(400, 400, { fit: 'contain' })],
    ['turned 1°', (image) => image.rotate(1)],
    ['turned 5°, with more around it', (image) => image.rotate(5)],
    ['turned 15°, with more around it', (image) => image.rotate(15)],
    ['turned -130°, with more around it', (image) => image.rotate(-130)],
  ])('is sure of a copy, and says "%s"', async (phrase, edit) => {
    const copy = await edited(photo, edit, 70);
    const match = matchOf(photo, copy)!;
    expect(match).toMatchObject({ kind: 'COPY', certainty: 'SAME' });
    expect(describeMatch(match, photo, copy)).toBe(phrase);
  });

  it('aligns a crop to within a pixel', async () => {
    const crop = await edited(photo, (image) => image.extract({ left: 100, top: 60, width: 260, height: 200 }));
    const [x, y] = apply(matchOf(photo, crop)!.matrix, 360 / 400, 260 / 300);
    expect(Math.hypot(x * 260 - 260, y * 200 - 200)).toBeLessThan(1);
  });

  it('leaves to a reviewer a copy of a soft picture whose slopes are drowned in noise', async () => {
    const random = seeded(1);
    const soft = await edited(aPhoto(2, 200, 150), (image) => image.blur(5).linear(0.7, 50));
    const noisy = { ...soft, data: soft.data.map((value) => value + 50 * (random() - 0.5)) };
    const match = matchOf(soft, noisy)!;
    expect(match).toMatchObject({ kind: 'COPY', certainty: 'UNCLEAR' });
    expect(match.score).toBeLessThan(THRESHOLDS.overlaidScore - 0.05);
  });

  it('is sure of a copy under a caption bar', async () => {
    const captioned = await edited(photo, (image) =>
      image.composite([
        { input: box(400, 50, 'black'), left: 0, top: 250 },
        { input: box(150, 16, 'white'), left: 30, top: 267 },
      ]),
    );
    expect(matchOf(photo, captioned)).toMatchObject({ kind: 'COPY', certainty: 'SAME' });
  });

  it.each([
    ['a watermark', '#ffffff90'],
    ['a cut-out', '#000000ff'],
  ])('finds a copy under %s, but does not vouch for it', async (_, colour) => {
    const copy = await edited(photo, (image) => image.composite([{ input: box(140, 60, colour) }]));
    expect(matchOf(photo, copy)).toMatchObject({ kind: 'COPY', certainty: expect.not.stringMatching('SAME') });
  });

  it('never takes two frames of a fixed camera for the same picture', () => {
    for (let seed = 0; seed < 5; seed++) {
      expect(matchOf(aFrame(photo, seed, 1), aFrame(photo, seed + 10, 1))!.certainty).not.toBe('SAME');
    }
  });

  it('sees a thing in a flat sky, which is no padding', () => {
    const empty = { ...photo, data: photo.data.slice().fill(230, 0, 400 * 90 * 3) };
    const withBird = { ...empty, data: empty.data.slice() };
    for (let y = 40; y < 52; y++) withBird.data.fill(20, (y * 400 + 200) * 3, (y * 400 + 220) * 3);
    expect(matchOf(empty, withBird)!.certainty).not.toBe('SAME');
  });

  it('sees one changed letter on a page, and is still sure of the page re-encoded', async () => {
    expect(matchOf(aPage(1), aPage(1, true))).toMatchObject({ certainty: expect.stringMatching(/UNCLEAR|DIFFERENT/) });
    const [plain, amended] = [aPage(1), aPage(1, true)].map((page) => ({
      fingerprint: fingerprintOf(page)!,
      plane: viewOf(page, 1e6),
    }));
    expect(lookClosely(plain!, amended!, matchOf(aPage(1), aPage(1))!).certainty).toBe('DIFFERENT');
    expect(matchOf(aPage(1), await edited(aPage(1), (image) => image))).toMatchObject({ certainty: 'SAME' });
  });

  it('keeps different textures over one brightness ramp apart', () => {
    const ramps = [1, 2, 3, 4, 5].map((seed) => {
      const texture = aPhoto(seed);
      return { ...texture, data: texture.data.map((value, i) => value * 0.1 + ((i / 3) % 320) * 0.7) };
    });
    expect(ramps.flatMap((a, i) => ramps.slice(0, i).flatMap((b) => matchOf(a, b) ?? []))).toEqual([]);
  });

  it('says that a mosaic contains each of its parts', async () => {
    const parts = [2, 3, 4, 5].map((seed) => aPhoto(seed));
    const mosaic = await aMosaic(parts);
    for (const part of parts) expect(matchOf(mosaic, part)).toMatchObject({ kind: 'CONTAINS', certainty: 'SAME' });
  });

  it('says that two tiles overlap, and not that they are copies', async () => {
    const large = aPhoto(6, 600, 300);
    const tile = (left: number) => edited(large, (image) => image.extract({ left, top: 0, width: 300, height: 300 }));
    const shares = [expect.closeTo(0.4, 1), expect.closeTo(0.4, 1)];
    expect(matchOf(await tile(0), await tile(180))).toMatchObject({ kind: 'CONTAINS', shares });
  });
});
