import type { Command } from 'commander';
import { type IngestResult, ingest } from '../../catalog/ingest/ingest.js';
import { countOf, formatCount } from '../../model/phrases.js';
import { addIngestOptions, type IngestFlags, ingestOptionsOf, noteReading } from '../ingest-options.js';
import { withSession } from '../session.js';

const MOST_SKIPPED_SHOWN = 20;

export function define(command: Command): void {
  addIngestOptions(command)
    .description('add folders, datasets or tables to the catalog, or bring them up to date')
    .argument('<path...>', 'each becomes a collection; with --collection they all make one')
    .action((paths: string[], flags: IngestFlags) =>
      withSession(
        command,
        async ({ catalog, job, show }) => {
          for (const path of flags.collection === undefined ? paths : [paths]) {
            const result = await ingest(catalog, path, { ...ingestOptionsOf(flags), ...job });
            noteReading(result);
            await show(result, describeIngest);
          }
        },
        { create: true },
      ),
    );
}

function describeIngest(result: IngestResult): string[] {
  const { collection, format, assets, partitions, skipped, revision } = result;
  const changes = [
    [result.added, 'new'],
    [result.changed, 'changed'],
    [result.missing, 'missing'],
    [result.linksAdded, 'links added'],
    [result.linksRetired, 'links retired'],
  ] as const;
  const changed = changes.filter(([count]) => count > 0).map(([count, what]) => `${formatCount(count)} ${what}`);
  const lines = [
    `${collection}: ${countOf(assets, 'asset')}, read as ${format} (${changed.join(', ') || 'no change to assets or links'}; revision ${revision}).`,
  ];
  const sizes = Object.entries(partitions).map(([name, size]) => `${name} ${formatCount(size)}`);
  if (sizes.length > 0) lines.push(`Its partitions are the split "${collection}": ${sizes.join(', ')}.`);
  if (skipped.length > 0) {
    // Unread media matter more than stray files.
    const shown = skipped.toSorted((a, b) => Number(!a.unread) - Number(!b.unread)).slice(0, MOST_SKIPPED_SHOWN);
    lines.push(`Skipped ${formatCount(skipped.length)}:`, ...shown.map(({ path, reason }) => `  ${path}: ${reason}`));
    if (skipped.length > shown.length)
      lines.push(`  and ${formatCount(skipped.length - shown.length)} more, which --json lists`);
  }
  return lines;
}
