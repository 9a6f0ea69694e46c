import { describe, expect, it } from '@jest/globals';
import type { SplitOptions } from '../../src/catalog/splits/split-options.js';
import { UserError } from '../../src/model/errors.js';
import { seededRandom } from '../../src/model/random.js';
import { auditOf, type EdgeRow, type Row } from '../support/audit-subject.js';
import { planOf } from '../support/plans.js';

/** A small catalog with a little of everything. */
function aCatalogFor(seed: number) {
  const random = seededRandom(seed);
  const below = (count: number) => Math.floor(random() * count);
  const oneOf = <Item>(...items: Item[]) => items[below(items.length)]!;
  const count = 40 + below(60);
  const rows = Array.from({ length: count }, (_, i): Row => {
    const links = [
      random() < 0.4 && `identity:${below(count / 3)}`,
      random() < 0.1 && `source:${below(count / 8)}`,
      random() < 0.1 && `scene:${oneOf('a', 'b', 'placeholder-c')}`,
      random() < 0.1 && i > 0 && `derived_from:x${below(i)}`,
      random() < 0.95 && `site:${below(3)}`,
    ];
    return {
      id: `x${i}`,
      in: oneOf('train', 'train', 'train', 'val', 'test', 'test', undefined),
      links: links.filter((link) => link !== false),
      labels: [oneOf('cat', 'cat', 'dog')],
      capturedAt: random() < 0.95 ? `202${below(3)}-06-01` : undefined,
      ...(random() < 0.08 && { augmented: true }),
      ...(random() < 0.05 && { absent: 'MISSING' }),
      ...(random() < 0.05 && { collection: 'other', in: undefined }),
    };
  });
  const edges = Array.from({ length: below(count / 2) }, (): EdgeRow => {
    const a = below(count - 1);
    return [
      `x${a}`,
      oneOf('COPY', 'COPY', 'CONTAINS', 'RELATED'),
      `x${a + 1 + below(count - a - 1)}`,
      oneOf('PENDING', 'PENDING', 'CONFIRMED', 'REJECTED'),
    ];
  });
  return { rows, edges };
}

/** By the slow, obvious method: spread the smallest name along every bond until nothing changes. */
function groupsOf({ rows, edges }: ReturnType<typeof aCatalogFor>) {
  const bonds = [
    ...rows.flatMap(({ id, links = [] }) =>
      links.filter((link) => !/^(site|scene)/.test(link)).map((link) => [id, link.replace('derived_from:', '')]),
    ),
    ...edges.filter(([, kind, , status]) => status === 'CONFIRMED' && kind !== 'CONTAINS').map(([a, , b]) => [a, b]),
  ] as [string, string][];
  const names = new Map<string, string>();
  const nameOf = (node: string) => names.get(node) ?? node;
  while (bonds.some(([a, b]) => nameOf(a) !== nameOf(b))) {
    for (const bond of bonds) for (const end of bond) names.set(end, bond.map(nameOf).sort()[0]!);
  }
  return nameOf;
}

describe.each<[string, SplitOptions]>([
  ['balanced', { trainOnly: ['x5'], exclude: ['x7'] }],
  ['k-fold', { folds: 3, tolerance: 30 }],
  ['hash', { strategy: 'hash', ratios: { train: 60, test: 40 }, tolerance: 30 }],
  ['temporal', { cutoffs: { test: '2022-01-01' } }],
  ['domain', { domain: 'site', holdOut: ['0'], ratios: { train: 70, val: 30 } }],
  ['leave-one-out', { domain: 'site' }],
  ['repair', { strategy: 'repair' }],
  ['extended', { extend: 'v1' }],
  ['cohort', { extend: 'v1', grow: 'cohort', keep: 'test' }],
])('any %s split', (_, options) => {
  it('decides each asset once, lets nothing cross, and audits clean', () => {
    let made = 0;
    for (let seed = 0; seed < 12; seed++) {
      const catalog = aCatalogFor(seed);
      let plan: ReturnType<typeof planOf>;
      try {
        plan = planOf(catalog, { ...options, seed });
      } catch (error) {
        if (error instanceof UserError) continue;
        throw error;
      }
      made++;
      const covered = catalog.rows.filter(({ absent, collection }) => !absent && !collection);
      expect(plan.placements.map(({ asset }) => `x${asset}`)).toEqual(covered.map(({ id }) => id));
      for (const { partition, rule, exclusion } of plan.placements)
        expect(partition === null ? exclusion : rule).toBeDefined();

      const placeOf = (id: string) => (plan.where[id]?.startsWith('-') ? null : plan.where[id]);
      const groupOf = groupsOf(catalog);
      const placed = covered.filter(({ id }) => placeOf(id));
      const partitionOf = new Map(placed.map(({ id }) => [groupOf(id), placeOf(id)]));
      expect(placed.filter(({ id }) => partitionOf.get(groupOf(id)) !== placeOf(id))).toEqual([]);
      const strict = catalog.edges.filter(([, kind, , status]) => kind !== 'RELATED' && status !== 'REJECTED');
      expect(strict.filter(([a, , b]) => placeOf(a) && placeOf(b) && placeOf(a) !== placeOf(b))).toEqual([]);

      const rows = catalog.rows.map((row) => ({ ...row, in: placeOf(row.id) }));
      const { findings } = auditOf({ rows, edges: catalog.edges, split: { state: 'DRAFT' } }, { verdictOnly: true });
      const isAdmitted = (check: string) =>
        check === 'missing-identity' || (check === 'scene' && plan.warnings.some((text) => text.includes('scene')));
      const grave = findings.filter(
        ({ severity, check }) => severity === 'leak' || (severity === 'unresolved' && !isAdmitted(check)),
      );
      expect({ seed, grave: grave.map(({ summary }) => summary) }).toEqual({ seed, grave: [] });
    }
    expect(made).toBeGreaterThan(4);
  });
});
