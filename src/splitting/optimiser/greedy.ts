import { FREE } from './problem.js';
import type { Tally } from './tally.js';

/** One rank per halving of a unit's weight. */
const RANKS = 33;

/**
 * The free units, weightiest first: by the largest share that each holds of the assets or of any feature.
 * Units within a factor of two come in random order, which is one reason why seeds differ.
 */
export function weightiestFirst(tally: Tally, random: () => number): Int32Array {
  const { sizes, fixed, starts, features, counts } = tally.problem;
  const rankOf = new Uint8Array(sizes.length);
  const rankEnds = new Int32Array(RANKS + 1);
  for (let unit = 0; unit < sizes.length; unit++) {
    if (fixed[unit] !== FREE) continue;
    let weight = sizes[unit]! / tally.totalSize;
    for (let i = starts[unit]!; i < starts[unit + 1]!; i++) {
      weight = Math.max(weight, counts[i]! / tally.totals[features[i]!]!);
    }
    rankOf[unit] = Math.clz32(weight * 2 ** 31);
    rankEnds[rankOf[unit]! + 1]!++;
  }
  for (let rank = 1; rank <= RANKS; rank++) rankEnds[rank]! += rankEnds[rank - 1]!;
  const rankStarts = rankEnds.slice();
  const order = new Int32Array(rankEnds[RANKS]!);
  for (let unit = 0; unit < sizes.length; unit++) {
    if (fixed[unit] !== FREE) continue;
    const start = rankStarts[rankOf[unit]!]!;
    const end = rankEnds[rankOf[unit]!]!++;
    const other = start + Math.floor(random() * (end - start + 1));
    order[end] = order[other]!;
    order[other] = unit;
  }
  return order;
}

/**
 * Places each unit in a partition that has room for it, drawn in proportion to that room, so that evaluation gets
 * its share of large groups as well as small ones. A unit that fits nowhere goes where it costs least.
 */
export function placeGreedily(tally: Tally, order: Int32Array, random: () => number): void {
  for (let i = 0; i < order.length; i++) {
    const unit = order[i]!;
    let chosen = FREE;
    let allRoom = 0;
    for (let partition = 0; partition < tally.partitionCount; partition++) {
      const room = timesItFits(tally, unit, partition);
      if (room < 1) continue;
      allRoom += room;
      if (random() * allRoom <= room) chosen = partition;
    }
    tally.move(unit, chosen === FREE ? cheapestPartition(tally, unit, random) : chosen);
  }
}

function timesItFits(tally: Tally, unit: number, partition: number): number {
  const { sizes, starts, features, counts } = tally.problem;
  let times = tally.room(partition) / sizes[unit]!;
  for (let i = starts[unit]!; i < starts[unit + 1]! && times >= 1; i++) {
    const cell = features[i]! * tally.partitionCount + partition;
    times = Math.min(times, (tally.wanted[cell]! - tally.cells[cell]!) / counts[i]!);
  }
  return times;
}

/** Where the unit overshoots least. Not by `priceOf`: a half-filled tally would lure it into any empty partition. */
function cheapestPartition(tally: Tally, unit: number, random: () => number): number {
  const { sizes, starts, features, counts, weights } = tally.problem;
  const first = Math.floor(random() * tally.partitionCount);
  let cheapest = first;
  let least = Number.POSITIVE_INFINITY;
  for (let step = 0; step < tally.partitionCount; step++) {
    const partition = (first + step) % tally.partitionCount;
    let overshoot = excess(sizes[unit]!, tally.room(partition)) / tally.totalSize;
    for (let i = starts[unit]!; i < starts[unit + 1]!; i++) {
      const feature = features[i]!;
      const cell = feature * tally.partitionCount + partition;
      overshoot +=
        (weights[feature]! * excess(counts[i]!, tally.wanted[cell]! - tally.cells[cell]!)) / tally.totals[feature]!;
    }
    if (overshoot >= least) continue;
    least = overshoot;
    cheapest = partition;
  }
  return cheapest;
}

function excess(amount: number, room: number): number {
  return Math.max(0, amount - Math.max(0, room));
}
