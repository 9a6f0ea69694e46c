import { FREE } from './problem.js';
import type { Tally } from './tally.js';

/** Costs closer than this are rounding, and count as equal. */
const SAME_COST = 1e-7;

/** Tries every assignment of the free units, and draws one of the cheapest. */
export function searchExhaustively(tally: Tally, order: Int32Array, random: () => number): Int16Array {
  let best = tally.partitionOf.slice();
  let leastCost = Number.POSITIVE_INFINITY;
  let equals = 0;
  const visit = (depth: number, cost: number): void => {
    if (depth === order.length) {
      if (cost > leastCost + SAME_COST) return;
      if (cost < leastCost - SAME_COST) [leastCost, equals] = [cost, 0];
      if (random() * ++equals < 1) best = tally.partitionOf.slice();
      return;
    }
    const unit = order[depth]!;
    for (let partition = 0; partition < tally.partitionCount; partition++) {
      const price = tally.priceOf(unit, partition);
      tally.move(unit, partition);
      visit(depth + 1, cost + price);
      tally.move(unit, FREE);
    }
  };
  visit(0, 0);
  return best;
}
