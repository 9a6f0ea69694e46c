import { createHash } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import type { Row } from '../support/audit-subject.js';
import { aGroup, planOf, refusalOf, singles } from '../support/plans.js';

describe('the hash strategy', () => {
  const documented = (key: string) => {
    const value =
      Number.parseInt(createHash('sha256').update(`pepper:${key}`).digest('hex').slice(0, 13), 16) / 2 ** 52;
    return value < 0.5 ? 'train' : 'test';
  };
  const options = { salt: 'pepper', ratios: { train: 50, test: 50 } };

  it('hashes the smallest key of the highest-ranking entity, else the smallest SHA-256, else the smallest ID', () => {
    const rows = Array.from({ length: 20 }, (_, i): Row[] => [
      { id: `a${i}`, sha256: `0${i}`, links: [`session:a${i}`, `identity:z${i}`, `identity:y${i}`, `site:a`] },
      { id: `b${i}`, sha256: `9${i}` },
      { id: `c${i}`, sha256: `1${i}`, links: [`derived_from:b${i}`] },
      { id: `e${i}` },
      { id: `d${i}`, links: [`derived_from:e${i}`] },
    ]).flat();
    const { where } = planOf({ rows }, options);
    for (let i = 0; i < 20; i++) {
      expect([where[`a${i}`], where[`b${i}`], where[`e${i}`]]).toEqual(
        [`identity:y${i}`, `sha256:1${i}`, `id:d${i}`].map(documented),
      );
    }
  });

  it('lets an inherited place win when a merge changes the key', () => {
    const rows = singles('x', 20, (i) => ({ in: documented(`id:x${i}`), links: [`identity:new${i}`] }));
    const { where } = planOf({ rows }, { ...options, extend: 'v1' });
    expect(rows.map(({ id }) => where[id])).toEqual(rows.map((row) => row.in));
  });
});

describe('the temporal strategy', () => {
  const at = (id: string, capturedAt: string | undefined, ...links: string[]) => ({ id, capturedAt, links });
  const spread = [at('old', '2023-01-01'), at('mid', '2024-03-01T00:00:00Z'), at('new', '2024-06-01')];
  const cutoffs = { val: '2024-03-01', test: '2024-06-01' };

  it('leaves out straddling groups, assets with no time and immature labels, each with its reason', () => {
    const rows = [
      ...spread,
      at('before', '2023-01-01', 'identity:p'),
      at('after', '2024-07-01', 'identity:p'),
      at('dated', '2023-01-01', 'identity:q'),
      at('undated', undefined, 'identity:q'),
      at('ripe', '2024-02-19T23:59:59'),
      at('unripe', '2024-02-20T00:00:00'),
      at('latest', '2024-12-25'),
    ];
    expect(planOf({ rows }, { cutoffs, maturityDays: 10, asOf: '2025-01-01' }).where).toEqual({
      old: 'train',
      mid: 'val',
      new: 'test',
      before: '-straddles_cutoff',
      after: '-straddles_cutoff',
      dated: 'train',
      undated: '-no_time',
      ripe: 'train',
      unripe: '-immature_label',
      latest: '-immature_label',
    });
  });

  it("does not guess a bare date's side of a cut-off within that day, and reads the cut-off's zone", () => {
    const rows = [at('day', '2024-06-01'), at('am', '2024-06-01T09:59:00Z'), at('pm', '2024-06-01T10:00:00Z')];
    expect(planOf({ rows }, { cutoffs: { test: '2024-06-01T12:00+02:00' } }).where).toEqual({
      day: '-straddles_cutoff',
      am: 'train',
      pm: 'test',
    });
  });

  it('refuses an empty period, and data without times', () => {
    expect(refusalOf(() => planOf({ rows: spread }, { cutoffs: { test: '2030-01-01' } })).message).toContain(
      'nothing would be in test',
    );
    expect(refusalOf(() => planOf({ rows: singles('x', 3) }, { cutoffs })).code).toBe('NO_TIMES');
  });

  it('keeps a late picture of a training patient out of a later version', () => {
    const rows = [
      { ...at('old', '2023-01-01', 'identity:p'), in: 'train' },
      { ...spread[2]!, in: 'test' },
      at('late', '2024-07-01', 'identity:p'),
      at('later', '2024-08-01'),
    ];
    const options = { cutoffs: { test: '2024-06-01' }, extend: 'v1' };
    expect(planOf({ rows }, options).where).toEqual({
      old: 'train',
      new: 'test',
      late: '-straddles_cutoff',
      later: 'test',
    });
    expect(planOf({ rows }, { ...options, grow: 'train' }).where.later).toBe('-train_only');
  });
});

