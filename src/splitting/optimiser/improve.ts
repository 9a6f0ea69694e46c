import { LOOSE_SIZE_PRICE, type Tally } from './tally.js';

// Looked up once: inside a sandbox, such as a test runner's, each look-up of a global is slow.
const { floor } = Math;

/** The price of loose sizes in each round. It rises, so that labels settle first and sizes are then met cheaply. */
const SIZE_PRICES = [0.1, 0.5, 2, LOOSE_SIZE_PRICE];

/** How many units of a missing class, and how many partners for each, are tried for one partition. */
const MOST_RESCUERS = 24;

/** Lowers the cost of a full assignment by moves and swaps. It takes about `attempts` steps, whatever the size. */
export function improve(tally: Tally, order: Int32Array, attempts: number, random: () => number): void {
  const holders = holdersByFeature(tally, order);
  const pools = holders.filter((units) => units.length > 0).concat([order]);
  // Squaring leans towards the weighty units at the front, which decide most of the error.
  const draw = (units: Int32Array): number => units[floor(random() * random() * units.length)]!;
  for (const price of SIZE_PRICES) {
    tally.looseSizePrice = price;
    for (let attempt = 0; attempt < attempts / SIZE_PRICES.length; attempt++) {
      // Features are drawn evenly, since a rare label's error counts as much as a common one's.
      const pool = random() < 0.2 ? order : pools[floor(random() * pools.length)]!;
      const unit = random() < 0.5 ? draw(pool) : pool[floor(random() * pool.length)]!;
      const step = 1 + floor(random() * (tally.partitionCount - 1));
      if (tryMove(tally, unit, (tally.partitionOf[unit]! + step) % tally.partitionCount)) continue;
      trySwap(tally, unit, draw(random() < 0.7 ? pool : order));
    }
    spreadClasses(tally, holders, order, random);
  }
}

/** Changes that cost nothing are taken too: they cross the plateaus that absolute errors have. */
function tryMove(tally: Tally, unit: number, to: number): boolean {
  if (tally.priceOf(unit, to) > 0) return false;
  tally.move(unit, to);
  return true;
}

function trySwap(tally: Tally, unit: number, other: number): void {
  const from = tally.partitionOf[unit]!;
  const to = tally.partitionOf[other]!;
  if (from === to) return;
  const price = tally.priceOf(unit, to);
  tally.move(unit, to);
  if (price + tally.priceOf(other, from) <= 0) tally.move(other, from);
  else tally.move(unit, from);
}

/** Goes through each class that a partition lacks, so that none is left to chance among thousands. */
function spreadClasses(tally: Tally, holders: Int32Array[], order: Int32Array, random: () => number): void {
  for (const [feature, units] of holders.entries()) {
    if (!tally.problem.isLabel[feature]) continue;
    for (let partition = 0; partition < tally.partitionCount; partition++) {
      const cell = feature * tally.partitionCount + partition;
      const rescuers = Math.min(units.length, MOST_RESCUERS);
      for (let i = 1; i <= rescuers && tally.cells[cell] === 0; i++) {
        const unit = units[units.length - i]!;
        if (tryMove(tally, unit, partition) || units.length === 1) continue;
        for (let partner = 0; partner < MOST_RESCUERS && tally.cells[cell] === 0; partner++) {
          const other = order[floor(random() * order.length)]!;
          if (tally.partitionOf[other] === partition) trySwap(tally, unit, other);
        }
      }
    }
  }
}

/** For each feature, the free units that have it, in the given order. */
function holdersByFeature({ problem, totals }: Tally, order: Int32Array): Int32Array[] {
  const { starts, features } = problem;
  const ends = new Int32Array(totals.length + 1);
  for (let k = 0; k < order.length; k++) {
    for (let i = starts[order[k]!]!; i < starts[order[k]! + 1]!; i++) ends[features[i]! + 1]!++;
  }
  for (let feature = 0; feature < totals.length; feature++) ends[feature + 1]! += ends[feature]!;
  const units = new Int32Array(ends[totals.length]!);
  const holders = Array.from(totals, (_, feature) => units.subarray(ends[feature]!, ends[feature + 1]!));
  for (let k = 0; k < order.length; k++) {
    for (let i = starts[order[k]!]!; i < starts[order[k]! + 1]!; i++) units[ends[features[i]!]!++] = order[k]!;
  }
  return holders;
}
