import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { weakPointFinder } from '../../src/grouping/bridges.js';
import { findCycle } from '../../src/grouping/cycles.js';
import { diameterFinder } from '../../src/grouping/diameter.js';
import { flagGroup } from '../../src/grouping/flags.js';
import { findPath } from '../../src/grouping/paths.js';
import { UnionFind } from '../../src/grouping/union-find.js';
import { adjacencyOf, distances, SEEDED, smallGraphs } from './small-graphs.js';

const nodesOf = (size) => [...Array(size).keys()];
const chainOf = (size) => nodesOf(size - 1).map((node) => [node, node + 1]);
const terrainOf = (pairs, isCrowded = (_node) => false, expanded = []) => ({
  crowdedAmong: async (nodes) => nodes.filter(isCrowded),
  async expand(nodes) {
    expanded.push(...nodes);
    return pairs
      .flatMap(([a, b]) => [
        { from: a, to: b, via: null },
        { from: b, to: a, via: null },
      ])
      .filter(({ from }) => nodes.includes(from));
  },
});

describe('UnionFind', () => {
  it('names each set by its lowest element', () => {
    fc.assert(
      fc.property(smallGraphs, ({ size, pairs }) => {
        const sets = new UnionFind(size);
        for (const [a, b] of pairs) sets.join(a, b);
        const lowest = distances(size, pairs).map((row) => row.findIndex(Number.isFinite));
        expect(nodesOf(size).map((node) => sets.find(node))).toEqual(lowest);
      }),
      SEEDED,
    );
  });
});

describe('findPath', () => {
  it('finds a shortest path, the same one in whatever order the bonds come', async () => {
    await fc.assert(
      fc.asyncProperty(smallGraphs, async ({ size, pairs, isAsset }) => {
        const isCrowded = (node) => !isAsset[node];
        const path = await findPath(0, size - 1, terrainOf(pairs, isCrowded));
        expect(await findPath(0, size - 1, terrainOf(pairs.toReversed(), isCrowded))).toEqual(path);
        const d = distances(size, pairs);
        if (typeof path === 'string') {
          expect([path, d[0][size - 1]]).toEqual(['apart', Infinity]);
          return;
        }
        expect(path).toHaveLength(d[0][size - 1]);
        expect([0, ...path.map(({ to }) => to)]).toEqual([...path.map(({ from }) => from), size - 1]);
        for (const { from, to } of path) expect(d[from][to]).toBe(1);
      }),
      SEEDED,
    );
  });

  it('meets at a shared entity without listing its members', async () => {
    const asked = [];
    const star = nodesOf(100).map((member) => [member, 100]);
    await findPath(3, 7, terrainOf(star, undefined, asked));
    expect(asked).toEqual([3, 7]);
  });

  it('climbs a chain to a crowded node rather than set out from it', async () => {
    const asked = [];
    const path = await findPath(
      10,
      0,
      terrainOf(chainOf(11), (node) => node === 9, asked),
    );
    expect(path).toHaveLength(10);
    expect(asked).not.toContain(9);
  });

  it('when bounded, never sets out from a crowded node, and never calls joined nodes apart', async () => {
    await fc.assert(
      fc.asyncProperty(smallGraphs, async ({ size, pairs, isAsset }) => {
        const asked = [];
        const path = await findPath(
          0,
          size - 1,
          terrainOf(pairs, (node) => !isAsset[node], asked),
          1_000,
        );
        const distance = distances(size, pairs)[0][size - 1];
        expect(asked.filter((node) => !isAsset[node])).toEqual([]);
        if (path !== 'gave up') expect(path === 'apart').toBe(distance === Infinity);
        else expect(isAsset).toContain(false);
      }),
      SEEDED,
    );
  });

  it('says so when it gives up', async () => {
    expect(await findPath(0, 49, terrainOf(chainOf(50)), 10)).toBe('gave up');
  });
});

