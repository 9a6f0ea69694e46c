import { seededRandom } from '../../model/random.js';
import { searchExhaustively } from './exhaustive.js';
import { placeGreedily, weightiestFirst } from './greedy.js';
import { improve } from './improve.js';
import { FREE, type Problem } from './problem.js';
import { Tally } from './tally.js';

/** Up to this much work (assignments times the size of one), trying them all takes a blink. */
const MOST_EXHAUSTIVE_WORK = 200_000;

/** Few units leave deep local minima, so the search starts afresh about this many units' worth of times. */
const UNITS_OVER_ALL_STARTS = 300;
const MOST_STARTS = 40;

const ATTEMPTS_PER_FEATURE_AND_PARTITION = 50;
const ATTEMPTS_PER_UNIT = 2;
/** Past this many units the greedy placement leaves almost nothing to improve. */
const MOST_UNITS_COUNTED = 20_000;
const LEAST_ATTEMPTS = 1_000;
const MOST_ATTEMPTS = 3_000_000;

/**
 * Gives each unit a partition, at the least cost that it can find (see `Tally`): exactly for a few units, else by
 * greedy placement and then moves and swaps. The result depends only on the problem and the seed.
 */
export function optimise(problem: Problem, seed: number): Int16Array {
  const random = seededRandom(seed);
  const tally = new Tally(problem);
  for (let unit = 0; unit < problem.fixed.length; unit++) {
    if (problem.fixed[unit] !== FREE) tally.move(unit, problem.fixed[unit]!);
  }
  if (tally.partitionCount === 1) return tally.partitionOf.fill(0);

  let order = weightiestFirst(tally, random);
  const meanFeatures = problem.features.length / problem.sizes.length;
  if (order.length === 0 || tally.partitionCount ** order.length * (1 + meanFeatures) <= MOST_EXHAUSTIVE_WORK) {
    return searchExhaustively(tally, order, random);
  }

  const attempts = Math.min(
    MOST_ATTEMPTS,
    LEAST_ATTEMPTS +
      ATTEMPTS_PER_UNIT * Math.min(order.length, MOST_UNITS_COUNTED) +
      ATTEMPTS_PER_FEATURE_AND_PARTITION * tally.cells.length,
  );
  const starts = Math.min(MOST_STARTS, Math.ceil(UNITS_OVER_ALL_STARTS / order.length), MOST_ATTEMPTS / attempts);
  let best = tally.partitionOf;
  let leastCost = Number.POSITIVE_INFINITY;
  for (let start = 0; start < starts; start++) {
    if (start > 0) {
      for (const unit of order) tally.move(unit, FREE);
      order = weightiestFirst(tally, random);
    }
    placeGreedily(tally, order, random);
    improve(tally, order, attempts, random);
    const cost = tally.cost();
    if (cost < leastCost) [best, leastCost] = [tally.partitionOf.slice(), cost];
  }
  return best;
}
