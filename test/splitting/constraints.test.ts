import { describe, expect, it } from '@jest/globals';
import type { SplitOptions } from '../../src/catalog/splits/split-options.js';
import { groupId } from '../../src/model/group.js';
import type { EdgeRow, Row } from '../support/audit-subject.js';
import { aGroup, planOf, refusalOf, singles } from '../support/plans.js';

const HASH = 'ab'.repeat(32);

describe('pins', () => {
  const rows = [...aGroup('p', 3), ...aGroup('q', 3), ...singles('x', 94)];

  it.each(['p.1', 'identity:p', groupId('p.0')])('send the whole group of %s to its partition', (id) => {
    const { idsIn, sizes } = planOf({ rows }, { pins: [{ id, partition: 'Testing' }] });
    expect(idsIn('test')).toEqual(expect.arrayContaining(['p.0', 'p.1', 'p.2']));
    expect(sizes).toEqual({ train: 80, val: 10, test: 10 });
  });

  it('alone fill a partition that has no ratio', () => {
    const pins = singles('x', 10).map(({ id }) => ({ id, partition: 'test' }));
    const { idsIn, sizes } = planOf({ rows }, { pins, ratios: { train: 80, val: 20 } });
    expect(idsIn('test')).toEqual(pins.map(({ id }) => id));
    expect(sizes).toEqual({ train: 72, val: 18, test: 10 });
  });

  it.each<[SplitOptions, string]>([
    [
      {
        pins: [
          { id: 'p.0', partition: 'test' },
          { id: 'p.1', partition: 'val' },
        ],
      },
      'CONFLICTING_PINS',
    ],
    [{ pins: [{ id: 'p.0', partition: 'test' }], trainOnly: ['p.2'] }, 'CONFLICTING_PINS'],
    [{ pins: [{ id: 'p.9', partition: 'test' }] }, 'UNKNOWN_ASSET'],
    [{ pins: [{ id: 'identity:nobody', partition: 'test' }] }, 'UNKNOWN_ASSET'],
    [{ pins: [{ id: 'p.0', partition: 'tset' }] }, 'INVALID_SPLIT'],
    [{ exclude: ['p.9'] }, 'UNKNOWN_ASSET'],
  ])('and lists are refused when they cannot hold: %j', (options, code) => {
    expect(refusalOf(() => planOf({ rows }, options)).code).toBe(code);
  });
});

describe('a fixed partition', () => {
  it('stays exactly as it was while validation is cut from train', () => {
    const rows = [
      ...singles('x', 90, () => ({ in: 'train' })),
      ...singles('t', 10, (i) => ({ in: 'test', links: [`identity:${i}`] })),
      { id: 'twin', in: 'train', links: ['identity:3'] },
    ];
    const { idsIn, sizes, where } = planOf({ rows }, { fixed: ['test'] });
    expect(idsIn('test')).toEqual(singles('t', 10).map(({ id }) => id));
    expect([sizes, where.twin]).toEqual([{ train: 80, val: 10, test: 10 }, '-related_to_fixed']);
  });
});

describe.each<[string, SplitOptions]>([
  ['balanced', {}],
  ['k-fold', { folds: 3 }],
  ['hash', { strategy: 'hash', ratios: { train: 20, test: 80 } }],
  ['temporal', { cutoffs: { test: '2024-01-01' } }],
  ['domain', { domain: 'site', holdOut: ['late'] }],
  ['repair', { strategy: 'repair' }],
])('the %s strategy', (_, strategy) => {
  const late = { capturedAt: '2024-05-01', attributes: { site: 'late' }, in: 'test', license: 'CC0', consent: 'yes' };
  const early = { ...late, capturedAt: '2023-05-01', attributes: { site: 'early' }, in: 'train' };
  const others = [...singles('e', 30, () => early), ...singles('l', 30, () => late)];
  const placesOf = (rows: Row[], options: SplitOptions) => {
    const { where } = planOf({ rows: [...rows, ...others] }, { ...strategy, ...options });
    return rows.map(({ id }) => where[id]);
  };

  it('keeps the group of a known training file out of evaluation, and ignores foreign hashes', () => {
    const rows = [...aGroup('p', 2, late), { id: 'seen', ...late, sha256: HASH, links: ['identity:p'] }];
    for (const place of placesOf(rows, { trainOnly: [HASH.toUpperCase(), 'cd'.repeat(32)] })) {
      expect(['train', '-train_only']).toContain(place);
    }
  });

  it('leaves out a listed asset, and keeps its group out of evaluation', () => {
    expect(placesOf(aGroup('p', 2, late), { exclude: ['p.0'] })).toEqual([
      '-listed',
      expect.stringMatching(/^(train|-train_only)$/),
    ]);
  });

  it('honours a pin', () => {
    expect(placesOf(aGroup('p', 2, late), { pins: [{ id: 'p.0', partition: 'train' }] })).toEqual(['train', 'train']);
  });

  it('never takes an unknown licence or consent for an allowed one', () => {
    const rows = [
      { ...late, id: 'a', license: undefined },
      { ...late, id: 'b', license: 'NC' },
      { ...late, id: 'c', consent: 'no' },
    ];
    expect(placesOf(rows, { licenses: ['cc0'], consents: ['YES'] })).toEqual(['-license', '-license', '-consent']);
  });

  it('evaluates no augmented variant of an original', () => {
    const rows = singles('aug', 30, (i) => ({ ...late, augmented: true, links: [`derived_from:l${i}`] }));
    for (const place of placesOf(rows, {})) expect(['train', '-augmented']).toContain(place);
  });
});