describe('weakPointFinder', () => {
  const assetsReaching = (size, pairs, isAsset, node) =>
    distances(size, pairs)[node].filter((distance, other) => distance < Infinity && isAsset[other]).length;

  it('finds the bonds whose removal divides the assets', () => {
    fc.assert(
      fc.property(smallGraphs, ({ size, pairs, isAsset }) => {
        const find = weakPointFinder(adjacencyOf(size, pairs), (node) => isAsset[node]);
        find(size - 1);
        const reach = distances(size, pairs)[0];
        const expected = pairs.flatMap((pair, i) => {
          const [a, b, rest] = [Math.min(...pair), Math.max(...pair), pairs.toSpliced(i, 1)];
          const [assetsWithA, assetsWithB] = [a, b].map((end) => assetsReaching(size, rest, isAsset, end));
          const divides = reach[a] < Infinity && distances(size, rest)[a][b] === Infinity;
          return divides && assetsWithA && assetsWithB ? [{ a, b, assetsWithA, assetsWithB }] : [];
        });
        expect(new Set(find(0).bridges)).toEqual(new Set(expected));
      }),
      SEEDED,
    );
  });

  it('finds the nodes whose removal divides the assets', () => {
    fc.assert(
      fc.property(smallGraphs, ({ size, pairs, isAsset }) => {
        const group = nodesOf(size).filter((node) => distances(size, pairs)[0][node] < Infinity);
        const expected = group.flatMap((node) => {
          const [rest, others] = [pairs.filter((pair) => !pair.includes(node)), group.filter((each) => each !== node)];
          const largestPiece = Math.max(0, ...others.map((other) => assetsReaching(size, rest, isAsset, other)));
          return largestPiece < others.filter((other) => isAsset[other]).length ? [{ node, largestPiece }] : [];
        });
        const { cutNodes } = weakPointFinder(adjacencyOf(size, pairs), (node) => isAsset[node])(0);
        expect(new Set(cutNodes)).toEqual(new Set(expected));
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });

  it('puts the middle of a chain deeper than the call stack first', () => {
    const { bridges } = weakPointFinder(adjacencyOf(50_000, chainOf(50_000)), () => true)(0);
    expect(bridges[0]).toEqual({ a: 24_999, b: 25_000, assetsWithA: 25_000, assetsWithB: 25_000 });
  });
});

describe('diameterFinder', () => {
  it('gives the longest shortest path between two assets', () => {
    fc.assert(
      fc.property(smallGraphs, ({ size, pairs, isAsset }) => {
        const measure = diameterFinder(adjacencyOf(size, pairs), (node) => isAsset[node]);
        const d = distances(size, pairs);
        for (const start of nodesOf(size)) {
          const assets = nodesOf(size).filter((node) => isAsset[node] && d[start][node] < Infinity);
          const steps = Math.max(0, ...assets.flatMap((a) => assets.map((b) => d[a][b])));
          expect(measure(start)).toEqual({ steps, exact: true });
        }
      }),
      SEEDED,
    );
  });

  it('marks its answer as a lower bound where being sure would cost too much', () => {
    const ring = [...chainOf(1_000), [999, 0]];
    expect(diameterFinder(adjacencyOf(1_000, ring), () => true)(0)).toEqual({ steps: 500, exact: false });
  });
});

describe('findCycle', () => {
  it('finds a cycle exactly when repeatedly removing originals leaves something', () => {
    fc.assert(
      fc.property(smallGraphs, ({ pairs }) => {
        let left = pairs;
        for (const _ of pairs) left = left.filter(([, parent]) => left.some(([child]) => child === parent));
        const parentsOf = new Map(
          pairs.map(([child]) => [child, pairs.filter(([c]) => c === child).map(([, p]) => p)]),
        );
        const cycle = findCycle(parentsOf);
        expect(cycle !== undefined).toBe(left.length > 0);
        for (const [i, node] of cycle?.entries() ?? [])
          expect(pairs).toContainEqual([node, cycle[(i + 1) % cycle.length]]);
      }),
      SEEDED,
    );
  });
});

describe('flagGroup', () => {
  it.each([
    [{ size: 200, diameter: 2 }, 1_000, ['OVERSIZED']],
    [{ size: 12, diameter: 11 }, 1_000, ['LONG_CHAIN']],
    [{ size: 5, diameter: 2 }, 10, []],
    [{ size: 100, diameter: 6 }, 1_000, []],
  ])('flags %j among %d assets as %j', (group, total, flags) => {
    expect(flagGroup(group, total)).toEqual(flags);
  });
});
