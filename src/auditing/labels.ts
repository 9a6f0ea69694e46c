import type { NodeNo } from '../model/asset.js';
import type { LabelCounts } from '../model/audit.js';
import { valueFor } from '../model/batches.js';
import { compareText } from '../model/order.js';
import type { Boundary } from './boundary.js';

/** Assets by label and partition, the most frequent label first. */
export function labelCountsOf(boundary: Boundary): LabelCounts[] {
  return boundary.once(labelCountsOf, () => {
    const counts = new Map<string, LabelCounts>();
    const zeros = (): number[] => boundary.partitions.map(() => 0);
    const tally = (field: 'assets' | 'leaked', assets: Iterable<NodeNo>, partition: number): void => {
      for (const asset of assets) {
        for (const label of boundary.asset(asset).labels ?? []) {
          valueFor(counts, label, () => ({ label, assets: zeros(), leaked: zeros() }))[field][partition]!++;
        }
      }
    };
    for (const [partition, assets] of boundary.members.entries()) {
      tally('assets', assets, partition);
      tally('leaked', boundary.leaked[partition]!, partition);
    }
    return Array.from(counts.values(), (entry) => ({ entry, total: entry.assets.reduce((a, b) => a + b) }))
      .sort((a, b) => b.total - a.total || compareText(a.entry.label, b.entry.label))
      .map(({ entry }) => entry);
  });
}
