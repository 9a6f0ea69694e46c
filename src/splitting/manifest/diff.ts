import { canonicalJson } from '../../model/canonical-json.js';
import type { ManifestLine } from '../../model/manifest.js';
import { compareText } from '../../model/order.js';

/** As much of a manifest's line as a comparison reads. */
export type Comparable = Pick<
  ManifestLine,
  'id' | 'partition' | 'exclusion' | 'alsoIn' | 'sha256' | 'labels' | 'labelCounts' | 'annotationHash'
>;

/** Each list is sorted by ID. An asset may be in several of the last four. A null partition means excluded. */
export interface Differences {
  added: { id: string; partition: string | null }[];
  removed: { id: string; partition: string | null }[];
  /** `exclusion` is the reason, where it is now left out. */
  moved: { id: string; from: string | null; to: string | null; exclusion?: string }[];
  relabelled: { id: string; partition: string | null; from: string[]; to: string[] }[];
  /** Its boxes, masks or object counts differ. */
  reannotated: { id: string; partition: string | null }[];
  /** Its bytes differ. */
  replaced: { id: string; partition: string | null }[];
  unchanged: number;
}

/** Compares two manifests, asset by asset, matching them by ID. */
export function findDifferences(before: readonly Comparable[], after: readonly Comparable[]): Differences {
  const differences: Differences = {
    added: [],
    removed: [],
    moved: [],
    relabelled: [],
    reannotated: [],
    replaced: [],
    unchanged: 0,
  };
  const { added, removed, moved, relabelled, reannotated, replaced } = differences;
  const changeCount = (): number => moved.length + relabelled.length + reannotated.length + replaced.length;
  const earlier = new Map(before.map((line) => [line.id, line]));
  for (const line of after) {
    const { id, partition, labels } = line;
    const was = earlier.get(id);
    if (!earlier.delete(id) || !was) {
      added.push({ id, partition });
      continue;
    }
    const changes = changeCount();
    if (was.partition !== partition || differ(was.alsoIn, line.alsoIn)) {
      moved.push({ id, from: was.partition, to: partition, ...(line.exclusion && { exclusion: line.exclusion }) });
    }
    if (differ(was.labels, labels)) relabelled.push({ id, partition, from: was.labels, to: labels });
    if (was.annotationHash !== line.annotationHash || differ(was.labelCounts, line.labelCounts))
      reannotated.push({ id, partition });
    if (was.sha256 !== line.sha256) replaced.push({ id, partition });
    if (changeCount() === changes) differences.unchanged++;
  }
  for (const { id, partition } of earlier.values()) removed.push({ id, partition });
  for (const list of [added, removed, moved, relabelled, reannotated, replaced])
    list.sort((a, b) => compareText(a.id, b.id));
  return differences;
}

function differ(a: unknown, b: unknown): boolean {
  return a !== b && canonicalJson(a) !== canonicalJson(b);
}
