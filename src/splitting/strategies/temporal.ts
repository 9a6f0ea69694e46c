import { DAY_MS, epochMs, type NodeNo } from '../../model/asset.js';
import { UserError } from '../../model/errors.js';
import { countOf } from '../../model/phrases.js';
import { type Board, type Decision, leftOut, type Placing } from '../board.js';
import { placeByRule } from './by-rule.js';

/**
 * Places groups by capture time: train before the first cut-off, and each later partition from its own.
 * It leaves out groups with assets on both sides of a cut-off, assets with no time, and those captured within the
 * maturity buffer before a cut-off, whose labels could not have been known by then.
 */
export function placeByTime(board: Board): void {
  const { cutoffs, maturityDays, asOf } = board.request.settings.temporal!;
  if (!board.covered.some((no) => board.asset(no).capturedAt)) {
    throw new UserError(
      'NO_TIMES',
      'No asset of this split has a capture time.',
      'Ingest the times with --map captured_at=COLUMN, or choose another strategy.',
    );
  }
  const partitions = ['train', ...cutoffs.map(({ partition }) => partition)];
  const placings = partitions.map((partition): Placing => ({ partition, rule: 'cutoff' }));
  const starts = cutoffs.map(({ start }) => epochMs(start));
  const ends = [...starts, asOf ? epochMs(asOf) : Number.POSITIVE_INFINITY];
  const periodAt = (ms: number): number => starts.filter((start) => ms >= start).length;

  const rule = (members: readonly NodeNo[]): Decision[] => {
    const spans = members.map((no) => spanOf(board.asset(no).capturedAt));
    const memberIn = new Map<number, NodeNo>();
    for (const [i, span] of spans.entries()) for (const ms of span ?? []) memberIn.set(periodAt(ms), members[i]!);
    return spans.map((span) => {
      if (!span) return leftOut('no_time');
      const period = periodAt(span[0]);
      if (memberIn.size > 1) return leftOut('straddles_cutoff', [...memberIn].find(([other]) => other !== period)![1]);
      return span[1] >= ends[period]! - maturityDays * DAY_MS ? leftOut('immature_label') : placings[period]!;
    });
  };
  placeByRule(board, rule, 'straddles_cutoff', partitions);

  const lateLabels = board.covered.filter((no) => {
    const { labelledAt } = board.asset(no);
    return labelledAt && board.decisions[no]?.partition === 'train' && epochMs(labelledAt) >= starts[0]!;
  }).length;
  if (lateLabels > 0) {
    board.warnings.push(
      `${countOf(lateLabels, 'training asset')} got a label only after the cut-off. If labels rest on later events, raise --maturity.`,
    );
  }
}

/** The first and last millisecond that a time may mean: a bare date is the whole day, never a guess at midnight. */
function spanOf(time: string | undefined): [number, number] | undefined {
  if (time === undefined) return undefined;
  return [epochMs(time), epochMs(time) + (time.includes('T') ? 0 : DAY_MS - 1)];
}
