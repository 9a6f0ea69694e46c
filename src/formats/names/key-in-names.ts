import { valueFor } from '../../model/batches.js';
import { sumOf } from '../../model/counting.js';

const MOST_LEADING_PARTS = 4;
const LEAST_SHARE = 0.2;

export interface KeyInNames {
  /** A stem that has the key, and the key in it. */
  example: string;
  key: string;
  pattern: string;
}

/**
 * Finds the shortest start of the names that behaves like a key, as the patient in `00012345_003`: it holds a digit,
 * it varies, and many files share theirs with another. One that only repeats the label is no key.
 */
export function findKeyInNames(files: readonly { stem: string; label?: string }[]): KeyInNames | undefined {
  for (let parts = 1; parts <= MOST_LEADING_PARTS; parts++) {
    const leading = new RegExp(`^(?:[^_-]+[_-]){${parts}}(?=.)`);
    const keys = new Map<string, { stem: string; isShared: boolean; count: number }>();
    const keysByLabel = new Map<string | undefined, Set<string>>();
    for (const { stem, label } of files) {
      const key = leading.exec(stem)?.[0];
      if (key === undefined || !/\d/.test(key)) continue;
      const seen = valueFor(keys, key, () => ({ stem, isShared: false, count: 0 }));
      seen.isShared ||= seen.stem !== stem;
      seen.count++;
      valueFor(keysByLabel, label, () => new Set()).add(key);
    }
    const shared = [...keys].filter(([, { isShared }]) => isShared);
    const sharing = sumOf(shared, ([, { count }]) => count);
    const isLabel = [...keysByLabel.values()].every((own) => own.size === 1);
    if (shared.length < 2 || sharing < files.length * LEAST_SHARE || isLabel) continue;
    const [key, { stem }] = shared[0]!;
    return { example: stem, key: key.slice(0, -1), pattern: `${key.replace(/[^_-]+/g, '{identity}')}{*}` };
  }
  return undefined;
}
