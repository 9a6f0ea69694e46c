import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { shellWords } from '../../model/command-line.js';
import { countOf, verb } from '../../model/phrases.js';
import type { Boundary } from '../boundary.js';
import { type Check, type Observation, UNTESTED, type WatchedKey } from '../check.js';
import { describeShares, sharedPairs, sharedTable } from '../evidence.js';
import { lacking } from '../fields.js';
import { joined } from '../select.js';
import { findSharing } from '../sharing.js';

/** Among fewer groups, one value in most of them is no sign of a counter. */
const FEWEST_GROUPS = 10;

/** Whether the label alone settles the value, as it does a `breed_id`: any split of those classes shares it. */
function followsLabel(boundary: Boundary, { valuesOf }: WatchedKey): boolean {
  const valueOfLabel = new Map<string, string>();
  return boundary.placed.every((no) => {
    const asset = boundary.asset(no);
    const value = valuesOf(asset).join();
    return value === '' || (asset.labels && valueFor(valueOfLabel, asset.labels.join(), () => value) === value);
  });
}

/** Whether it counts within each identity or recording, as visit 1, 2 and 3 do: most groups then share one value. */
function isCounter(boundary: Boundary, { valuesOf }: WatchedKey): boolean {
  if (['identity', 'recording'].every((kind) => lacking(boundary, kind).length > 0)) return false;
  const groups = new Set<NodeNo>();
  const groupsOfValue = new Map<string, Set<NodeNo>>();
  for (const asset of boundary.placed) {
    const root = boundary.rootOf[asset]!;
    groups.add(root);
    for (const value of valuesOf(boundary.asset(asset))) valueFor(groupsOfValue, value, () => new Set()).add(root);
  }
  return groups.size >= FEWEST_GROUPS && [...groupsOfValue.values()].some(({ size }) => size > groups.size / 2);
}

function observe(boundary: Boundary, key: WatchedKey): Observation[] {
  const numbers = new Map<string, number>();
  const numbersOf = new Array<number[]>(boundary.snapshot.nodeCount);
  for (const asset of boundary.placed) {
    numbersOf[asset] = key.valuesOf(boundary.asset(asset)).map((value) => valueFor(numbers, value, () => numbers.size));
  }
  const { shared, exposed } = findSharing(numbers.size, boundary.members, (asset, visit) => {
    for (const number of numbersOf[asset]!) visit(number);
  });
  if (shared.length === 0 || (key.kind === undefined && followsLabel(boundary, key))) return [];
  if (key.kind !== 'identity' && isCounter(boundary, key)) return [];
  const values = [...numbers.keys()];
  return [
    {
      severity: 'unresolved',
      summary:
        `${countOf(shared.length, 'value')} of ${key.name} ${verb(shared.length, 'is', 'are')} on both sides: ` +
        `${describeShares(boundary, exposed)}. If assets that share one belong together, add ${shellWords(key.args)}.`,
      remedy: `Ingest again with ${shellWords(key.args)}. If sharing a value means nothing, waive this check.`,
      assets: joined(exposed),
      pairs: sharedPairs(boundary, shared, (each) => `share ${values[each.key]}`),
      table: sharedTable(boundary, 'value', shared, (number) => values[number]!),
      figures: { values: shared.length },
    },
  ];
}

export const unusedKey: Check = {
  name: 'unused-key',
  title: 'Keys that were not used',
  method: 'Values on both sides in a column, file name or folder name that looks like a key and joins nothing.',
  decides: 'unresolved',
  run: ({ boundary, unusedKeys }) =>
    unusedKeys.length === 0 ? UNTESTED : unusedKeys.flatMap((key) => observe(boundary, key)),
};
