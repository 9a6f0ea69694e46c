import type { NodeNo } from '../model/asset.js';
import type { Board } from './board.js';
import type { Field } from './fields.js';
import { objectsOf } from './label-counts.js';
import type { Problem } from './optimiser/problem.js';

type Features = Pick<Problem, 'starts' | 'features' | 'counts' | 'weights' | 'isLabel'>;

/** Features by value. Null stands for having no value, which is balanced too. */
type Family = Map<string | null, number>;

/** Each asset's features, chained by unit. */
interface Entries {
  last: Int32Array;
  previous: number[];
  features: number[];
  counts: number[];
}

/**
 * Counts each unit's labels, or objects in a detection dataset, and its values of the fields to balance.
 * @param unitOf negative for an asset that does not count.
 */
export function countFeatures(
  board: Board,
  fields: readonly Field[],
  unitOf: (asset: NodeNo) => number,
  unitCount: number,
): Features {
  const labels: Family = new Map();
  const valuesByField = fields.map((): Family => new Map());
  const entries: Entries = { last: new Int32Array(unitCount).fill(-1), previous: [], features: [], counts: [] };
  let featureCount = 0;
  const add = (unit: number, family: Family, value: string | null, count: number): void => {
    if (!family.has(value)) family.set(value, featureCount++);
    entries.features.push(family.get(value)!);
    entries.counts.push(count);
    entries.last[unit] = entries.previous.push(entries.last[unit]!) - 1;
  };
  // In the assets' order, which is their order in memory: going unit by unit is several times slower.
  for (const no of board.covered) {
    const unit = unitOf(no);
    if (unit < 0) continue;
    const asset = board.asset(no);
    if (!asset.labels?.length) add(unit, labels, null, 1);
    else for (const label of asset.labels) add(unit, labels, label, objectsOf(asset, label));
    for (let i = 0; i < fields.length; i++) {
      const values = fields[i]!.valuesOf(no);
      for (const value of values.length > 0 ? values : [null]) add(unit, valuesByField[i]!, value, 1);
    }
  }

  const weights = new Float64Array(featureCount);
  const isLabel = new Uint8Array(featureCount);
  for (const family of [labels, ...valuesByField])
    for (const feature of family.values()) weights[feature] = 1 / family.size;
  for (const [label, feature] of labels) isLabel[feature] = Number(label !== null);
  return { ...sumByUnit(entries, featureCount), weights, isLabel };
}

function sumByUnit(entries: Entries, featureCount: number): Pick<Features, 'starts' | 'features' | 'counts'> {
  const starts = new Int32Array(entries.last.length + 1);
  const [features, counts] = [new Int32Array(entries.counts.length), new Int32Array(entries.counts.length)];
  const slotOf = new Int32Array(featureCount).fill(-1);
  let slots = 0;
  for (let unit = 0; unit < entries.last.length; unit++) {
    for (let i = entries.last[unit]!; i !== -1; i = entries.previous[i]!) {
      const feature = entries.features[i]!;
      if (slotOf[feature]! < starts[unit]!) slotOf[feature] = slots++;
      features[slotOf[feature]!] = feature;
      counts[slotOf[feature]!]! += entries.counts[i]!;
    }
    starts[unit + 1] = slots;
  }
  return { starts, features: features.subarray(0, slots), counts: counts.subarray(0, slots) };
}
