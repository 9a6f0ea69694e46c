import type { Command } from 'commander';
import {
  type Calibration,
  type CalibrationOptions,
  calibrate,
  type ScoreBand,
} from '../../catalog/similarity/calibration.js';
import { formatCount } from '../../model/phrases.js';
import { decimalNumber, revisionOption } from '../arguments.js';
import { tableLines } from '../output.js';
import { withSession } from '../session.js';

const HEADER = ['kind', 'method', 'by rule', 'score', 'edges', 'accepted', 'rejected', 'precision', '95% interval'];

export function define(command: Command): void {
  command
    .description('show precision by score band from the reviews so far, and suggest a --min-copy-score')
    .option(
      '--target-precision <share>',
      'the precision wanted of copies that bind without review (default: 0.95)',
      decimalNumber,
    )
    .addOption(revisionOption())
    .action((options: CalibrationOptions) =>
      withSession(command, async ({ catalog, show }) => show(await calibrate(catalog, options), describe)),
    );
}

function describe({ bands, suggestedMinCopyScore, advice }: Calibration): string[] {
  return [
    ...(bands.length > 0 ? [...tableLines([HEADER, ...bands.map(rowOf)]), ''] : []),
    advice,
    ...(suggestedMinCopyScore === null
      ? []
      : [`Use it with \`unseen claim NAME --min-copy-score ${suggestedMinCopyScore}\`.`]),
  ];
}

function rowOf(band: ScoreBand): string[] {
  const { precision } = band;
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  return [
    band.kind,
    `${band.method} ${band.version}`,
    band.statusByRule.toLowerCase(),
    `${band.minScore.toFixed(2)}-${band.maxScore.toFixed(2)}`,
    ...[band.edges, band.accepted, band.rejected].map(formatCount),
    ...(precision ? [percent(precision.estimate), `${percent(precision.low)}-${percent(precision.high)}`] : ['', '']),
  ];
}
