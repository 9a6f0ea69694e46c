import { groupBy } from '../../model/batches.js';
import { comparePartitions } from '../../model/partition.js';
import { type Exclusion, isEvaluation, type Placement } from '../../model/split.js';
import type { KeptSide } from '../../model/split-settings.js';
import { type Board, leftOut } from '../board.js';

/** For a group outside the kept partition, which side stays: the one with most assets, or the latest partition. */
export type Preference = 'fewest changes' | 'evaluation';

/** The partitions that hold an asset, in order. */
export function partitionsOf(placements: readonly Placement[]): string[] {
  return [...new Set(placements.flatMap(({ partition }) => partition ?? []))].sort(comparePartitions);
}

/** The partition that a side names. Without a `test`, as in a train and val dataset, the last one is the test set. */
export function keptPartition(partitions: readonly string[], keep: KeptSide): string | undefined {
  if (partitions.includes(keep)) return keep;
  return keep === 'test' ? partitions.at(-1) : partitions[0];
}

/** Of each group that crosses a boundary, keeps one partition's assets and leaves out the rest. Nothing moves. */
export function repairLeaks(board: Board, kept: string | undefined, preference: Preference): void {
  const source = (board.request.source ?? []).filter(({ asset }) => board.isOpen(asset));
  for (const [root, placements] of groupBy(source, ({ asset }) => board.rootOf[asset]!)) {
    const barred = board.trainOnly.get(root);
    const isAllowed = (partition: string | null): boolean => partition !== null && !(barred && isEvaluation(partition));
    const [staying] = [...groupBy(placements, ({ partition }) => partition)]
      .filter((side): side is [string, Placement[]] => isAllowed(side[0]))
      .sort(
        ([a, inA], [b, inB]) =>
          Number(b === kept) - Number(a === kept) ||
          (preference === 'fewest changes' ? inB.length - inA.length : 0) ||
          comparePartitions(b, a),
      );
    const cause = staying?.[1][0]?.asset;
    for (const { asset, partition } of staying?.[1] ?? []) board.decide(asset, { partition, rule: 'kept' });
    for (const { asset, partition, exclusion } of placements) {
      if (partition === null) board.decide(asset, leftOut((exclusion as Exclusion | undefined) ?? 'unassigned'));
      else board.decide(asset, isAllowed(partition) ? leftOut('leak', cause) : leftOut('train_only', barred?.cause));
    }
  }
  for (const no of board.covered) board.decide(no, leftOut('unassigned'));
}
