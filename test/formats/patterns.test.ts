import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { compilePattern } from '../../src/formats/fields/pattern.js';
import { UserError } from '../../src/model/errors.js';
import { delivered, emptyFiles, linksOf } from '../support/deliveries.js';
import { aFolder } from '../support/scratch.js';

describe('a pattern', () => {
  it.each([
    ['{split}/{label}/{identity}_{*}.png', 'v1/train/cat/007_3.PNG', ['train', 'cat', '007']],
    ['{recording}_c{*}', 'Run/v_Run_cut_g01_c02.avi', ['v_Run']],
    ['{recording}_c{frame}', 'Run/v_Run_cut_g01_c02.avi', ['v_Run_cut_g01', '02']],
    ['{site}/{**}/{patient}.jpg', 'north/2024/05/p1.jpg', ['north', 'p1']],
    ['{identity}_{identity}_{*}', 'P_01_003.png', ['P/01']],
    ['{label}\\{entity:pair}\\*', 'cat/g1/a_flip.jpg', ['cat', 'g1']],
    ['({identity}) [a].png', '(p+) [a].png', ['p+']],
    ['/{label}/{*}', 'v1/cat/a.jpg', undefined],
    ['{identity}_{*}.png', 'p_1.jpg', undefined],
  ])('%s reads %s as %j', (pattern, path, values) => {
    expect(compilePattern(pattern).match(path)).toEqual(values);
  });

  it('agrees with a regular expression', () => {
    const tokens = {
      '{site}': '(?<site>[^/]+?)',
      '{frame}': '(?<frame>\\d+?)',
      '{*}': '[^/]*?',
      a: 'a',
      _: '_',
      'a/': 'a/',
      1: '1',
    };
    const patterns = fc
      .uniqueArray(fc.constantFrom(...Object.keys(tokens)))
      .filter((parts) => parts.includes('{site}'));
    const paths = fc.string({ unit: fc.constantFrom('a', '_', '/', '1'), maxLength: 9 });
    const agrees = fc.property(patterns, paths, (parts, path) => {
      const { groups } = new RegExp(`(?<=^|/)${parts.map((part) => tokens[part]).join('')}$`).exec(path) ?? {};
      expect(compilePattern(parts.join('')).match(path)).toEqual(groups && Object.values(groups));
    });
    fc.assert(agrees, { seed: 1, numRuns: 3_000 });
  });

  it('is compiled or refused, whatever was typed', () => {
    const typed = fc.string({
      unit: fc.constantFrom('{', '}', '*', '/', '\\', '.', '(', '{id}', 'entity:', 'x'),
      maxLength: 12,
    });
    const neverCrashes = fc.property(typed, typed, (pattern, path) => {
      try {
        const { fields, match } = compilePattern(pattern);
        expect(match(path) ?? fields).toHaveLength(fields.length);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    });
    fc.assert(neverCrashes, { seed: 2, numRuns: 2_000 });
  });

  it('gives up on a name that nearly fits in many ways', () => {
    expect(compilePattern(`${'{*}_'.repeat(30)}{identity}x`).match('_'.repeat(200))).toBeUndefined();
  });
});

describe('reading with patterns', () => {
  const read = (patterns, ...paths) => delivered(aFolder(emptyFiles(...paths)), { patterns });

  it('yields a group from a folder level', async () => {
    const { rows } = await read(['{label}/{source}/{*}'], 'cat/g1/a.jpg', 'cat/g1/a_flip.jpg', 'cat/g2/b.jpg');
    expect(rows.flatMap(linksOf)).toEqual(['source:g1', 'source:g1', 'source:g2']);
    expect(rows[0]!.links![0]!.origin).toEqual({ type: 'PATTERN', source: '{label}/{source}/{*}' });
  });

  it('applies all that fit, and counts blank keys and names that fit none', async () => {
    const { rows, warnings, blankKeys } = await read(
      ['{split}/{*}', '{identity}-{*}'],
      'dev/p-1.jpg',
      'unknown-2.jpg',
      'z.jpg',
    );
    expect(rows[0]).toMatchObject({ partition: 'val', links: [{ target: 'p' }] });
    expect([blankKeys, warnings]).toEqual([{ identity: 1 }, ['No pattern fits 1 name, such as z.jpg.']]);
  });

  it('says when a name fits in two ways', async () => {
    expect((await read(['{identity}_{*}'], 'P_01_3.png')).warnings).toEqual([
      expect.stringContaining('read as P, not P_01'),
    ]);
  });

  it.each([
    ['{identity}_{*}', 'PATTERN_MATCHES_NOTHING'],
    ['{who}', 'UNKNOWN_FIELD'],
    ['{identity', 'BAD_PATTERN'],
    ['*.jpg', 'BAD_PATTERN'],
  ])('refuses %s', async (pattern, code) => {
    await expect(read([pattern], 'a.jpg')).rejects.toMatchObject({ code });
  });
});
