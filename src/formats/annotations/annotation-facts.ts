import type { AssetFacts } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { canonicalJson } from '../../model/canonical-json.js';
import { sha256 } from '../../model/digest.js';
import { compareText } from '../../model/order.js';

/** The facts that a picture's annotations give. `content` is what they say, without paths and arbitrary numbers. */
export function annotationFacts(objectLabels: readonly string[], content: readonly unknown[]): Partial<AssetFacts> {
  const parts = content.map((part) => (typeof part === 'string' ? part : canonicalJson(part)));
  const annotationHash = sha256(
    parts
      .map((part) => part.normalize())
      .sort()
      .join('\n'),
  );
  if (objectLabels.length === 0) return { annotationHash };
  const byLabel = [...groupBy(objectLabels, (label) => label.normalize())].sort(([a], [b]) => compareText(a, b));
  // Without a prototype it is a hash table. Otherwise the engine would keep a layout for every set of labels.
  const labelCounts: Record<string, number> = Object.create(null);
  for (const [label, objects] of byLabel) labelCounts[label] = objects.length;
  return { annotationHash, labels: byLabel.map(([label]) => label), labelCounts };
}
