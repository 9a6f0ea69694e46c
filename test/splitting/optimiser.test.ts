import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import {
  errorsOf,
  type GroupedTable,
  generateTable,
  labelErrorFloor,
  problemOf,
} from '../../scripts/benchmarks/splits/grouped-table.js';
import { optimise } from '../../src/splitting/optimiser/optimise.js';

const RATIOS = [0.8, 0.1, 0.1];

function tableOf(groups: number[][]): GroupedTable {
  return { name: '', groups: groups.flatMap((labels, group) => labels.map(() => group)), labels: groups.flat() };
}

function* assignments(units: number, partitions: number): Generator<number[]> {
  if (units === 0) yield [];
  else for (const rest of assignments(units - 1, partitions)) for (let p = 0; p < partitions; p++) yield [...rest, p];
}

describe('the optimiser', () => {
  it('matches exhaustive search on small cases: classes first, then sizes, then label error', () => {
    const groups = fc.array(fc.array(fc.nat(2), { minLength: 1, maxLength: 3 }), { minLength: 3, maxLength: 6 });
    const ratios = fc.constantFrom(RATIOS, [0.6, 0.4], [0.5, 0.3, 0.2]);
    fc.assert(
      fc.property(groups, ratios, fc.nat(), (labels, shares, seed) => {
        const table = tableOf(labels);
        const used = new Set(table.labels).size;
        const scoreOf = (partitionOf: ArrayLike<number>) => {
          const sizes = shares.map((_, p) => table.groups.filter((group) => partitionOf[group] === p).length);
          const offs = sizes.map((size, p) => Math.abs(size / table.groups.length - shares[p]!));
          const { missing, label } = errorsOf(table, shares, partitionOf);
          const sizeCost = offs.reduce((sum, off) => sum + 0.002 * off + 20 * Math.max(0, off - 0.0045), 0);
          const labelCost = ((label / 100) * shares.length * used) / (Math.max(...table.labels) + 1);
          return 1e6 * sizes.filter((size) => size === 0).length + 1e3 * missing + sizeCost + labelCost;
        };
        const best = Math.min(...[...assignments(labels.length, shares.length)].map(scoreOf));
        expect(scoreOf(optimise(problemOf(table, shares), seed))).toBeCloseTo(best, 5);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it('finds a planted perfect split of too many groups to search', () => {
    for (let seed = 0; seed < 5; seed++) {
      // Three kinds of group, ten of each: eight, one and one of every kind is perfect.
      const kinds = [
        [0, 0, 0, 1, 1],
        [1, 2],
        [0, 2, 2, 2, 3, 3, 3],
      ];
      const table = tableOf(kinds.flatMap((kind) => new Array(10).fill(kind)));
      expect(errorsOf(table, RATIOS, optimise(problemOf(table, RATIOS), seed)).label).toBeCloseTo(0);
    }
  });

  it('comes near the floor on heavy-tailed groups, with sizes within half a point', () => {
    const table = generateTable('', 10_000, { smallestGroup: 2, purity: 0.7 });
    const errors = errorsOf(table, RATIOS, optimise(problemOf(table, RATIOS), 0));
    expect(errors.label).toBeLessThan(1.5 * labelErrorFloor(table, RATIOS));
    expect(errors).toMatchObject({ missing: 0 });
    expect(errors.size).toBeLessThan(0.5);
  });

  it('brings hundreds of rare classes to every partition', () => {
    const rare = Array.from({ length: 900 }, (_, i) => [1 + (i % 300)]);
    const table = tableOf([...rare, ...Array.from({ length: 3000 }, () => [0, 0])]);
    const errors = errorsOf(table, RATIOS, optimise(problemOf(table, RATIOS), 0));
    expect(errors.missing).toBe(0);
    expect(errors.size).toBeLessThan(0.5);
  });

  it('does not give up the ratios for classes of three assets each', () => {
    const table = tableOf(Array.from({ length: 3000 }, (_, i) => [i % 1000]));
    expect(errorsOf(table, RATIOS, optimise(problemOf(table, RATIOS), 0)).size).toBeLessThanOrEqual(5.001);
  });

  it('gives test sets that overlap little more than by chance for different seeds, and one for one seed', () => {
    const table = generateTable('', 10_000, { smallestGroup: 2, purity: 0.7 });
    const testOf = (seed: number) => {
      const partitionOf = optimise(problemOf(table, RATIOS), seed);
      return new Set([...table.groups.keys()].filter((row) => partitionOf[table.groups[row]!] === 2));
    };
    const [first, second] = [testOf(1), testOf(2)];
    expect([...first].filter((row) => second.has(row)).length / first.size).toBeLessThan(0.3);
    expect(testOf(1)).toEqual(first);
  });
});
