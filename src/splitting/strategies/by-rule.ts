import type { NodeNo } from '../../model/asset.js';
import { countOf } from '../../model/phrases.js';
import { type Exclusion, isEvaluation } from '../../model/split.js';
import { type Board, type Decision, leftOut } from '../board.js';

/** Says where each of a group's assets belongs. It must name at most one partition. Undefined leaves an asset open. */
export type GroupRule = (members: readonly NodeNo[]) => (Decision | undefined)[];

/**
 * Decides groups by a rule that is part of the claim, such as a cut-off. Only a pin overrides it: an asset that
 * the rule and another constraint send to different sides is left out.
 *
 * @param mismatch the reason for leaving out a newcomer whose group is already on another side.
 * @param ruled the partitions that only the rule may fill.
 */
export function placeByRule(board: Board, rule: GroupRule, mismatch: Exclusion, ruled: readonly string[]): void {
  let overridden = 0;
  for (const root of board.roots) {
    const members = board.membersOf(root).filter((no) => board.decisions[no]?.partition !== null);
    const [settled, trainOnly] = [board.settled.get(root), board.trainOnly.get(root)];
    for (const [i, decision] of rule(members).entries()) {
      const no = members[i]!;
      const disagrees =
        settled && (decision ? decision.partition !== settled.partition : ruled.includes(settled.partition));
      if (disagrees && settled.rule === 'pin') overridden++;
      if (disagrees) board.decide(no, decision?.partition === null ? decision : leftOut(mismatch, settled.cause));
      else if (!decision) continue;
      else if (trainOnly && decision.partition !== null && isEvaluation(decision.partition)) {
        board.decide(no, leftOut('train_only', trainOnly.cause));
      } else {
        board.decide(no, decision);
        if (decision.partition !== null && !settled)
          board.settled.set(root, { ...decision, partition: decision.partition, rule: decision.rule! });
      }
    }
  }
  if (overridden > 0) {
    board.warnings.push(
      `Pins put ${countOf(overridden, 'asset')} where the ${board.request.settings.strategy} rule would not.`,
    );
  }
}
