import type { NodeNo } from '../model/asset.js';
import { bindsEdge, bindsLink, type Claim } from '../model/claim.js';
import { STATUSES } from '../model/edge.js';
import type { Snapshot } from '../model/snapshot.js';
import { UnionFind } from './union-find.js';

/** In `Components.rootOf`: an entity that no asset is bound to. */
const NO_GROUP = -1;

/** Every group of a catalog under one claim. */
export interface Components {
  /** By node number, entities and absent assets included: the root of the node's group, which is its oldest asset. */
  rootOf: Int32Array;
  /** By root: how many present assets the group has. Zero elsewhere. */
  sizeOf: Int32Array;
}

type Graph = Pick<Snapshot, 'nodeCount' | 'assets' | 'links' | 'edges'>;

/** Calls `visit` with the ends of each link and edge that binds under the claim. */
export function forEachBond({ links, edges }: Graph, claim: Claim, visit: (a: NodeNo, b: NodeNo) => void): void {
  const binds = links.kinds.map((kind) => STATUSES.map((status) => bindsLink(claim, kind, status)));
  for (let i = 0; i < links.from.length; i++) {
    if (binds[links.kind[i]!]![links.status[i]!]) visit(links.from[i]!, links.to[i]!);
  }
  for (const edge of edges) if (bindsEdge(claim, edge)) visit(edge.a, edge.b);
}

/** Finds the connected components under a claim. The result does not depend on the order of links or edges. */
export function findComponents(graph: Graph, claim: Claim): Components {
  const { nodeCount, assets } = graph;
  const sets = new UnionFind(nodeCount);
  forEachBond(graph, claim, (a, b) => sets.join(a, b));

  const rootOfSet = new Int32Array(nodeCount).fill(NO_GROUP);
  const sizeOf = new Int32Array(nodeCount);
  for (let no = 0; no < nodeCount; no++) {
    const asset = assets[no];
    if (!asset) continue;
    const set = sets.find(no);
    if (rootOfSet[set] === NO_GROUP) rootOfSet[set] = no;
    if (!asset.absent) sizeOf[rootOfSet[set]!]!++;
  }
  return { rootOf: rootOfSet.map((_, no) => rootOfSet[sets.find(no)]!), sizeOf };
}
