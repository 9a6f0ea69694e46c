import { findColumn } from '../../../src/formats/fields/map-columns.js';
import { readTable } from '../../../src/formats/table/read-table.js';
import { groupBy, valueFor } from '../../../src/model/batches.js';
import { seededRandom } from '../../../src/model/random.js';
import { FREE, type Problem } from '../../../src/splitting/optimiser/problem.js';

const LABELS = 20;
const PARETO_SHAPE = 1.2;
const LARGEST_GROUP_SHARE = 0.05;
const LABEL_EXPONENT = 1.5;
const WHOLE_GROUPS_IN_FLOOR = 6;

/** Each asset's group and label, both numbered from 0 without gaps. */
export interface GroupedTable {
  name: string;
  groups: number[];
  labels: number[];
}

export interface TableKind {
  smallestGroup: number;
  /** The chance that an asset has its group's usual label. */
  purity: number;
}

/** Pareto group sizes and 20 labels on a power law. */
export function generateTable(name: string, assets: number, { smallestGroup, purity }: TableKind): GroupedTable {
  const random = seededRandom(assets + smallestGroup);
  const ends = [1];
  for (let rank = 2; rank <= LABELS; rank++) ends.push(ends.at(-1)! + rank ** -LABEL_EXPONENT);
  const anyLabel = (): number => {
    const drawn = random() * ends.at(-1)!;
    return ends.findIndex((end) => drawn < end);
  };
  const table: GroupedTable = { name, groups: [], labels: [] };
  for (let group = 0; table.groups.length < assets; group++) {
    const drawn = Math.floor(smallestGroup * (1 - random()) ** (-1 / PARETO_SHAPE));
    const usual = anyLabel();
    for (let left = Math.min(drawn, assets * LARGEST_GROUP_SHARE, assets - table.groups.length); left > 0; left--) {
      table.groups.push(group);
      table.labels.push(random() < purity ? usual : anyLabel());
    }
  }
  return table;
}

export async function readGroupedTable(file: string, groupColumn: string, labelColumn: string): Promise<GroupedTable> {
  const source = await readTable(file, [groupColumn, labelColumn]);
  const [group, label] = [findColumn(source, groupColumn), findColumn(source, labelColumn)];
  const [groupNumbers, labelNumbers] = [new Map<string, number>(), new Map<string, number>()];
  const table: GroupedTable = { name: file.replace(/.*[\\/]/, ''), groups: [], labels: [] };
  for await (const rows of source.rows()) {
    for (const { cells } of rows) {
      table.groups.push(valueFor(groupNumbers, cells[group]!, () => groupNumbers.size));
      table.labels.push(valueFor(labelNumbers, cells[label]!, () => labelNumbers.size));
    }
  }
  return table;
}

function countOf(numbers: readonly number[]): number {
  return numbers.reduce((most, number) => Math.max(most, number), 0) + 1;
}

/** The optimiser's input, from the same two lists that scikit-learn starts with. */
export function problemOf({ groups, labels }: GroupedTable, shares: readonly number[]): Problem {
  const [groupCount, labelCount] = [countOf(groups), countOf(labels)];
  const sizes = new Int32Array(groupCount);
  const cells = new Int32Array(groupCount * labelCount);
  for (let i = 0; i < groups.length; i++) {
    sizes[groups[i]!]!++;
    cells[groups[i]! * labelCount + labels[i]!]!++;
  }
  const starts = new Int32Array(groupCount + 1);
  const [features, counts] = [new Int32Array(groups.length), new Int32Array(groups.length)];
  let entries = 0;
  for (let group = 0; group < groupCount; group++) {
    for (let label = 0; label < labelCount; label++) {
      counts[entries] = cells[group * labelCount + label]!;
      if (counts[entries]) features[entries++] = label;
    }
    starts[group + 1] = entries;
  }
  return {
    shares,
    sizes,
    fixed: new Int16Array(groupCount).fill(FREE),
    starts,
    features: features.subarray(0, entries),
    counts: counts.subarray(0, entries),
    weights: new Float64Array(labelCount).fill(1 / labelCount),
    isLabel: new Uint8Array(labelCount).fill(1),
    tolerance: 0.05,
  };
}

export interface Errors {
  /** The mean, over labels and partitions, of the distance between a label's share and the wanted one, in points. */
  label: number;
  /** The worst partition's, in points. */
  size: number;
  /** Pairs of a label and a partition that lacks it. */
  missing: number;
}

/** Counts from the rows themselves, so that it shares nothing with the optimiser. */
export function errorsOf(
  { groups, labels }: GroupedTable,
  shares: readonly number[],
  partitionOf: ArrayLike<number>,
): Errors {
  const counts = Array.from({ length: countOf(labels) }, () => shares.map(() => 0));
  for (const [i, group] of groups.entries()) counts[labels[i]!]![partitionOf[group]!]!++;
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const distances = (row: number[]): number[] => row.map((count, i) => 100 * Math.abs(count / sum(row) - shares[i]!));
  const used = counts.filter((row) => sum(row) > 0);
  return {
    label: sum(used.flatMap(distances)) / (used.length * shares.length),
    size: Math.max(...distances(shares.map((_, i) => sum(used.map((row) => row[i]!))))),
    missing: used.flat().filter((count) => count === 0).length,
  };
}

/**
 * A label error that no split of whole groups can beat: the best that each label could do if it were alone, and if only
 * its few largest groups had to stay whole.
 */
export function labelErrorFloor(table: GroupedTable, shares: readonly number[]): number {
  const { features, counts } = problemOf(table, shares);
  const floors = [...groupBy(counts.keys(), (i) => features[i]).values()].map((entries) => {
    const pieces = entries.map((i) => counts[i]!).sort((a, b) => b - a);
    const total = pieces.reduce((sum, piece) => sum + piece);
    const whole = pieces.slice(0, WHOLE_GROUPS_IN_FLOOR);
    const least = (rooms: number[], next: number): number => {
      if (next < whole.length)
        return Math.min(...rooms.map((room, i) => least(rooms.with(i, room - whole[next]!), next + 1)));
      // Whole assets go wherever they fit; each that is left over goes where the most room remains.
      const rest = rooms.map((room) => (room > 0 ? room % 1 : room));
      const spare = Math.round(rest.reduce((sum, room) => sum + room));
      const overshoot = rest.sort((a, b) => b - a).map((room, i) => Math.max(0, (i < spare ? 1 : 0) - room));
      return (2 * overshoot.reduce((sum, each) => sum + each)) / total;
    };
    return least(
      shares.map((share) => share * total),
      0,
    );
  });
  return (100 * floors.reduce((sum, floor) => sum + floor)) / (floors.length * shares.length);
}
