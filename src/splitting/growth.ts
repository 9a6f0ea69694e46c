import { groupBy } from '../model/batches.js';
import { comparePartitions } from '../model/partition.js';
import { type Exclusion, isEvaluation, type Placement } from '../model/split.js';
import { type Board, leftOut } from './board.js';
import { barFromEvaluation } from './constraints.js';

/** Assets left out for these reasons come as newcomers. The filters are applied to them again. */
const RECONSIDERED = ['not_added', 'license', 'consent'];

/**
 * Keeps each asset of the earlier version where it was, and binds its group there. An asset that has since been
 * deleted still binds, so nothing related to a former test asset enters training.
 *
 * Where a group now spans partitions, one side stays: the earliest, since a model may have been trained on it
 * already, or the latest with `keep: 'test'`. The rest, newcomers included, is left out as contaminated.
 */
export function inherit(board: Board): void {
  const { earlier, settings } = board.request;
  if (!earlier) return;
  const placed = earlier.placements.filter(
    (each): each is Placement & { partition: string } => each.partition !== null,
  );
  for (const { asset, exclusion, cause } of earlier.placements) {
    if (!exclusion || RECONSIDERED.includes(exclusion)) continue;
    board.decide(asset, leftOut(exclusion as Exclusion, cause));
    if (exclusion === 'listed' || exclusion === 'train_only') barFromEvaluation(board, cause ?? asset);
  }
  for (const [root, placements] of groupBy(placed, ({ asset }) => board.rootOf[asset]!)) {
    const sides = [...groupBy(placements, ({ partition }) => partition)].sort(([a], [b]) => comparePartitions(a, b));
    const [partition, staying] = (settings.keep === 'test' ? sides.at(-1) : sides[0])!;
    const cause = staying[0]!.asset;
    const barred = isEvaluation(partition) ? board.trainOnly.get(root) : undefined;
    board.settled.set(root, { partition, rule: 'related', cause });
    if (barred) board.decideGroup(root, leftOut('contaminated', barred.cause));
    for (const { asset } of staying) board.decide(asset, { partition, rule: 'inherited' });
    if (sides.length > 1) board.decideGroup(root, leftOut('contaminated', cause));
  }
}

/** Treats newcomers as the growth mode says. Under `ratio` they stay open, for the strategy to place. */
export function grow(board: Board): void {
  const { earlier, settings } = board.request;
  if (!earlier) return;
  const isFixed = (partition: string): boolean =>
    settings.fixed?.includes(partition) || (settings.grow !== 'ratio' && isEvaluation(partition));
  for (const root of board.roots) {
    const settled = board.settled.get(root);
    if (settings.grow === 'none') board.decideGroup(root, leftOut('not_added'));
    else if (settled) {
      if (isFixed(settled.partition)) board.decideGroup(root, leftOut('related_to_fixed', settled.cause));
    } else if (board.trainOnly.has(root)) continue;
    else if (settings.grow === 'train') board.trainOnly.set(root, { partition: 'train', rule: 'growth' });
    else if (settings.grow === 'cohort') board.settle(root, { partition: earlier.cohort, rule: 'growth' });
  }
}
