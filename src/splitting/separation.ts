import type { NodeNo } from '../model/asset.js';
import { groupBy, valueFor } from '../model/batches.js';
import { increment } from '../model/counting.js';
import { isEvaluation } from '../model/split.js';
import { type Board, leftOut } from './board.js';
import type { Tie } from './ties.js';

/** Evaluation assets are scarcer, so one is worth this many training assets when a side must go. */
const EVALUATION_WORTH = 4;

/** The assets that go together when one end of a tie is left out. */
type End = readonly NodeNo[];

/**
 * Leaves out one side of each tie that must not cross and does. An end is a file family: the copies and crops of a
 * picture go with it, and the rest of its recording or identity stays. Where the family has no asset in the split,
 * its whole group stands for it.
 *
 * @param kept the partition whose assets stay where the two sides are otherwise equally firm.
 */
export function separateTies(board: Board, ties: readonly Tie[], kept?: string): void {
  const strict = ties.filter((tie) => tie.exclusion);
  if (strict.length === 0) return;
  const { families, decisions, rootOf } = board;
  const tied = new Set(strict.flatMap(({ members }) => members.map((no) => families[no]!)));
  const familyEnds = groupBy(
    board.covered.filter((no) => tied.has(families[no]!)),
    (no) => families[no]!,
  );
  const groupEnds = new Map<NodeNo, End>();
  const endOf = (no: NodeNo): End =>
    familyEnds.get(families[no]!) ?? valueFor(groupEnds, rootOf[no]!, () => board.membersOf(rootOf[no]!));
  const isPlaced = (no: NodeNo): boolean => decisions[no]!.partition !== null;
  const sidesOf = ({ members }: Tie): [partition: string, ends: End[]][] => [
    ...groupBy(
      [...new Set(members.map(endOf))].filter((end) => end.some(isPlaced)),
      (end) => decisions[end.find(isPlaced)!]!.partition!,
    ),
  ];

  // An end that crosses many ties settles them all by going, so it is that much cheaper to lose.
  const crossings = new Map<End, number>();
  const crossing = strict.filter((tie) => sidesOf(tie).length > 1);
  for (const end of crossing.flatMap((tie) => sidesOf(tie).flatMap(([, ends]) => ends))) {
    increment(crossings, end);
  }
  const evaluationWorth = board.request.settings.strategy === 'repair' ? 1 : EVALUATION_WORTH;
  for (const tie of crossing) {
    const container = tie.container === undefined ? undefined : endOf(tie.container);
    const [winner, ...losers] = sidesOf(tie)
      .map(([partition, ends]) => {
        const assets = ends.flat().filter(isPlaced);
        const firmness = assets.reduce((most, no) => Math.max(most, firmnessOf(board, no, kept)), 0);
        const evaluated = Number(isEvaluation(partition));
        // A mosaic that stayed would still show the other side's patient or recording.
        const size = ends.reduce((sum, end) => sum + (end === container ? 0 : end.length / crossings.get(end)!), 0);
        return { assets, firmness, evaluated, worth: evaluated ? size * evaluationWorth : size };
      })
      .sort((a, b) => b.firmness - a.firmness || b.worth - a.worth || b.evaluated - a.evaluated);
    for (const { assets } of losers) {
      const decision = leftOut(tie.exclusion!, tie.entity ?? winner!.assets[0]);
      for (const no of assets) decisions[no] = decision;
    }
  }
}

function firmnessOf({ decisions }: Board, no: NodeNo, kept: string | undefined): number {
  const { rule, partition } = decisions[no]!;
  if (rule === 'pin') return 3;
  return rule === 'inherited' || rule === 'kept' ? 1 + Number(partition === kept) : 0;
}
