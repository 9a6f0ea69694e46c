import type { NodeNo } from '../model/asset.js';

/** One step between two nodes, with whatever the caller knows about the bond. */
export interface Hop<Via> {
  from: NodeNo;
  to: NodeNo;
  via: Via;
}

/** Gives every hop out of the nodes. Of several between the same two nodes, the first is used. */
export type Expand<Via> = (nodes: NodeNo[]) => Promise<Hop<Via>[]> | Hop<Via>[];

/** A search from one end: how each node was reached, and the nodes reached last. */
interface Front<Via> {
  arrivals: Map<NodeNo, Hop<Via> | null>;
  frontier: NodeNo[];
  depth: number;
}

/**
 * Finds a shortest path by searching from both ends, a level at a time, so that it reads little more than it must.
 * Ties go to the lowest node numbers, whatever order `expand` gives different pairs in.
 *
 * @returns the hops from `a` to `b`; `apart` if there is no path; `gave up` after reaching more than `mostNodes`.
 */
export async function findPath<Via>(
  a: NodeNo,
  b: NodeNo,
  expand: Expand<Via>,
  mostNodes = Number.POSITIVE_INFINITY,
): Promise<Hop<Via>[] | 'apart' | 'gave up'> {
  if (a === b) return [];
  const [fromA, fromB] = [startAt<Via>(a), startAt<Via>(b)];
  while (fromA.frontier.length > 0 && fromB.frontier.length > 0) {
    if (fromA.arrivals.size + fromB.arrivals.size > mostNodes) return 'gave up';
    const turnOfA = (fromA.frontier.length - fromB.frontier.length || fromA.depth - fromB.depth) <= 0;
    const [near, far] = turnOfA ? [fromA, fromB] : [fromB, fromA];
    advance(near, await expand(near.frontier));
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

function advance<Via>(front: Front<Via>, hops: readonly Hop<Via>[]): void {
  const arrivals = new Map<NodeNo, Hop<Via>>();
  for (const hop of hops) {
    if (front.arrivals.has(hop.to)) continue;
    const rival = arrivals.get(hop.to);
    if (!rival || hop.from < rival.from) arrivals.set(hop.to, hop);
  }
  for (const [node, hop] of arrivals) front.arrivals.set(node, hop);
  front.frontier = [...arrivals.keys()];
  front.depth++;
}

function wayBack<Via>({ arrivals }: Front<Via>, node: NodeNo): Hop<Via>[] {
  const hops: Hop<Via>[] = [];
  for (let hop = arrivals.get(node); hop; hop = arrivals.get(hop.from)) hops.push(hop);
  return hops;
}
