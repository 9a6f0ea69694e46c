import { describe, expect, it } from '@jest/globals';
import type { EdgeRow } from '../support/audit-subject.js';
import { aGroup, planOf, refusalOf, singles } from '../support/plans.js';

const groupsOf = (count: number, size: number) => Array.from({ length: count }, (_, i) => aGroup(`p${i}`, size)).flat();

describe('a balanced split', () => {
  it('counts ratios in assets, not groups', () => {
    const rows = [...aGroup('big', 40), ...groupsOf(12, 5)];
    expect(planOf({ rows }, { ratios: { train: 90, test: 10 } }).sizes).toEqual({ train: 90, test: 10 });
  });

  it('gives each partition one of the three groups of a rare class', () => {
    const rare = ['a', 'b', 'c'].flatMap((name) => aGroup(name, 4, { labels: ['rare'] }));
    for (let seed = 0; seed < 5; seed++) {
      const { labels } = planOf({ rows: [...rare, ...singles('x', 88, () => ({ labels: ['common'] }))] }, { seed });
      expect(labels).toEqual([
        { label: 'common', counts: [76, 6, 6] },
        { label: 'rare', counts: [4, 4, 4] },
      ]);
    }
  });

  it('places each of 100 files once at 75/15/10', () => {
    const plan = planOf({ rows: singles('x', 100) }, { ratios: { train: 75, val: 15, test: 10 } });
    expect(plan.placements.map(({ asset }) => asset)).toEqual([...Array(100).keys()]);
    expect(plan.sizes).toEqual({ train: 75, val: 15, test: 10 });
  });

  it('balances objects, not pictures, in a detection dataset', () => {
    const rows = singles('x', 200, (i) => ({ labels: ['__proto__', 'car'], labelCounts: { car: i < 10 ? 100 : 1 } }));
    expect(planOf({ rows }).labels).toEqual([
      { label: '__proto__', counts: [160, 20, 20] },
      { label: 'car', counts: [952, 119, 119] },
    ]);
  });

  it('balances the attributes and entities that are named, and refuses a misspelt one', () => {
    const rows = singles('x', 200, (i) => ({
      attributes: { sex: i < 20 ? 'f' : 'm' },
      links: [`site:${i % 20 ? 'a' : 'b'}`],
    }));
    const test = planOf({ rows }, { balance: ['sex', 'site'] })
      .idsIn('test')
      .map((id) => Number(id.slice(1)));
    expect([test.filter((i) => i < 20).length, test.filter((i) => i % 20 === 0).length]).toEqual([2, 1]);
    expect(refusalOf(() => planOf({ rows }, { balance: ['gender'] })).remedy).toContain('collection, sex and site');
  });

  it('makes equal folds beside a test set', () => {
    const { sizes } = planOf({ rows: groupsOf(50, 2) }, { folds: 4, ratios: { test: 20 } });
    expect(sizes).toEqual({ test: 20, fold0: 20, fold1: 20, fold2: 20, fold3: 20 });
  });

  it('lets a large group make folds uneven, up to twice their share', () => {
    expect(planOf({ rows: [...aGroup('big', 36), ...singles('x', 64)] }, { folds: 5 }).warnings.at(-1)).toContain('36');
    expect(refusalOf(() => planOf({ rows: [...aGroup('big', 45), ...singles('x', 55)] }, { folds: 5 })).code).toBe(
      'GIANT_GROUP',
    );
  });

  it('places no absent asset and none of another collection, but lets both join groups', () => {
    const rows = [
      { id: 'master', absent: 'MISSING' as const, links: ['identity:p'] },
      { id: 'foreign', collection: 'other', links: ['identity:p', 'identity:q'] },
      { id: 'crop', links: ['derived_from:master'] },
      { id: 'portrait', links: ['identity:q'] },
      ...singles('x', 2),
    ];
    const { where } = planOf({ rows }, { ratios: { train: 50, test: 50 } });
    expect(Object.keys(where)).toEqual(['crop', 'portrait', 'x0', 'x1']);
    expect(where.crop).toBe(where.portrait);
  });

  it('says what will leave its audit unresolved', () => {
    const damaged = {
      id: 'bad',
      bytes: 1,
      links: ['identity:q'],
      scan: { recipe: 'r', outcome: 'UNREADABLE' as const },
    };
    expect(planOf({ rows: [...groupsOf(9, 2), { id: 'nobody' }, damaged] }).warnings).toEqual([
      expect.stringMatching(/unresolved: 1 asset without an identity.*nobody/),
      expect.stringMatching(/unresolved: 1 asset could not be compared.*bad/),
    ]);
  });

  it('warns where groups allow only other ratios, or a class cannot reach a partition', () => {
    const rows = ['a', 'b', 'c'].flatMap((name) => aGroup(name, 10, { labels: [name === 'a' ? 'cat' : 'dog'] }));
    expect(planOf({ rows }).warnings).toEqual(
      expect.arrayContaining([
        expect.stringContaining('33/33/33, not 80/10/10'),
        expect.stringContaining('lacks 1 class'),
      ]),
    );
  });
});

