import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { packEnclose, packSiblings } from 'd3-hierarchy';

export interface Point {
  x: number;
  y: number;
}

interface Bond {
  from: number;
  to: number;
}

/** No two nodes come closer than this. */
export const NODE_SPACING = 10;
/** Above this many nodes a simulation would hold the page up. */
const MOST_SIMULATED = 250;
const TICKS = 160;
const MOST_BRANCHES_OF_A_CHAIN = 4;

/** Where to draw each node of a connected graph. The same graph always gets the same places. */
export function layOut(count: number, bonds: readonly Bond[]): Point[] {
  const points = pack(count, bonds);
  if (count > MOST_SIMULATED) return points;
  forceSimulation(points)
    .force('bonds', forceLink(bonds.map(({ from, to }) => ({ source: from, target: to }))).distance(2 * NODE_SPACING))
    .force('apart', forceManyBody().strength(-2 * NODE_SPACING))
    .force('room', forceCollide(0.7 * NODE_SPACING).iterations(2))
    // Wider than high, as the canvas is.
    .force('x', forceX().strength(0.02))
    .force('y', forceY().strength(0.05))
    .stop()
    .tick(TICKS);
  return points;
}

interface Circle extends Point {
  r: number;
  node?: number;
  inner?: Circle[];
}

/**
 * Packs what hangs on a node around that node, along a spanning tree, in about linear time. A recording becomes a
 * disc of its frames. A run of nodes with few children each is packed as siblings, so that a chain coils up.
 */
function pack(count: number, bonds: readonly Bond[]): Point[] {
  const { order, children } = spanningTree(count, bonds);
  const around: Circle[][] = [];
  const sizes: number[] = [];
  const enclose = (node: number): Circle => {
    const inner = packSiblings(around[node]!.reverse());
    const { r } = packEnclose(inner);
    return { x: 0, y: 0, r: inner.length > 1 ? r * 1.03 + NODE_SPACING / 10 : r, inner };
  };
  for (const node of order.toReversed()) {
    const own = children[node]!.toSorted((a, b) => sizes[a]! - sizes[b]!);
    sizes[node] = own.reduce((sum, child) => sum + sizes[child]!, 1);
    const isChain =
      own.length > 0 &&
      own.length <= MOST_BRANCHES_OF_A_CHAIN &&
      children[own.at(-1)!]!.length <= MOST_BRANCHES_OF_A_CHAIN;
    // In reverse, since the last to be added goes in the middle.
    const circles = isChain ? around[own.pop()!]! : [];
    for (const child of own) circles.push(enclose(child));
    circles.push({ x: 0, y: 0, r: NODE_SPACING / 2, node });
    around[node] = circles;
  }

  const points: Point[] = [];
  const open = [enclose(order[0]!)];
  for (const { x, y, node, inner = [] } of open) {
    if (node !== undefined) points[node] = { x, y };
    for (const circle of inner) open.push({ ...circle, x: x + circle.x, y: y + circle.y });
  }
  return points;
}

/** Grown from the best-connected node, always through the hubs first, so that a hub keeps its own members. */
function spanningTree(count: number, bonds: readonly Bond[]): { order: number[]; children: number[][] } {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (const { from, to } of bonds) {
    neighbours[from]!.push(to);
    neighbours[to]!.push(from);
  }
  const byDegree = (a: number, b: number): number => neighbours[b]!.length - neighbours[a]!.length;
  const order = [neighbours.reduce((best, _, node) => (byDegree(node, best) < 0 ? node : best), 0)];
  const reached = new Set(order);
  const children: number[][] = [];
  for (const node of order) {
    children[node] = [...new Set(neighbours[node])].filter((next) => !reached.has(next)).sort(byDegree);
    for (const child of children[node]) {
      reached.add(child);
      order.push(child);
    }
  }
  return { order, children };
}
