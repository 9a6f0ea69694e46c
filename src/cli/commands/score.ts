import type { Command } from 'commander';
import { type ScoreOptions, scoreFile } from '../../catalog/audit/score.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import type { Estimate, Score, SliceScore } from '../../model/score.js';
import { claimOption, commaList, repeated, revisionOption, wholeNumber } from '../arguments.js';
import { tableLines, warn } from '../output.js';
import { withSession } from '../session.js';

interface Flags extends Pick<ScoreOptions, 'by' | 'claim' | 'resamples' | 'seed' | 'revision'> {
  split: string;
  partition?: string[];
  id?: string;
  prediction?: string;
  label?: string;
  metric?: string[];
}

const TITLES = new Map(Object.entries({ balancedAccuracy: 'balanced accuracy', macroF1: 'macro-F1', mcc: 'MCC' }));

export function define(command: Command): void {
  command
    .description('measure what a leak cost: score predictions on all, leaked and clean evaluation assets')
    .argument('<predictions>', 'a table with a row for each asset: its ID, path or file name, and the prediction')
    .requiredOption('--split <name>', "the split; a dataset's own partitions are named after its collection")
    .option('--partition <names>', 'the partitions to score together (default: test)', commaList)
    .option('--by <field>', 'also score each class, site, device or value of an attribute; repeatable', repeated)
    .option('--id <column>', 'the column that names the asset')
    .option('--prediction <column>', 'the column of predicted labels')
    .option('--label <column>', "the column of true labels (default: the catalog's)")
    .option('--metric <column>', 'a per-asset measure to average, such as iou; repeatable', repeated)
    .option('--resamples <n>', 'for the intervals (default: 1000)', wholeNumber)
    .option('--seed <n>', 'for the resampling (default: 0)', wholeNumber)
    .addOption(claimOption())
    .addOption(revisionOption())
    .action((file: string, { split, partition, id, prediction, label, metric, ...options }: Flags) =>
      withSession(command, async ({ catalog, job, show }) => {
        const columns = { id, prediction, label, metrics: metric };
        const result = await scoreFile(catalog, split, file, { ...options, ...job, partitions: partition, columns });
        for (const warning of result.warnings) warn(warning);
        await show(result, describeScore);
      }),
    );
}

function describeScore(score: Score): string[] {
  const { all, leaked, clean, inflation, slices } = score;
  const metrics = Object.keys(all.metrics);
  const subsets = [all, leaked, clean];
  const overall = tableLines([
    ['', 'all', 'leaked', 'clean', 'inflation'],
    ['assets', ...subsets.map(({ assets }) => formatCount(assets))],
    ['groups', ...subsets.map(({ groups }) => formatCount(groups))],
    ...metrics.map((name) => [
      TITLES.get(name) ?? name,
      ...subsets.map((subset) => describeEstimate(subset.metrics[name])),
      describeEstimate(inflation[name]),
    ]),
  ]);
  const bySlice = [...new Set(slices.map(({ by }) => by))].flatMap((by) => [
    '',
    ...describeSlices(
      slices.filter((slice) => slice.by === by),
      metrics[0]!,
    ),
  ]);
  const footnote = score.resamples > 0 ? ['', 'In brackets: 95% intervals, from resampling whole groups.'] : [];
  return [headlineOf(score, metrics[0]!), '', ...overall, ...bySlice, ...footnote];
}

function headlineOf({ all, leaked, clean, partitions }: Score, metric: string): string {
  const scored = countOf(all.assets, `scored ${listOf(partitions)} asset`);
  const [reported, honest] = [all, clean].map(({ metrics }) => metrics[metric]?.value.toFixed(3));
  if (leaked.assets === 0) return `None of ${scored} leaked, so the ${metric} of ${reported} stands.`;
  if (clean.assets === 0)
    return `Each of ${scored} leaked, so the ${metric} of ${reported} says nothing about unseen data.`;
  return `${formatCount(leaked.assets)} of ${scored} leaked: the ${metric} is ${reported} with them and ${honest} without.`;
}

function describeSlices(slices: readonly SliceScore[], metric: string): string[] {
  const rows = slices.map(({ value, all, leaked, clean, inflation }) => [
    value ?? '(none)',
    formatCount(all.assets),
    formatCount(leaked.assets),
    ...[all.metrics, leaked.metrics, clean.metrics, inflation].map((each) => describeEstimate(each[metric])),
  ]);
  return tableLines([[slices[0]!.by, 'assets', 'leaked', `${metric}: all`, 'leaked', 'clean', 'inflation'], ...rows]);
}

function describeEstimate(estimate: Estimate | undefined): string {
  if (!estimate) return '-';
  const interval = estimate.interval?.map((end) => end.toFixed(3)).join(', ');
  return `${estimate.value.toFixed(3)}${interval ? ` (${interval})` : ''}`;
}
