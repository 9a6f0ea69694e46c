import { UnionFind } from '../../grouping/union-find.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import type { Claim } from '../../model/claim.js';
import type { Group } from '../../model/group.js';
import { readingAhead } from '../core/read-ahead.js';
import type { View } from '../core/view.js';
import { type Bond, bindingRule, bondsAt, endsOf } from './bonds.js';

/** One whole group, as read from the store. */
export interface ExploredGroup extends Group {
  /** Oldest first, absent ones included. */
  assets: Asset[];
  /** Its assets and entities, ascending. */
  nodes: NodeNo[];
  /** Each link and edge that binds it, once. */
  bonds: Bond[];
}

/** Reads the groups that the seeds are in, and nothing else. An entity with no asset bound to it gives none. */
export async function exploreGroups(plain: View, claim: Claim, seeds: Iterable<NodeNo>): Promise<ExploredGroup[]> {
  const view = readingAhead(plain);
  const rule = bindingRule(claim);
  const order = new Map<NodeNo, number>();
  for (const seed of seeds) if (!order.has(seed)) order.set(seed, order.size);
  const bonds: Bond[] = [];
  for (let [frontier, read] = [[...order.keys()], 0]; frontier.length > 0; ) {
    const next: NodeNo[] = [];
    for (const bond of await bondsAt(view, frontier, rule)) {
      const ends = endsOf(bond);
      // It came with the level before, from its other end.
      if (ends.some((end) => (order.get(end) ?? read) < read)) continue;
      bonds.push(bond);
      for (const end of ends) {
        if (order.has(end)) continue;
        order.set(end, order.size);
        next.push(end);
      }
    }
    read += frontier.length;
    frontier = next;
  }

  const sets = new UnionFind(order.size);
  for (const [a, b] of bonds.map(endsOf)) sets.join(order.get(a)!, order.get(b)!);
  const setOf = (no: NodeNo): number => sets.find(order.get(no)!);
  const nodes = [...order.keys()].sort((a, b) => a - b);
  const assets = (await view.graph.getAssets(view.at, nodes)).filter((asset) => asset !== undefined);
  const [nodesBySet, bondsBySet] = [groupBy(nodes, setOf), groupBy(bonds, (bond) => setOf(endsOf(bond)[0]))];
  return Array.from(
    groupBy(assets, ({ no }) => setOf(no)),
    ([set, members]) => ({
      root: members[0]!.no,
      size: members.filter(({ absent }) => !absent).length,
      assets: members,
      nodes: nodesBySet.get(set)!,
      bonds: bondsBySet.get(set) ?? [],
    }),
  );
}