describe('a split that cannot be made', () => {
  it('refuses five folds of three groups', () => {
    const { code, message } = refusalOf(() => planOf({ rows: groupsOf(3, 4) }, { folds: 5 }));
    expect([code, message]).toEqual(['TOO_FEW_GROUPS', expect.stringContaining('5 partitions from 3 groups')]);
  });

  it('says that one video has no recording-disjoint split, and offers blocks', () => {
    const error = refusalOf(() => planOf({ rows: singles('f', 30, () => ({ links: ['recording:clip'] })) }));
    expect(error.message).toMatch(/no recording-disjoint split exists.*recording:clip/);
    expect(error.remedy).toContain('--strategy blocks');
  });

  it('names what holds a giant together, the claim that would work, and the tolerance that accepts it', () => {
    const rows = [...singles('v', 95, (i) => ({ links: ['identity:me', `session:s${i % 19}`] })), ...singles('x', 5)];
    const error = refusalOf(() => planOf({ rows }));
    expect([error.code, error.message]).toEqual([
      'GIANT_GROUP',
      expect.stringContaining('95 of 100 assets, held together by identity:me.'),
    ]);
    expect(error.remedy).toMatch(/--claim sessions.*--tolerance 15/s);
    expect(error.remedy).not.toContain('--exclude-bridges');
    expect(planOf({ rows }, { tolerance: 15 }).sizes.train).toBe(95);
  });

  it('offers to leave out the few pictures that bridge people, with their crops', () => {
    const photos = singles('both', 9, (i) => ({ links: [`identity:p${i}`, `identity:p${i + 1}`] }));
    const rows = [...groupsOf(10, 30), ...photos, ...singles('crop', 9, (i) => ({ links: [`derived_from:both${i}`] }))];
    expect(refusalOf(() => planOf({ rows })).remedy).toMatch(
      /--exclude-bridges to leave out the \d+ assets that bridge it: both/,
    );

    const { idsIn, sizes, where } = planOf({ rows }, { excludeBridges: true });
    expect(idsIn('-bridge').length).toBeLessThanOrEqual(8);
    for (let i = 0; i < 9; i++) expect(where[`crop${i}`]).toBe(where[`both${i}`]);
    expect(Math.min(sizes.val!, sizes.test!)).toBeGreaterThanOrEqual(30);
  });

  it('never offers to part crops from their master', () => {
    const rows = [{ id: 'master' }, ...singles('crop', 99, () => ({ links: ['derived_from:master'] }))];
    expect(refusalOf(() => planOf({ rows }, { excludeBridges: true })).message).toContain('held together by master');
  });
});

describe('evidence that joins no groups', () => {
  const pairs = (kind: EdgeRow[1], status: EdgeRow[3], count: number, step: number): EdgeRow[] =>
    Array.from({ length: count }, (_, i) => [`x${step * i}`, kind, `x${step * i + 1}`, status]);

  it.each([
    ['COPY', 'PENDING'],
    ['CONTAINS', 'CONFIRMED'],
    ['RELATED', 'PENDING'],
  ] as const)('keeps %s pairs that are %s together, in groups of their own', (kind, status) => {
    const edges = pairs(kind, status, 50, 2).map(
      ([a, , b]): EdgeRow => [a, kind, b, status, { alignment: { matrix: [1, 0, 0.5, 0, 1, 0] } }],
    );
    const { where, sizes, partitions } = planOf({ rows: singles('x', 100), edges });
    for (const [a, , b] of edges) expect(where[a]).toBe(where[b]);
    expect(sizes).toEqual({ train: 80, val: 10, test: 10 });
    expect(partitions[0]!.groups).toBe(80);
  });

  it('treats a copy that the claim distrusts as pending', () => {
    const claim = {
      name: 'careful',
      version: 1,
      description: '',
      binds: [],
      bindsOwnKinds: false,
      copiesNeedReview: true,
      minCopyScore: 0,
    };
    const edges = pairs('COPY', 'CONFIRMED', 50, 2);
    const { where } = planOf({ rows: singles('x', 100), edges, claim });
    for (const [a, , b] of edges) expect(where[a]).toBe(where[b]);
  });

  it('cuts a chain of pending copies by leaving a few out, instead of making it one giant', () => {
    const edges = pairs('COPY', 'PENDING', 399, 1);
    const { where, sizes, idsIn } = planOf({ rows: singles('x', 400), edges });
    for (const [a, , b] of edges)
      expect(where[a] === where[b] || [where[a], where[b]].includes('-pending_copy')).toBe(true);
    expect(idsIn('-pending_copy').length).toBeLessThan(10);
    expect(sizes.test).toBeGreaterThanOrEqual(36);
  });

  it('keeps scenes whole where the ratios allow, and reports the one that they do not', () => {
    const small = singles('x', 100, (i) => ({ links: [`scene:s${i % 20}`] }));
    const kept = planOf({ rows: small });
    for (let i = 20; i < 100; i++) expect(kept.where[`x${i}`]).toBe(kept.where[`x${i % 20}`]);
    expect(kept.warnings).toEqual([]);

    const board = planOf({ rows: singles('x', 100, () => ({ links: ['scene:board'] })) });
    expect(board.sizes).toEqual({ train: 80, val: 10, test: 10 });
    expect(board.warnings).toEqual([expect.stringMatching(/cuts 1 scene: scene:board.*unresolved/)]);
  });

  it('never cuts a suspected placeholder, even under a hash', () => {
    const rows = singles('x', 100, (i) => ({ links: i < 40 ? ['scene:placeholder-1'] : [] }));
    const { where } = planOf({ rows }, { strategy: 'hash' });
    expect(new Set(rows.slice(0, 40).map(({ id }) => where[id]))).toEqual(new Set(['train', '-pending_copy']));
  });
});
