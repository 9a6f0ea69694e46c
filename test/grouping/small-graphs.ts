import fc from 'fast-check';
import { buildAdjacency } from '../../src/grouping/adjacency.js';

export const SEEDED = { seed: 20_270_102, numRuns: 300 };

/** Small graphs with parallel bonds, in which only some nodes are assets. */
export const smallGraphs = fc.integer({ min: 2, max: 14 }).chain((size) =>
  fc.record({
    size: fc.constant(size),
    pairs: fc
      .array(fc.tuple(fc.nat(size - 1), fc.nat(size - 1)), { maxLength: 20, size: 'max' })
      .map((pairs) => pairs.filter(([a, b]) => a !== b)),
    isAsset: fc.array(fc.constantFrom(true, true, false), { minLength: size, maxLength: size }),
  }),
);

export function adjacencyOf(size, pairs) {
  return buildAdjacency(size, (visit) => {
    for (const [a, b] of pairs) visit(a, b);
  });
}

/** All distances by Floyd and Warshall: slow, and obviously right. */
export function distances(size, pairs) {
  const nodes = [...Array(size).keys()];
  const d = nodes.map((a) => nodes.map((b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of pairs) d[a][b] = d[b][a] = 1;
  for (const k of nodes) for (const a of nodes) for (const b of nodes) d[a][b] = Math.min(d[a][b], d[a][k] + d[k][b]);
  return d;
}