describe('augmentations', () => {
  const variants = singles('v', 300, (i) => ({ augmented: true, links: [`source:s${i % 100}`] }));

  it('leave one picture per source in evaluation where there are no originals, and say so', () => {
    const { sizes, idsIn, exclusions, warnings } = planOf({ rows: variants });
    expect(sizes).toEqual({ train: 240, val: 10, test: 10 });
    expect(new Set(idsIn('test').map((id) => Number(id.slice(1)) % 100)).size).toBe(10);
    expect(exclusions).toEqual([{ reason: 'augmented', assets: 40 }]);
    expect(warnings).toEqual([
      expect.stringContaining('Train also holds 160'),
      expect.stringContaining('20 augmented variants'),
    ]);
  });

  it('all train where originals abound', () => {
    const { where } = planOf({ rows: [...variants.slice(0, 10), ...singles('x', 100)] }, { folds: 2 });
    expect(variants.slice(0, 10).map(({ id }) => where[id])).toEqual(new Array(10).fill('train'));
  });

  it('stay in evaluation when asked to', () => {
    expect(planOf({ rows: variants }, { keepAugmented: true }).sizes).toEqual({ train: 240, val: 30, test: 30 });
  });

  it('never put a mosaic in evaluation, nor in training beside a test picture that it shows', () => {
    const edges = singles('m', 100).flatMap(({ id }, i) =>
      [1, 7, 31, 64].map((step): EdgeRow => [id, 'CONTAINS', `x${(i * step + step) % 100}`]),
    );
    const { where, sizes } = planOf({ rows: [...singles('m', 100), ...singles('x', 100)], edges });
    for (const [mosaic, , part] of edges)
      expect([where[mosaic], where[part]]).toEqual(
        where[mosaic] === 'train'
          ? ['train', 'train']
          : [expect.stringMatching(/^-(overlap|mosaic)$/), expect.not.stringMatching(/^-/)],
      );
    expect(sizes.test).toBe(10);
  });
});

describe('options', () => {
  it.each<SplitOptions>([
    { ratios: { train: 80, val: 30, test: 10 } },
    { ratios: { train: 100 } },
    { ratios: { train: 50, valid: 25, validation: 25 } },
    { ratios: { train: 110, test: -10 } },
    { folds: 1 },
    { folds: 3, ratios: { test: 100 } },
    { seed: 1.5 },
    { strategy: 'random' as never },
    { strategy: 'hash', balance: ['site'] },
    { strategy: 'temporal' },
    { cutoffs: { test: '2024-01-01' }, ratios: { train: 90, test: 10 } },
    { cutoffs: { val: '2024-02-01', test: '2024-01-01' } },
    { cutoffs: { test: 'last month' } },
    { cutoffs: { test: '01/02/2024' } },
    { cutoffs: { test: '2024-02-30' } },
    { holdOut: ['a'] },
    { strategy: 'blocks', gap: 0 },
    { keep: 'train' },
    { grow: 'cohort' },
  ])('that make no sense are refused: %j', (options) => {
    expect(refusalOf(() => planOf({ rows: singles('x', 20) }, options)).code).toBe('INVALID_SPLIT');
  });

  it('give one split whether ratios are fractions, tenths or percentages', () => {
    const [first, ...rest] = [1, 10, 100].map(
      (whole) => planOf({ rows: singles('x', 50) }, { ratios: { test: 0.3 * whole, train: 0.7 * whole } }).where,
    );
    expect(rest).toEqual([first, first]);
  });
});
