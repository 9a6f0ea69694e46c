import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { parseDate } from '../../src/formats/fields/dates.js';
import { readAppleNote } from '../../src/formats/metadata/apple-note.js';
import {
  isDistinctive,
  parseFrameName,
  parseTileName,
  parseVariantName,
  roboflowSource,
} from '../../src/formats/names/file-name.js';
import { epochMs } from '../../src/model/asset.js';

const HASH = '0123456789abcdef'.repeat(2);

describe('what a name says', () => {
  it.each([
    [`a_jpg.rf.${HASH}`, 'a'],
    [`a_png_jpg.rf.${HASH}`, 'a'],
    [`a.rf.${HASH}`, 'a'],
    [`v_mp4-7_jpg.rf.${HASH}_jpg.rf.${HASH}`, 'v_mp4-7'],
    ['a_jpg', undefined],
  ])('Roboflow made %s from %s', (stem, source) => {
    expect(roboflowSource(stem)).toBe(source);
  });

  it.each([
    ['hall_mp4-12', 'hall VIDEO'],
    ['hall.MOV_frame0012', 'hall VIDEO'],
    ['recA_0012', 'recA VIDEO'],
    ['video_03_0012', 'video_03 VIDEO'],
    ['door_frame_12', 'door FRAME'],
    ['cat.12', 'cat COUNTER'],
    ['video_0012', 'video BARE'],
    ['frame12', ' BARE'],
    ['0012', ' BARE'],
  ])('%s is number 12 of %s', (stem, expected) => {
    const { recording, evidence, position } = parseFrameName(stem)!;
    expect([`${recording} ${evidence}`, position]).toEqual([expected, { frame: 12 }]);
  });

  it.each(['IMG_0012', 'DSCN0012', 'scan (12)', 'hall'])('%s is no frame', (stem) => {
    expect(parseFrameName(stem)).toBeUndefined();
  });

  it.each([
    ['a_1_aug_3', 'a_1', true],
    ['a_rot90_hflip', 'a', true],
    ['aug_a', 'a', true],
    ['a - Copy (2)', 'a', false],
    ['IMG_E1234', 'IMG_1234', false],
    ['carrot', undefined, undefined],
    ['flip', undefined, undefined],
  ])('%s is a variant of %s', (stem, original, isAugmentation) => {
    const name = parseVariantName(stem);
    expect([name?.original, name?.isAugmentation]).toEqual([original, isAugmentation]);
  });

  it.each([
    ['slide_x512_y0', 'slide', true],
    ['slide_tile_3_4', 'slide', true],
    ['P0001__1024__0___824', 'P0001', true],
    ['floor_tile_12', 'floor', false],
    ['tile_x0_y0', undefined, undefined],
  ])('%s is a tile of %s', (stem, whole, isPlain) => {
    const name = parseTileName(stem);
    expect([name?.whole, name?.isPlain]).toEqual([whole, isPlain]);
  });

  it('tells hashes and times from counters', () => {
    expect([HASH, 'WIN_20230117_17_25_23', '2024-03-05 14.30.00'].map(isDistinctive)).toEqual([true, true, true]);
    expect(['000000000139', 'IMG_0001', 'COCO_val2014_000000000042'].filter(isDistinctive)).toEqual([]);
  });
});

describe('parsers on random input', () => {
  const from = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 });
  const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 3, numRuns: 4_000 });

  it('never give an empty or longer origin, nor a position that is no number', () => {
    holds(
      from('_', '-', '.', ' ', '1', '00', 'a', 'jpg', 'mp4', 'frame', 'flip', 'aug', 'tile', 'x1', 'y2', `.rf.${HASH}`),
      (stem) => {
        for (const origin of [roboflowSource(stem), parseVariantName(stem)?.original, parseTileName(stem)?.whole]) {
          if (origin !== undefined) expect(origin !== '' && stem.includes(origin)).toBe(true);
        }
        expect(Object.values(parseFrameName(stem)?.position ?? {}).every(Number.isSafeInteger)).toBe(true);
      },
    );
  });

  it('give only dates that read back the same', () => {
    holds(
      from('2024', '12', '31', '5', '-', '/', ':', ' ', 'T', 'Z', '+', '.', 'Mar', 'pm', '2024-02-29', ' 23:59'),
      (cell) => {
        const date = parseDate(cell, 'dmy');
        if (date !== undefined) expect([parseDate(date), Number.isFinite(epochMs(date))]).toEqual([date, true]);
      },
    );
  });

  it('never read past a damaged maker note', () => {
    holds(fc.uint8Array({ max: 12, maxLength: 60, size: 'max' }), (bytes) => {
      expect(() => readAppleNote(Buffer.concat([Buffer.from('Apple iOS\0'), bytes]))).not.toThrow();
    });
  });
});
