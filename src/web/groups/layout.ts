import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { packEnclose, packSiblings } from 'd3-hierarchy';
import { type Bond, spanningTree } from './spanning-tree.js';

export interface Point {
  x: number;
  y: number;
}

/** No two nodes come closer than this. */
export const NODE_SPACING = 10;
/** Above this many nodes a simulation would hold the page up. */
const MOST_SIMULATED = 250;
const TICKS = 160;
const MOST_BRANCHES_OF_A_CHAIN = 4;
/** A branch with this share of the nodes lies beside the hub that it hangs on, and not among its members. */
const LARGE_BRANCH_SHARE = 0.01;
const LEAST_LARGE_BRANCH = 24;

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
 * Packs what hangs on a node around that node, along a spanning tree, in about linear time. A recording becomes a disc
 * of its frames, and two recordings two discs side by side. A run of nodes with few children each coils up.
 */
function pack(count: number, bonds: readonly Bond[]): Point[] {
  const { order, children } = spanningTree(count, bonds);
  const large = Math.max(LEAST_LARGE_BRANCH, LARGE_BRANCH_SHARE * count);
  /** For each node, the circles that its branch consists of, with the one for the middle last. */
  const parts: Circle[][] = [];
  const sizes: number[] = [];
  for (const node of order.toReversed()) {
    const own = children[node]!.sort((a, b) => sizes[a]! - sizes[b]!);
    sizes[node] = own.reduce((sum, child) => sum + sizes[child]!, 1);
    const isChain = own.length <= MOST_BRANCHES_OF_A_CHAIN;
    const apart = isChain ? own : own.filter((child) => sizes[child]! >= large);
    const members = own.slice(0, own.length - apart.length).map((child) => enclose(parts[child]!));
    // Taking over the largest branch's circles keeps a long chain from nesting as deep as it is long.
    const circles = apart.length > 0 ? parts[apart.pop()!]! : [];
    for (const child of apart) circles.push(enclose(parts[child]!));
    circles.push(enclose([...members, { x: 0, y: 0, r: NODE_SPACING / 2, node }]));
    parts[node] = circles;
  }

  const points: Point[] = [];
  const open = [enclose(parts[order[0]!]!)];
  for (const { x, y, node, inner = [] } of open) {
    if (node !== undefined) points[node] = { x, y };
    for (const circle of inner) open.push({ ...circle, x: x + circle.x, y: y + circle.y });
  }
  return points;
}

function enclose(circles: Circle[]): Circle {
  if (circles.length === 1) return circles[0]!;
  const inner = packSiblings(circles.reverse());
  return { x: 0, y: 0, r: packEnclose(inner).r * 1.03 + NODE_SPACING / 10, inner };
}
