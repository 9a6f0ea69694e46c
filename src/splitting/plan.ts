import { findComponents } from '../grouping/components.js';
import type { Snapshot } from '../model/snapshot.js';
import { markAugmentations, trimEvaluation } from './augmentations.js';
import { Board } from './board.js';
import { applyPins, excludeUnusable, followConstraints, keepFixedPartitions } from './constraints.js';
import { InfeasibleSplitError } from './feasibility.js';
import { grow, inherit } from './growth.js';
import { reportOpenQuestions } from './open-questions.js';
import { checkOutcome, type Plan, summarise } from './outcome.js';
import { chooseRepair } from './repair-choice.js';
import type { SplitRequest } from './request.js';
import { separateTies } from './separation.js';
import { graphOfSplit } from './split-graph.js';
import { placeBalanced } from './strategies/balanced.js';
import { excludeGaps, findBlocks } from './strategies/blocks.js';
import { placeByDomain } from './strategies/domain.js';
import { placeByHash } from './strategies/hash.js';
import { keptPartition, partitionsOf, repairLeaks } from './strategies/repair.js';
import { placeByTime } from './strategies/temporal.js';
import { findTies, reportCutTies, type Tie } from './ties.js';

/**
 * Decides where every present asset of the collections goes. No group, `CONTAINS` edge or pending copy crosses a
 * boundary, and a split that cannot be made is refused. The result depends only on the arguments.
 */
export function planSplit(snapshot: Snapshot, request: SplitRequest): Plan {
  try {
    return planOnce(graphOfSplit(snapshot, request), request);
  } catch (error) {
    if (!(error instanceof InfeasibleSplitError && error.bridges && request.settings.excludeBridges)) throw error;
    const bridged = { ...request, bridges: [...(request.bridges ?? []), ...error.bridges] };
    return planOnce(graphOfSplit(snapshot, bridged), bridged);
  }
}

function planOnce(snapshot: Snapshot, request: SplitRequest): Plan {
  const { strategy, keep } = request.settings;
  const { rootOf } = findComponents(snapshot, request.claim);
  const blocks = strategy === 'blocks' ? findBlocks(snapshot, request, rootOf) : undefined;

  /** The steps that every strategy shares, around the one that differs. */
  const run = (place: (board: Board, ties: Tie[]) => void, kept?: string): Board => {
    const board = new Board(snapshot, request, blocks?.rootOf ?? rootOf);
    excludeUnusable(board);
    markAugmentations(board);
    inherit(board);
    if (blocks) excludeGaps(board, blocks);
    keepFixedPartitions(board);
    applyPins(board);
    grow(board);
    const ties = findTies(board);
    place(board, ties);
    trimEvaluation(board);
    separateTies(board, ties, kept);
    reportCutTies(board, ties);
    reportOpenQuestions(board);
    return board;
  };

  if (strategy === 'repair') {
    return chooseRepair(snapshot, request, (kept, preference) =>
      summarise(run((board) => repairLeaks(board, kept, preference), kept)),
    );
  }
  let domains: Map<string, string> | undefined;
  const board = run(
    (board, ties) => {
      if (strategy === 'temporal') placeByTime(board);
      if (strategy === 'domain') domains = placeByDomain(board);
      followConstraints(board);
      if (!board.covered.some((no) => board.isOpen(no))) return;
      if (strategy === 'hash') placeByHash(board);
      else placeBalanced(board, ties);
    },
    request.earlier && keptPartition(partitionsOf(request.earlier.placements), keep ?? 'train'),
  );
  return checkOutcome(board, summarise(board), domains);
}
