import { sortedDistinct } from '../../model/order.js';
import { listOf } from '../../model/phrases.js';
import type { SplitContents } from '../splits/contents.js';

/** A warning for each partition that lacks a class which another has. */
export function missingClassWarnings({ entries, split }: SplitContents): string[] {
  const labelsIn = new Map(split.partitions.map(({ name }) => [name, new Set<string>()]));
  for (const { asset, partition, alsoIn } of entries) {
    if (partition === null || !asset.labels) continue;
    for (const label of asset.labels) {
      labelsIn.get(partition)!.add(label);
      if (alsoIn) for (const other of alsoIn) labelsIn.get(other)!.add(label);
    }
  }
  const all = sortedDistinct([...labelsIn.values()].flatMap((labels) => [...labels]));
  return [...labelsIn].flatMap(([partition, labels]) => {
    const missing = all.filter((label) => !labels.has(label));
    return missing.length > 0 ? `${partition} has no asset of ${listOf(missing)}.` : [];
  });
}
