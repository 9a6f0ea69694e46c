import type { NodeNo } from '../../model/asset.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { Placement } from '../../model/split.js';
import type { Catalog } from './catalog.js';
import { allOf, assetPages, edgePages, entityPages, placementPages } from './paging.js';
import { revisionsBetween } from './touched.js';
import type { View } from './view.js';

/** One job often needs the same graph several times over. Held weakly, so that an idle server lets it go. */
const lastLoaded = new WeakMap<Catalog, { head: number; snapshot: WeakRef<Snapshot> }>();
const lastPlacements = new WeakMap<Catalog, { set: string; placements: WeakRef<readonly Placement[]> }>();

/** Loads the whole catalog. For splitting and auditing; a question about a few assets must not call it. */
export async function loadSnapshot(view: View): Promise<Snapshot> {
  const { number: head } = await view.graph.getHead();
  const snapshot = (await keptSnapshot(view, head)) ?? (await readSnapshot(view));
  lastLoaded.set(view.catalog, { head, snapshot: new WeakRef(snapshot) });
  return snapshot;
}

/** Loads all of a split's placements, in asset order. */
export async function loadPlacements(view: View, set: string): Promise<readonly Placement[]> {
  const last = lastPlacements.get(view.catalog);
  const placements = (last?.set === set && last.placements.deref()) || (await allOf(placementPages(view, set)));
  lastPlacements.set(view.catalog, { set, placements: new WeakRef(placements) });
  return placements;
}

/** The last one loaded, if only documents and placements have been written since. Erasure rewrites the past as well. */
async function keptSnapshot({ catalog, graph, at, nodeCount }: View, head: number): Promise<Snapshot | undefined> {
  const last = lastLoaded.get(catalog);
  const kept = last?.snapshot.deref();
  if (!last || kept?.nodeCount !== nodeCount) return undefined;
  if (last.head === head && kept.revision === at) return kept;
  const since = await revisionsBetween(graph, kept.revision, at, head);
  const isSame = since?.every(({ touched, action }) => touched?.length === 0 && action !== 'forget');
  return isSame ? { ...kept, revision: at } : undefined;
}

async function readSnapshot(view: View): Promise<Snapshot> {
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