describe('the domain strategy', () => {
  const rows = [
    ...['a', 'b', 'c'].flatMap((site) => singles(site, 10, () => ({ links: [`site:${site}`] }))),
    ...aGroup('moved', 2, { links: ['site:a'] }),
    { id: 'visit', links: ['identity:moved', 'site:c'] },
    { id: 'crop', links: ['derived_from:c0'] },
    { id: 'nowhere' },
  ];

  it('holds out the named sites, and splits the rest by the ratios', () => {
    const { where, sizes } = planOf({ rows }, { domain: 'site', holdOut: ['c'], ratios: { train: 80, val: 20 } });
    expect(sizes).toEqual({ train: 16, val: 4, test: 12 });
    expect(where).toMatchObject({
      c0: 'test',
      crop: 'test',
      visit: 'test',
      'moved.0': '-spans_domains',
      nowhere: '-no_domain',
    });
  });

  it('holds out a site for validation too', () => {
    expect(planOf({ rows }, { domain: 'site', holdOut: ['c'], holdOutVal: ['b'] }).sizes).toEqual({
      train: 10,
      val: 10,
      test: 12,
    });
  });

  it('makes each site a fold, where a spanning group keeps its larger side', () => {
    const { partitions, where } = planOf({ rows }, { domain: 'site' });
    expect(partitions.map(({ name, domain, assets }) => [name, domain, assets])).toEqual([
      ['fold0', 'a', 12],
      ['fold1', 'b', 10],
      ['fold2', 'c', 11],
    ]);
    expect(where.visit).toBe('-spans_domains');
  });

  it('refuses a misspelt site, and holding out all of them', () => {
    expect(refusalOf(() => planOf({ rows }, { domain: 'site', holdOut: ['C'] })).remedy).toBe(
      'Choose from a, b and c.',
    );
    expect(refusalOf(() => planOf({ rows }, { domain: 'site', holdOut: ['a', 'b', 'c'] })).code).toBe(
      'EMPTY_PARTITION',
    );
  });
});

