import type { Board, Placing } from '../board.js';
import { checkFeasible } from '../feasibility.js';
import { readField } from '../fields.js';
import { optimise } from '../optimiser/optimise.js';
import { Tally } from '../optimiser/tally.js';
import type { Tie } from '../ties.js';
import { formUnits, NO_UNIT, type Units } from '../units.js';

/** Keeping ties whole may cost this much of a partition's share, and this much of the mean share of a label. */
const SIZE_ALLOWANCE = 0.01;
const LABEL_ALLOWANCE = 0.03;

interface Deal extends Units {
  partitionOf: Int16Array;
}

/**
 * Deals the open groups so as to meet the shares and balance the labels. It serves folds and blocks too.
 * Tied groups stay together as far as the shares allow.
 */
export function placeBalanced(board: Board, ties: readonly Tie[]): void {
  const { shares = [], seed, balance = [] } = board.request.settings;
  checkFeasible(board);
  const fields = balance.map((name) => readField(board, name));
  const deal = (units: Units): Deal => ({ ...units, partitionOf: optimise(units.problem, seed) });

  let chosen = deal(formUnits(board, fields, [], () => 0));
  const best = flawsOf(chosen);
  // A unit of half the smallest partition can still be dealt anywhere, so no chain of ties grows into a giant.
  const small = Math.max(2, (best.assets * Math.min(...shares.map(({ share }) => share))) / 2);
  const limits: ((tie: Tie) => number)[] = [
    () => best.assets,
    (tie) => (tie.exclusion ? best.assets : small),
    (tie) => (tie.exclusion ? best.assets : 0),
    () => small,
    (tie) => (tie.exclusion ? small : 0),
  ];
  const attempts = ties.length > 0 ? limits.map((mostAssets) => ({ ties, mostAssets })) : [];
  // All or none: a column that is no key would otherwise take the room that the evidence needs.
  const doubts = (board.request.doubts ?? []).map((members): Tie => ({ members, kind: 'unconfirmed link' }));
  if (doubts.length > 0) attempts.unshift({ ties: [...ties, ...doubts], mostAssets: () => best.assets });
  const triedUnitCounts = new Set<number>();
  for (const attempt of attempts) {
    const units = formUnits(board, fields, attempt.ties, attempt.mostAssets);
    // Limits often come to the same thing.
    if (triedUnitCounts.has(units.problem.sizes.length)) continue;
    triedUnitCounts.add(units.problem.sizes.length);
    const candidate = deal(units);
    const flaws = flawsOf(candidate);
    const isAsGood =
      flaws.emptyCells <= best.emptyCells &&
      flaws.sizeError <= best.sizeError + SIZE_ALLOWANCE + 1 / best.assets &&
      flaws.labelError <= best.labelError + LABEL_ALLOWANCE + 1 / best.assets;
    if (!isAsGood) continue;
    chosen = candidate;
    break;
  }

  const placings = shares.map(({ partition }): Placing => ({ partition, rule: 'balance' }));
  for (const root of board.roots) {
    const unit = chosen.unitOf[root]!;
    const cause = chosen.tiedTo.get(root);
    const placing: Placing =
      unit === NO_UNIT ? { partition: 'train', rule: 'train_only' } : placings[chosen.partitionOf[unit]!]!;
    board.decideGroup(root, cause === undefined ? placing : { ...placing, rule: 'tie', cause });
  }
}

interface Flaws {
  assets: number;
  /** Empty partitions, and classes missing from a partition. */
  emptyCells: number;
  sizeError: number;
  labelError: number;
}

function flawsOf({ problem, partitionOf }: Deal): Flaws {
  const tally = new Tally(problem);
  for (let unit = 0; unit < partitionOf.length; unit++) tally.move(unit, partitionOf[unit]!);
  const { cells, wanted, totals, held, totalSize, partitionCount } = tally;
  const flaws = { assets: totalSize, emptyCells: 0, sizeError: 0, labelError: 0 };
  for (const [partition, size] of held.entries()) {
    if (size === 0) flaws.emptyCells += totals.length + 1;
    flaws.sizeError = Math.max(flaws.sizeError, Math.abs(tally.room(partition)) / totalSize);
  }
  for (const [cell, count] of cells.entries()) {
    const feature = Math.floor(cell / partitionCount);
    if (count === 0) flaws.emptyCells += problem.isLabel[feature]!;
    flaws.labelError +=
      (problem.weights[feature]! * Math.abs(count - wanted[cell]!)) / totals[feature]! / partitionCount;
  }
  return flaws;
}
