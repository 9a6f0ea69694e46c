import type { NodeNo } from '../model/asset.js';

/** Finds a cycle that one of the starts leads to: each node in it is derived from the next, the last from the first. */
export function findCycle(
  parentsOf: ReadonlyMap<NodeNo, readonly NodeNo[]>,
  starts: Iterable<NodeNo> = parentsOf.keys(),
): NodeNo[] | undefined {
  const isOnTrail = new Map<NodeNo, boolean>();
  for (const start of starts) {
    if (isOnTrail.has(start)) continue;
    const trail = [{ node: start, next: 0 }];
    isOnTrail.set(start, true);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const parent = parentsOf.get(top.node)![top.next++];
      if (parent === undefined) {
        isOnTrail.set(top.node, false);
        trail.pop();
      } else if (isOnTrail.get(parent)) {
        return trail.slice(trail.findIndex(({ node }) => node === parent)).map(({ node }) => node);
      } else if (parentsOf.has(parent) && !isOnTrail.has(parent)) {
        isOnTrail.set(parent, true);
        trail.push({ node: parent, next: 0 });
      }
    }
  }
  return undefined;
}
