import { valueFor } from '../../model/batches.js';
import { seededRandom } from '../../model/random.js';
import type { Estimate, Estimates, LeakCost, SubsetScore } from '../../model/score.js';
import { CLASSIFICATION_METRICS, classificationMetrics } from './confusion.js';

/** One scored asset. */
export interface Outcome {
  group: number;
  isLeaked: boolean;
  /** Both, or neither when only measures are scored. */
  actual?: string;
  predicted?: string;
  /** In the order of `Scoring.measures`. */
  values: readonly number[];
}

export interface Scoring {
  /** Which of `CLASSIFICATION_METRICS` to report. */
  metrics: readonly string[];
  measures: readonly string[];
  resamples: number;
  seed: number;
}

/** Each tail of a 95% interval. */
const TAIL = 0.025;

/** The metrics of all, leaked and clean assets, and all less clean; NaN for an empty subset. */
type Reading = [all: number[], leaked: number[], clean: number[], inflation: number[]];

/**
 * Scores all, leaked and clean outcomes, with percentile intervals from resampling whole groups. Each resample scores
 * all three, so the interval of the inflation allows for the clean assets being part of both its terms.
 */
export function leakCost(outcomes: readonly Outcome[], scoring: Scoring): LeakCost {
  const { read, groupCount } = prepare(outcomes, scoring.measures.length);
  const weights = new Float64Array(groupCount).fill(1);
  const point = read(weights);
  const random = seededRandom(scoring.seed);
  const draws = Array.from({ length: groupCount < 2 ? 0 : scoring.resamples }, () => {
    weights.fill(0);
    for (let i = 0; i < groupCount; i++) weights[Math.floor(random() * groupCount)]!++;
    return read(weights);
  });

  const names = [...CLASSIFICATION_METRICS, ...scoring.measures];
  const estimates = (part: number, groups: number): Estimates =>
    Object.fromEntries(
      names.flatMap((name, i): [string, Estimate][] => {
        const isWanted = i >= CLASSIFICATION_METRICS.length || scoring.metrics.includes(name);
        if (!isWanted || groups === 0) return [];
        const interval = groups < 2 ? null : intervalOf(draws.map((draw) => draw[part]![i]!));
        return [[name, { value: point[part]![i]!, interval }]];
      }),
    );
  const [all, leaked, clean] = [
    outcomes,
    outcomes.filter(({ isLeaked }) => isLeaked),
    outcomes.filter(({ isLeaked }) => !isLeaked),
  ].map((subset, part): SubsetScore => {
    const groups = new Set(subset.map(({ group }) => group)).size;
    return { assets: subset.length, groups, metrics: estimates(part, groups) };
  }) as [SubsetScore, SubsetScore, SubsetScore];
  return { all, leaked, clean, inflation: estimates(3, clean.groups) };
}

function intervalOf(draws: readonly number[]): Estimate['interval'] {
  const sorted = Float64Array.from(draws.filter((value) => !Number.isNaN(value))).sort();
  const cut = Math.floor(sorted.length * TAIL);
  return sorted.length === 0 ? null : [sorted[cut]!, sorted.at(-1 - cut)!];
}

/** Lays the outcomes out so that scoring one weighting of the groups is a single pass over flat arrays. */
function prepare(
  outcomes: readonly Outcome[],
  measureCount: number,
): { groupCount: number; read(weights: Float64Array): Reading } {
  const numbering = <Key>(): [Map<Key, number>, (key: Key) => number] => {
    const numbers = new Map<Key, number>();
    return [numbers, (key) => valueFor(numbers, key, () => numbers.size)];
  };
  const [groups, groupNo] = numbering<number>();
  const [classes, classNo] = numbering<string | undefined>();
  const [cells, cellNo] = numbering<string>();
  const groupOf = Int32Array.from(outcomes, ({ group }) => groupNo(group));
  const cellOf = Int32Array.from(outcomes, ({ isLeaked, actual, predicted }) =>
    cellNo(`${Number(isLeaked)} ${classNo(actual)} ${classNo(predicted)}`),
  );
  const layout = Array.from(cells.keys(), (cell) => cell.split(' ').map(Number) as [number, number, number]);
  const columns = [
    new Float64Array(outcomes.length).fill(1),
    ...Array.from({ length: measureCount }, (_, i) => Float64Array.from(outcomes, ({ values }) => values[i]!)),
  ];
  const zeros = (): Float64Array => new Float64Array(classes.size);
  const confusion = { actual: zeros(), predicted: zeros(), correct: zeros() };

  function score([counts, ...sums]: Float64Array[], leftOut: number): number[] {
    for (const margin of Object.values(confusion)) margin.fill(0);
    const totals = sums.map(() => 0);
    let count = 0;
    for (const [cell, [side, actual, predicted]] of layout.entries()) {
      if (side === leftOut) continue;
      count += counts![cell]!;
      confusion.actual[actual]! += counts![cell]!;
      confusion.predicted[predicted]! += counts![cell]!;
      if (actual === predicted) confusion.correct[actual]! += counts![cell]!;
      for (let i = 0; i < sums.length; i++) totals[i]! += sums[i]![cell]!;
    }
    const values = [...classificationMetrics(confusion), ...totals.map((total) => total / count)];
    return count === 0 ? values.fill(Number.NaN) : values;
  }

  return {
    groupCount: groups.size,
    read(weights) {
      const sums = columns.map((column) => {
        const byCell = new Float64Array(cells.size);
        for (let i = 0; i < column.length; i++) byCell[cellOf[i]!]! += column[i]! * weights[groupOf[i]!]!;
        return byCell;
      });
      const [all, leaked, clean] = [score(sums, -1), score(sums, 0), score(sums, 1)];
      return [all, leaked, clean, all.map((value, i) => value - clean[i]!)];
    },
  };
}
