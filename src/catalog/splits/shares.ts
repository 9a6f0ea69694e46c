import { sumOf } from '../../model/counting.js';
import { checkName } from '../../model/name.js';
import { comparePartitions, normalisePartition } from '../../model/partition.js';
import type { Share } from '../../model/split-settings.js';
import { invalidSplit } from './invalid-split.js';

export const DEFAULT_RATIOS = { train: 80, val: 10, test: 10 };

const MOST_PARTITIONS = 1_000;
const WHOLES = [1, 10, 100];

/** Lets thirds be written 33, 33, 33. */
const ROUNDING = 0.011;

/** A partition as the user named it, checked and in the catalog's spelling. */
export function partitionNamed(name: string): string {
  checkName('partition', name);
  return normalisePartition(name);
}

/** Entries by partition, in the split's order. Two spellings of one partition are refused. */
export function byPartition<Value>(record: Readonly<Record<string, Value>>): [string, Value][] {
  const entries = Object.entries(record).map(([name, value]): [string, Value] => [partitionNamed(name), value]);
  const twice = entries.find(([name], i) => entries.findIndex(([other]) => other === name) < i);
  if (twice) throw invalidSplit(`The partition ${twice[0]} is named twice.`, 'Name each partition once.');
  return entries.sort(([a], [b]) => comparePartitions(a, b));
}

/**
 * Turns ratios into shares that add up to 1. Folds divide what train has, or what the ratios leave over.
 * @param closed partitions that something else fills. The others share what is left, in proportion.
 */
export function sharesOf(
  ratios: Readonly<Record<string, number>>,
  folds: number | undefined,
  closed: readonly string[],
): Share[] {
  const given = byPartition(ratios);
  const bad = given.find(([, ratio]) => !(Number.isFinite(ratio) && ratio >= 0));
  if (bad) throw invalidSplit(`The ratio of ${bad[0]} is ${bad[1]}.`, 'Give a number of 0 or more.');
  if (folds !== undefined && !(Number.isInteger(folds) && folds >= 2 && folds <= MOST_PARTITIONS)) {
    throw invalidSplit(`Cannot make ${folds} folds.`, `Ask for 2 to ${MOST_PARTITIONS}.`);
  }
  const weights = new Map(given);
  const sum = given.reduce((total, [, ratio]) => total + ratio, 0);
  if (folds !== undefined && !weights.has('train')) weights.set('train', (sum < 1 ? 1 : 100) - sum);
  else if (!WHOLES.some((whole) => Math.abs(sum - whole) <= whole * ROUNDING) && !(closed.length > 0 && sum < 100)) {
    throw invalidSplit(
      `The ratios add up to ${+sum.toFixed(6)}.`,
      'Give ratios that add up to 100, such as train=80,val=10,test=10.',
    );
  }
  if (folds !== undefined) {
    const rest = weights.get('train')!;
    if (rest <= 0)
      throw invalidSplit('The ratios leave nothing for the folds.', 'Give only the test set, as in --ratios test=20.');
    weights.delete('train');
    for (let fold = 0; fold < folds; fold++) weights.set(`fold${fold}`, rest / folds);
  }
  return normalise([...weights].filter(([partition]) => !closed.includes(partition)));
}

/** Weights by partition as shares, in the split's order. A partition of no weight is left out. */
export function normalise(weights: readonly (readonly [string, number])[]): Share[] {
  const kept = weights.filter(([, weight]) => weight > 0).sort(([a], [b]) => comparePartitions(a, b));
  if (kept.length === 0 || kept.length > MOST_PARTITIONS + 2) {
    throw invalidSplit(
      `The ratios leave ${kept.length} partitions to fill.`,
      `Give 1 to ${MOST_PARTITIONS} of them a share.`,
    );
  }
  const total = sumOf(kept, ([, weight]) => weight);
  // Rounded, so that 0.8, 8 and 80 give one split and one checksum.
  return kept.map(([partition, weight]) => ({ partition, share: Number((weight / total).toPrecision(12)) }));
}
