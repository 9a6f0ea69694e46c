import type { NodeNo } from '../../model/asset.js';
import type { Snapshot } from '../../model/snapshot.js';
import { allOf, assetPages, edgePages, entityPages } from './paging.js';
import type { View } from './view.js';

/** Loads the whole catalog. For splitting and auditing; a question about a few assets must not call it. */
export async function loadSnapshot(view: View): Promise<Snapshot> {
  const [assets, entities, links, edges] = await Promise.all([
    byNodeNo(view, assetPages(view)),
    byNodeNo(view, entityPages(view)),
    view.graph.getLinkColumns(view.at),
    allOf(edgePages(view)),
  ]);
  return { revision: view.at, nodeCount: view.nodeCount, assets, entities, links, edges };
}

async function byNodeNo<Node extends { no: NodeNo }>(
  view: View,
  pages: AsyncIterable<Node[]>,
): Promise<(Node | undefined)[]> {
  const nodes = new Array<Node | undefined>(view.nodeCount).fill(undefined);
  for await (const page of pages) for (const node of page) nodes[node.no] = node;
  return nodes;
}
