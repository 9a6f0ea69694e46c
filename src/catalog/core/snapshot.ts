import type { NodeNo } from '../../model/asset.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { Catalog } from './catalog.js';
import { allOf, assetPages, edgePages, entityPages } from './paging.js';
import type { View } from './view.js';

/** One job often needs the same revision several times over. Held weakly, so that an idle server lets it go. */
const lastLoaded = new WeakMap<Catalog, { head: number; snapshot: WeakRef<Snapshot> }>();

/** Loads the whole catalog. For splitting and auditing; a question about a few assets must not call it. */
export async function loadSnapshot(view: View): Promise<Snapshot> {
  // Erasure rewrites past revisions and then moves head, so a snapshot is good only while head stays.
  const { number: head } = await view.graph.getHead();
  const last = lastLoaded.get(view.catalog);
  const kept = last?.head === head ? last.snapshot.deref() : undefined;
  if (kept?.revision === view.at) return kept;
  const [assets, entities, links, edges] = await Promise.all([
    byNodeNo(view, assetPages(view)),
    byNodeNo(view, entityPages(view)),
    view.graph.getLinkColumns(view.at),
    allOf(edgePages(view)),
  ]);
  const snapshot = { revision: view.at, nodeCount: view.nodeCount, assets, entities, links, edges };
  lastLoaded.set(view.catalog, { head, snapshot: new WeakRef(snapshot) });
  return snapshot;
}

async function byNodeNo<Node extends { no: NodeNo }>(
  view: View,
  pages: AsyncIterable<Node[]>,
): Promise<(Node | undefined)[]> {
  const nodes = new Array<Node | undefined>(view.nodeCount).fill(undefined);
  for await (const page of pages) for (const node of page) nodes[node.no] = node;
  return nodes;
}
