import type { Command } from 'commander';
import {
  type QueueItem,
  type QueueKind,
  type QueueOptions,
  type ReviewQueue,
  reviewQueue,
} from '../../catalog/similarity/queue.js';
import { EDGE_KINDS } from '../../model/edge.js';
import { countOf, formatCount } from '../../model/phrases.js';
import { claimOption, revisionOption, wholeNumber } from '../arguments.js';
import { choicesOption } from '../choices-option.js';
import { printJsonLines, printLines } from '../output.js';
import { withSession } from '../session.js';

export function define(command: Command): void {
  command
    .description('list the edges and scenes that await review, those that matter most first')
    .addOption(claimOption())
    .option('--split <name>', 'the split whose boundaries count (default: every split)')
    .addOption(choicesOption('--kind <kinds>', [...EDGE_KINDS, 'SCENE']))
    .option('--limit <n>', 'how many to list (default: 20, or all with --json)', wholeNumber)
    .option('--offset <n>', 'how many to pass over', wholeNumber)
    .addOption(revisionOption())
    .action(({ kind: kinds, ...options }: QueueOptions & { kind?: QueueKind[] }) =>
      withSession(command, async ({ catalog, json }) => {
        const queue = await reviewQueue(catalog, { ...(json && { limit: Infinity }), ...options, kinds });
        return json ? printJsonLines(queue.items) : printLines(describeQueue(queue, options.offset ?? 0));
      }),
    );
}

function describeQueue({ claim, total, crossing, items }: ReviewQueue, offset: number): string[] {
  if (total === 0) return [`Nothing awaits review under the claim "${claim}".`];
  const seen = offset + items.length;
  return [
    `${countOf(total, 'item')} to review under the claim "${claim}", ${formatCount(crossing)} of them across a boundary.`,
    ...items.flatMap((item) => ['', ...describeItem(item), `  ${item.consequence}`]),
    '',
    ...(seen < total ? [`${formatCount(total - seen)} more follow from --offset ${seen}.`] : []),
    'Decide with `unseen review ID accept` or `unseen review ID reject`.',
  ];
}

function describeItem({ id, kind, edge, scene }: QueueItem): string[] {
  if (edge) return [`${id}  ${kind} ${edge.score.toFixed(2)}: ${edge.evidence}`, `  ${edge.a}`, `  ${edge.b}`];
  const { size, assets, reason = 'they share a background' } = scene!;
  return [`${id}  ${kind} of ${countOf(size, 'asset')}: ${reason}`, ...assets.slice(0, 3).map((asset) => `  ${asset}`)];
}