describe('a repair', () => {
  const clean = ['train', 'val', 'test'].flatMap((partition) =>
    singles(partition, 10, () => ({ in: partition, labels: ['cat'] })),
  );
  const of = (identity: string, ...partitions: string[]) =>
    partitions.map((partition, i) => ({
      id: `${identity}${i}`,
      in: partition,
      labels: ['cat'],
      links: [`identity:${identity}`],
    }));
  const rows = [
    ...clean,
    ...of('p', 'train', 'train', 'test'),
    ...of('q', 'train', 'train', 'val'),
    ...of('r', 'train', 'val', 'val'),
  ];

  it('keeps the test set, and elsewhere the larger side', () => {
    expect(planOf({ rows }, { strategy: 'repair' }).idsIn('-leak')).toEqual(['p0', 'p1', 'q2', 'r0']);
  });

  it('keeps the training set when asked to', () => {
    expect(planOf({ rows }, { strategy: 'repair', keep: 'train' }).idsIn('-leak')).toEqual(['p2', 'q2', 'r1', 'r2']);
  });

  it('keeps one listing of an asset in two partitions, and the test side of a pending copy', () => {
    const scenario = {
      rows: [...clean, { id: 'twice', in: ['train', 'test'] }, { id: 'loose' }],
      edges: [['test0', 'COPY', 'train0', 'PENDING'] as never],
    };
    expect(planOf(scenario, { strategy: 'repair' }).where).toMatchObject({
      twice: 'test',
      loose: '-unassigned',
      test0: 'test',
      train0: '-pending_copy',
    });
  });

  it('refuses to empty a class, and recommends a fresh split where the other choice would', () => {
    const leaky = [
      ...clean,
      ...of('p', 'train', 'test').map((row) => ({ ...row, labels: ['dog'] })),
      ...singles('dog', 3, () => ({ in: 'train', labels: ['dog'] })),
    ];
    const error = refusalOf(() => planOf({ rows: leaky }, { strategy: 'repair', keep: 'train' }));
    expect([error.code, error.message]).toEqual([
      'REPAIR_IMPOSSIBLE',
      'A repair that keeps train must drop 1 of 35 assets to stop groups crossing, and would leave no dog in test.',
    ]);
    expect(error.remedy).toMatch(/--keep test.*unseen split fresh --collection data/);
    expect(planOf({ rows: leaky }, { strategy: 'repair' }).warnings.at(-1)).toMatch(/no dog in test.*fresh split/);
  });

  it('makes more changes rather than empty a class in validation', () => {
    const dogs = [...of('p', 'train', 'train', 'val'), ...of('q', 'train', 'train')].map((row) => ({
      ...row,
      labels: ['dog'],
    }));
    expect(planOf({ rows: [...clean, ...dogs] }, { strategy: 'repair' }).idsIn('-leak')).toEqual(['p0', 'p1']);
  });
});

describe('a later version', () => {
  const old = [
    ...singles('train', 8, (i) => ({ in: 'train', links: [`identity:tr${i}`] })),
    ...singles('test', 2, (i) => ({ in: 'test', links: [`identity:te${i}`] })),
  ];
  const rows = [
    ...old,
    { id: 'ofTrain', links: ['identity:tr0'] },
    { id: 'ofTest', links: ['identity:te0'] },
    ...singles('new', 8),
  ];
  const options = { extend: 'v1', ratios: { train: 80, test: 20 } };

  it.each([
    ['ratio', { train: 16, test: 4 }, 'train', 'test'],
    ['train', { train: 17, test: 2 }, 'train', '-related_to_fixed'],
    ['cohort', { train: 9, test: 2, test_v2: 8 }, 'train', '-related_to_fixed'],
    ['none', { train: 8, test: 2 }, '-not_added', '-not_added'],
  ] as const)('grows by %s, and moves nothing', (grow, sizes, ofTrain, ofTest) => {
    const plan = planOf({ rows }, { ...options, grow });
    expect(plan.sizes).toEqual(sizes);
    expect(plan.where).toMatchObject({ ...Object.fromEntries(old.map((row) => [row.id, row.in])), ofTrain, ofTest });
  });

  it('keeps the relative of a deleted test asset, and a possible copy of one, out of training', () => {
    const gone = { id: 'gone', in: 'test', absent: 'MISSING' as const };
    const scenario = {
      rows: [...old, gone, { id: 'crop', links: ['derived_from:gone'] }, { id: 'alike' }],
      edges: [['alike', 'COPY', 'test0', 'PENDING'] as never],
    };
    expect(planOf(scenario, { ...options, grow: 'train' }).where).toMatchObject({
      crop: '-related_to_fixed',
      alike: '-pending_copy',
      test0: 'test',
    });
  });

  it('leaves out the contaminated side once train and test are joined', () => {
    const joined = [...old, { id: 'both', links: ['identity:tr0', 'identity:te0'] }];
    expect(planOf({ rows: joined }, options).idsIn('-contaminated')).toEqual(['test0', 'both']);
    expect(planOf({ rows: joined }, { ...options, keep: 'test' }).idsIn('-contaminated')).toEqual(['train0', 'both']);
  });
});
