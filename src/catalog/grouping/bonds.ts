import { findPath, type Hop, type Terrain } from '../../grouping/paths.js';
import type { NodeNo } from '../../model/asset.js';
import { bindsEdge, bindsLink, type Claim } from '../../model/claim.js';
import type { SimilarityEdge } from '../../model/edge.js';
import { compareLinks, type Link } from '../../model/link.js';
import type { View } from '../core/view.js';

/** A site may have links from half the catalog. */
const MOST_LINKS_UNCROWDED = 1_000;

/** A link or an edge: anything that can join two nodes. */
export type Bond = Link | SimilarityEdge;

/** Which bonds a search follows. */
export interface BondRule {
  link(link: Link): boolean;
  edge(edge: SimilarityEdge): boolean;
}

export function isEdge(bond: Bond): bond is SimilarityEdge {
  return 'score' in bond;
}

export function endsOf(bond: Bond): [NodeNo, NodeNo] {
  return isEdge(bond) ? [bond.a, bond.b] : [bond.from, bond.to];
}

export function bindingRule(claim: Claim): BondRule {
  return { link: ({ kind, status }) => bindsLink(claim, kind, status), edge: (edge) => bindsEdge(claim, edge) };
}

/** The bonds at these nodes that the rule follows, best evidence first: lineage outranks similarity. */
export async function bondsAt({ graph, at }: View, nodes: readonly NodeNo[], rule: BondRule): Promise<Bond[]> {
  const [links, edges] = await Promise.all([
    graph.getLinks(at, { nodes, direction: 'both' }),
    graph.getEdgesOf(at, nodes),
  ]);
  return [...links.filter(rule.link).sort(compareLinks), ...edges.filter(rule.edge)];
}

/** A path along the bonds that the rule follows: a shortest one, unless `mostNodes` bounds the search. */
export function searchPath(
  view: View,
  a: NodeNo,
  b: NodeNo,
  rule: BondRule,
  mostNodes?: number,
): Promise<Hop<Bond>[] | 'apart' | 'gave up'> {
  const terrain: Terrain<Bond> = {
    expand: (nodes) => hopsFrom(view, nodes, rule),
    crowdedAmong: (nodes) => view.graph.findCrowded(view.at, nodes, MOST_LINKS_UNCROWDED),
  };
  return findPath(a, b, terrain, mostNodes);
}

async function hopsFrom(view: View, nodes: readonly NodeNo[], rule: BondRule): Promise<Hop<Bond>[]> {
  const isStart = new Set(nodes);
  const hops: Hop<Bond>[] = [];
  for (const via of await bondsAt(view, nodes, rule)) {
    const [a, b] = endsOf(via);
    if (isStart.has(a)) hops.push({ from: a, to: b, via });
    if (isStart.has(b)) hops.push({ from: b, to: a, via });
  }
  return hops;
}
