import type { NodeNo } from '../../model/asset.js';
import type { GraphNode } from '../../model/entity.js';
import { compareLinks, isSameRelation, type Link } from '../../model/link.js';
import { MOST_NEIGHBOUR_BONDS } from '../../stores/graph-store.js';
import type { Catalog } from '../core/catalog.js';
import { type NodeName, resolveNode } from '../core/nodes.js';
import { readingAhead } from '../core/read-ahead.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import { describeHops, hopAlong, type NodeSummary, type Step, summariseNode } from './steps.js';

export const DEFAULT_LINEAGE_LIMIT = 1_000;

export interface LineageOptions extends ReadAt {
  /** The most steps to give in each direction. */
  limit?: number;
  /** The most links to follow one after another. */
  depth?: number;
}

/** A step away from the node: `to` is the ancestor or descendant, and `depth` counts from 1. */
export type LineageStep = Step & { depth: number };

export interface Lineage {
  node: NodeSummary;
  revision: number;
  /** Parents, recordings, sessions and all else that it comes from or belongs to, nearest first. */
  ancestors: LineageStep[];
  /** All that is derived from it or is in it, nearest first. */
  descendants: LineageStep[];
  /** The similarity edges at the node itself that nobody has rejected. */
  similar: Step[];
  /** Which lists the limit cut short. */
  truncated: ('ancestors' | 'descendants' | 'similar')[];
}

/** The provenance of an asset or entity, whatever the claim. Same-as links are followed both ways. */
export async function lineage(catalog: Catalog, name: NodeName, options: LineageOptions = {}): Promise<Lineage> {
  const view = readingAhead(await viewOf(catalog, options.revision));
  return lineageOf(view, await resolveNode(view, name), options);
}

export async function lineageOf(view: View, node: GraphNode, options: LineageOptions = {}): Promise<Lineage> {
  const { limit = DEFAULT_LINEAGE_LIMIT, depth = Number.POSITIVE_INFINITY } = options;
  const [ancestors, descendants, edges] = await Promise.all([
    walk(view, node.no, 'out', limit, depth),
    walk(view, node.no, 'in', limit, depth),
    view.graph.getEdgesOf(view.at, [node.no]),
  ]);
  const similar = edges
    .filter(({ status }) => status !== 'REJECTED')
    .sort((x, y) => y.score - x.score || x.a - y.a || x.b - y.b)
    .map(hopAlong);
  const lists = { ancestors, descendants, similar };
  const withDepths = async (hops: WalkedHop[]): Promise<LineageStep[]> =>
    (await describeHops(view, hops.slice(0, limit))).map((step, i) => ({ ...step, depth: hops[i]!.depth }));
  return {
    node: summariseNode(node),
    revision: view.at,
    ancestors: await withDepths(ancestors),
    descendants: await withDepths(descendants),
    similar: await describeHops(view, similar.slice(0, limit)),
    truncated: (['ancestors', 'descendants', 'similar'] as const).filter((list) => lists[list].length > limit),
  };
}

interface WalkedHop {
  from: NodeNo;
  to: NodeNo;
  via: Link;
  depth: number;
}

/** The links to these nodes, or where they are a great many, those from the `wanted` oldest sources of each. */
async function firstLinksTo(view: View, nodes: readonly NodeNo[], wanted: number): Promise<Link[]> {
  const { graph, at, nodeCount } = view;
  // A caller's limit may be infinite, and a store takes only whole numbers.
  const most = Math.min(Math.ceil(wanted), nodeCount);
  const crowded = new Set(await graph.findCrowded(at, nodes, Math.max(most, MOST_NEIGHBOUR_BONDS)));
  const all = await graph.getLinks(at, { nodes: nodes.filter((no) => !crowded.has(no)), direction: 'in' });
  if (crowded.size === 0) return all;
  const sources = new Set((await graph.listLinkedTo(at, [...crowded], { limit: most })).flat());
  const first = await graph.getLinks(at, { nodes: [...sources], direction: 'out' });
  return all.concat(first.filter(({ to }) => crowded.has(to)));
}

/** Stops after the first level that passes the limit. */
async function walk(
  view: View,
  start: NodeNo,
  direction: 'out' | 'in',
  limit: number,
  mostDepth: number,
): Promise<WalkedHop[]> {
  const { graph, at } = view;
  const hops: WalkedHop[] = [];
  const depthOf = new Map([[start, 0]]);
  for (let [nodes, depth] = [[start], 1]; nodes.length > 0 && depth <= mostDepth && hops.length <= limit; depth++) {
    const [onward, aliases] = await Promise.all([
      direction === 'out'
        ? graph.getLinks(at, { nodes, direction })
        : firstLinksTo(view, nodes, limit + depthOf.size + 1),
      graph.getLinks(at, { nodes, direction: direction === 'out' ? 'in' : 'out', kinds: ['same_as'] }),
    ]);
    const links = [...onward, ...aliases].filter(({ status }) => status !== 'REJECTED').sort(compareLinks);
    nodes = [];
    for (const [i, via] of links.entries()) {
      if (i > 0 && isSameRelation(via, links[i - 1]!)) continue;
      const forward = via.kind === 'same_as' ? depthOf.get(via.from) === depth - 1 : direction === 'out';
      const [from, to] = forward ? [via.from, via.to] : [via.to, via.from];
      if (via.kind === 'same_as' && depthOf.has(to)) continue;
      hops.push({ from, to, via, depth });
      if (depthOf.has(to)) continue;
      depthOf.set(to, depth);
      nodes.push(to);
    }
  }
  return hops;
}
