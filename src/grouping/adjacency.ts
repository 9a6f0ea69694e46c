import type { NodeNo } from '../model/asset.js';

/** An undirected graph in flat arrays. A node's neighbours are `neighbours[starts[node]]` up to `starts[node + 1]`. */
export interface Adjacency {
  starts: Int32Array;
  neighbours: Int32Array;
}

/** `forEachPair` is called twice, and must give the same pairs each time. A pair given twice is two parallel bonds. */
export function buildAdjacency(
  nodeCount: number,
  forEachPair: (visit: (a: NodeNo, b: NodeNo) => void) => void,
): Adjacency {
  const starts = new Int32Array(nodeCount + 1);
  forEachPair((a, b) => {
    starts[a + 1]!++;
    starts[b + 1]!++;
  });
  for (let node = 0; node < nodeCount; node++) starts[node + 1]! += starts[node]!;
  const neighbours = new Int32Array(starts[nodeCount]!);
  const next = starts.slice(0, nodeCount);
  forEachPair((a, b) => {
    neighbours[next[a]!++] = b;
    neighbours[next[b]!++] = a;
  });
  return { starts, neighbours };
}
