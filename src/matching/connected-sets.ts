import { UnionFind } from '../grouping/union-find.js';
import { groupBy } from '../model/batches.js';

/** Merges the lists that share an item. Sets, and the items in each, keep the order in which they first appear. */
export function connectedSets<Item>(lists: readonly (readonly Item[])[]): Item[][] {
  const positions = new Map<Item, number>();
  for (const list of lists) for (const item of list) if (!positions.has(item)) positions.set(item, positions.size);
  const sets = new UnionFind(positions.size);
  for (const list of lists) for (const item of list) sets.join(positions.get(list[0]!)!, positions.get(item)!);
  return [...groupBy(positions.keys(), (item) => sets.find(positions.get(item)!)).values()];
}
