import type { NodeNo } from '../../model/asset.js';
import type { GraphNode } from '../../model/entity.js';
import type { Link } from '../../model/link.js';
import { resolveNode } from '../core/nodes.js';
import type { View } from '../core/view.js';
import { withReads } from '../core/with-reads.js';

/**
 * The nodes that the names mean, and a view that has read ahead around them. On Neo4j a short path costs its round
 * trips and little else. Through this view, one between two assets of one entity takes three instead of seven.
 */
export async function readAround(view: View, names: readonly string[]): Promise<{ view: View; nodes: GraphNode[] }> {
  const { graph, at } = view;
  const nos = (await graph.findNodes(at, 'asset', names)).filter((no) => no !== undefined);
  // An entity may have a great many links, which the search might never need.
  if (nos.length < names.length)
    return { view, nodes: await Promise.all(names.map((name) => resolveNode(view, name))) };

  const [assets, links, edges] = await Promise.all([
    graph.getAssets(at, nos),
    graph.getLinks(at, { nodes: nos, direction: 'both' }),
    graph.getEdgesOf(at, nos),
  ]);
  const entities = new Set<NodeNo>();
  const noteEntities = (found: Link[]): Link[] => {
    for (const { kind, to } of found) if (kind !== 'derived_from' && kind !== 'same_as') entities.add(to);
    return found;
  };
  /** Entities have no edges and no asset's fields, so nothing need be read about them. */
  const isAtHand = (revision: number, nodes: readonly NodeNo[]): boolean =>
    revision === at && nodes.every((no) => nos.includes(no) || entities.has(no));

  const readAhead = withReads(graph, {
    async getLinks(revision, query) {
      const { nodes, direction, kinds } = query;
      const wasRead = revision === at && direction === 'both' && !kinds && nodes.every((no) => nos.includes(no));
      if (!wasRead) return noteEntities(await graph.getLinks(revision, query));
      return noteEntities(links.filter(({ from, to }) => nodes.includes(from) || nodes.includes(to)));
    },
    getEdgesOf: async (revision, nodes) =>
      isAtHand(revision, nodes)
        ? edges.filter(({ a, b }) => nodes.includes(a) || nodes.includes(b))
        : graph.getEdgesOf(revision, nodes),
    getAssets: async (revision, nodes) =>
      isAtHand(revision, nodes) ? nodes.map((no) => assets[nos.indexOf(no)]) : graph.getAssets(revision, nodes),
  });
  return { view: { ...view, graph: readAhead }, nodes: assets as GraphNode[] };
}
