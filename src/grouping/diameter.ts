import type { NodeNo } from '../model/asset.js';
import type { Adjacency } from './adjacency.js';

/** Keeps the cost linear in the group's size. Real groups are nearly trees, and settle in three or four sweeps. */
const MOST_SWEEPS = 64;

export interface Diameter {
  /** The steps on the longest of the shortest paths between two assets: the longest answer that `why` can give. */
  steps: number;
  /** False when the search was cut short, and `steps` is a lower bound. */
  exact: boolean;
}

/**
 * Prepares a measure of groups' diameters. Each call costs only as much as the group of `start`.
 *
 * It sweeps from the assets farthest from the group's centre inwards, and stops once no two assets that are left can
 * be farther apart than the best pair so far (the iFUB method of Crescenzi and others).
 */
export function diameterFinder(
  { starts, neighbours }: Adjacency,
  counts: (node: NodeNo) => boolean,
): (start: NodeNo) => Diameter {
  const distance = new Int32Array(starts.length - 1).fill(-1);
  const cameFrom = new Int32Array(distance.length);
  let reached: NodeNo[] = [];

  /** Fills `reached` and `distance` from one node. @returns the farthest asset, if there is any. */
  function sweep(source: NodeNo): NodeNo | undefined {
    for (const node of reached) distance[node] = -1;
    reached = [source];
    distance[source] = 0;
    for (const node of reached) {
      for (let i = starts[node]!; i < starts[node + 1]!; i++) {
        const next = neighbours[i]!;
        if (distance[next] !== -1) continue;
        distance[next] = distance[node]! + 1;
        cameFrom[next] = node;
        reached.push(next);
      }
    }
    return reached.findLast(counts);
  }

  return (start) => {
    const end = sweep(start);
    if (end === undefined) return { steps: 0, exact: true };
    let centre = sweep(end)!;
    let steps = distance[centre]!;
    for (let step = 0; step < steps >> 1; step++) centre = cameFrom[centre]!;

    sweep(centre);
    const mayBeFarther = (depth: number): boolean => 2 * depth > steps;
    const outermost = reached
      .filter((node) => mayBeFarther(distance[node]!) && counts(node))
      .map((node) => ({ node, depth: distance[node]! }))
      .reverse();
    for (const [sweeps, { node, depth }] of outermost.entries()) {
      if (!mayBeFarther(depth)) break;
      if (sweeps === MOST_SWEEPS) return { steps, exact: false };
      const farthest = sweep(node)!;
      steps = Math.max(steps, distance[farthest]!);
    }
    return { steps, exact: true };
  };
}
