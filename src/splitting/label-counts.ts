import type { Asset } from '../model/asset.js';
import { valueFor } from '../model/batches.js';
import { compareText } from '../model/order.js';
import type { Placement } from '../model/split.js';

/** How often a label occurs in each partition, in the split's order: assets, or objects in a detection dataset. */
export interface LabelCount {
  label: string;
  counts: number[];
}

export function objectsOf({ labelCounts }: Asset, label: string): number {
  return (labelCounts && Object.hasOwn(labelCounts, label) && labelCounts[label]) || 1;
}

/** Ordered by label. Placements outside the partitions are not counted. */
export function countLabels(
  assets: readonly (Asset | undefined)[],
  placements: readonly Placement[],
  partitions: readonly string[],
): LabelCount[] {
  const columns = new Map<string | null, number>(partitions.map((name, i) => [name, i]));
  const rows = new Map<string, number[]>();
  for (const { asset: no, partition } of placements) {
    const [asset, column] = [assets[no]!, columns.get(partition)];
    if (column === undefined || !asset.labels) continue;
    for (const label of asset.labels) {
      valueFor(rows, label, () => new Array<number>(partitions.length).fill(0))[column]! += objectsOf(asset, label);
    }
  }
  return [...rows].sort(([a], [b]) => compareText(a, b)).map(([label, counts]) => ({ label, counts }));
}
