export interface Bond {
  from: number;
  to: number;
}

export interface Tree {
  /** Each node after its parent. */
  order: number[];
  children: number[][];
}

/**
 * A tree through a connected graph, from its best-connected node. It takes the bonds of the smallest hubs first, so a
 * variant hangs on its source and a frame on its recording, though each is also bonded to a session that holds them all.
 */
export function spanningTree(count: number, bonds: readonly Bond[]): Tree {
  const degrees = new Uint32Array(count);
  for (const { from, to } of bonds) for (const end of [from, to]) degrees[end]!++;
  const ranked = bonds
    .map(({ from, to }) => ({
      from,
      to,
      hub: Math.max(degrees[from]!, degrees[to]!),
      other: Math.min(degrees[from]!, degrees[to]!),
    }))
    .sort((a, b) => a.hub - b.hub || b.other - a.other);

  const leaders = Uint32Array.from(degrees.keys());
  const leaderOf = (node: number): number => {
    let at = node;
    for (; leaders[at] !== at; at = leaders[at]!) leaders[at] = leaders[leaders[at]!]!;
    return at;
  };
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (const { from, to } of ranked) {
    if (leaderOf(from) === leaderOf(to)) continue;
    leaders[leaderOf(from)] = leaderOf(to);
    neighbours[from]!.push(to);
    neighbours[to]!.push(from);
  }

  const order = [degrees.reduce((best, degree, node) => (degree > degrees[best]! ? node : best), 0)];
  const children: number[][] = [];
  for (const node of order) {
    // Only its parent has been reached before it.
    children[node] = neighbours[node]!.filter((next) => !children[next]);
    for (const child of children[node]) order.push(child);
  }
  return { order, children };
}
