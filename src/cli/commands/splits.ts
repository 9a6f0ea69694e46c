import type { Command } from 'commander';
import type { ReadAt } from '../../catalog/core/view.js';
import { listSplits, listSplitVersions } from '../../catalog/splits/read-splits.js';
import { formatCount, listOf } from '../../model/phrases.js';
import type { Split } from '../../model/split.js';
import { revisionOption } from '../arguments.js';
import { printJsonLines, printLines, tableLines } from '../output.js';
import { withSession } from '../session.js';

export function define(command: Command): void {
  command
    .description('list the splits, or the versions of one')
    .argument('[name]', 'the split whose versions to list')
    .addOption(revisionOption())
    .action((name: string | undefined, options: ReadAt) =>
      withSession(command, async ({ catalog, json }) => {
        const splits = await (name === undefined
          ? listSplits(catalog, options)
          : listSplitVersions(catalog, name, options));
        return json ? printJsonLines(splits) : printLines(describeSplits(splits));
      }),
    );
}

function describeSplits(splits: readonly Split[]): string[] {
  if (splits.length === 0) return ['There are no splits. Make one with `unseen split NAME`.'];
  const rows = splits.map((split) => [
    split.name,
    String(split.version),
    `${split.state.toLowerCase()}${split.redacted ? ', redacted' : ''}`,
    split.settings?.strategy ?? '',
    `${split.claim?.name ?? ''}${split.weakerClaim ? ', weaker' : ''}`,
    listOf(split.partitions.map(({ name, assets }) => `${name} ${formatCount(assets)}`)),
    formatCount(split.excludedAssets),
    split.frozen?.checksum ?? '',
  ]);
  return tableLines([
    ['split', 'version', 'state', 'strategy', 'claim', 'partitions', 'left out', 'checksum'],
    ...rows,
  ]);
}
