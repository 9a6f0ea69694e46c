import type { NodeNo } from '../model/asset.js';

/** One step between two nodes, with whatever the caller knows about the bond. */
export interface Hop<Via> {
  from: NodeNo;
  to: NodeNo;
  via: Via;
}

/** The graph, as a search reads it. */
export interface Terrain<Via> {
  /** Every hop out of the nodes. Of several between the same two nodes, the first is used. */
  expand(nodes: NodeNo[]): Promise<Hop<Via>[]>;
  /** Those of the nodes that have so many hops that it is better to arrive at them than to set out from them. */
  crowdedAmong(nodes: NodeNo[]): Promise<NodeNo[]>;
}

/** A search from one end: how each node was reached, and the nodes reached last. */
interface Front<Via> {
  arrivals: Map<NodeNo, Hop<Via> | null>;
  frontier: NodeNo[];
  /** Those of the frontier, once asked. */
  crowded?: Set<NodeNo>;
  hasSkipped?: true;
  depth: number;
}

/**
 * Finds a shortest path by searching from both ends, a level at a time, so that it reads little more than it must.
 * Ties go to the lowest node numbers, whatever order `expand` gives different pairs in.
 *
 * @param mostNodes bounds the search, which then never sets out from a crowded node, and may miss a shorter path that way.
 * @returns the hops from `a` to `b`; `apart` if there is no path; `gave up` if a bounded search cannot tell.
 */
export async function findPath<Via>(
  a: NodeNo,
  b: NodeNo,
  terrain: Terrain<Via>,
  mostNodes?: number,
): Promise<Hop<Via>[] | 'apart' | 'gave up'> {
  if (a === b) return [];
  const [fromA, fromB] = [startAt<Via>(a), startAt<Via>(b)];
  while ([fromA, fromB].every(({ frontier, hasSkipped }) => frontier.length > 0 || hasSkipped)) {
    if (mostNodes !== undefined && fromA.arrivals.size + fromB.arrivals.size > mostNodes) return 'gave up';
    const near = await cheaperOf([fromA, fromB], terrain);
    if (!near) return 'gave up';
    const far = near === fromA ? fromB : fromA;
    if (mostNodes !== undefined && near.crowded!.size > 0) {
      near.hasSkipped = true;
      near.frontier = near.frontier.filter((node) => !near.crowded!.has(node));
    }
    advance(near, await terrain.expand(near.frontier));
    // The fronts had not met before, so every meeting now is on the far frontier, and all are equally short.
    const [meeting] = near.frontier.filter((node) => far.arrivals.has(node)).sort((x, y) => x - y);
    if (meeting === undefined) continue;
    const back = wayBack(fromB, meeting).map(({ from, to, via }) => ({ from: to, to: from, via }));
    return [...wayBack(fromA, meeting).reverse(), ...back];
  }
  return 'apart';
}

function startAt<Via>(node: NodeNo): Front<Via> {
  return { arrivals: new Map([[node, null]]), frontier: [node], depth: 0 };
}

/** Of the fronts that can go on: the smaller, unless only it is crowded. */
async function cheaperOf<Via>(fronts: Front<Via>[], terrain: Terrain<Via>): Promise<Front<Via> | undefined> {
  const open = fronts
    .filter(({ frontier }) => frontier.length > 0)
    .sort((x, y) => x.frontier.length - y.frontier.length || x.depth - y.depth);
  for (const front of open) {
    front.crowded ??= new Set(await terrain.crowdedAmong(front.frontier));
    if (front.crowded.size === 0) return front;
  }
  return open[0];
}

function advance<Via>(front: Front<Via>, hops: readonly Hop<Via>[]): void {
  const arrivals = new Map<NodeNo, Hop<Via>>();
  for (const hop of hops) {
    if (front.arrivals.has(hop.to)) continue;
    const rival = arrivals.get(hop.to);
    if (!rival || hop.from < rival.from) arrivals.set(hop.to, hop);
  }
  for (const [node, hop] of arrivals) front.arrivals.set(node, hop);
  front.frontier = [...arrivals.keys()];
  front.crowded = undefined;
  front.depth++;
}

function wayBack<Via>({ arrivals }: Front<Via>, node: NodeNo): Hop<Via>[] {
  const hops: Hop<Via>[] = [];
  for (let hop = arrivals.get(node); hop; hop = arrivals.get(hop.from)) hops.push(hop);
  return hops;
}
