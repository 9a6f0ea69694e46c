/** The sum of each item's value, added in the items' order. */
export function sumOf<Item>(items: readonly Item[], valueOfItem: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOfItem(item), 0);
}

/** Adds one to the key's count, which starts at 0. @returns the new count. */
export function increment<Key>(counts: Map<Key, number>, key: Key): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}
