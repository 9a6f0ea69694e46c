import type { Command } from 'commander';
import { type ForgetResult, forget } from '../../catalog/forget/forget.js';
import { countOf, listOf } from '../../model/phrases.js';
import { nodeName } from '../arguments.js';
import { withSession } from '../session.js';

export function define(command: Command): void {
  command
    .description('erase an asset, or an identity with all its assets, from the catalog and its history, for good')
    .argument('<name...>', "an asset's ID or file, or an entity such as identity:P17")
    .option('--dry-run', 'only show what would be erased')
    .action((names: string[], { dryRun }: { dryRun?: boolean }) =>
      withSession(command, async ({ catalog, show }) => {
        await show(await forget(catalog, names.map(nodeName), { dryRun }), describeForgetting);
      }),
    );
}

function describeForgetting({ assets, entities, relatives, splits, dryRun }: ForgetResult): string[] {
  const erased = dryRun ? 'Would erase' : 'Erased';
  return [
    `${erased} ${countOf(assets.length, 'asset')}${assets.length > 0 ? `: ${listOf(assets)}` : ''}.`,
    entities.length > 0 && `${erased} ${countOf(entities.length, 'key')}: ${listOf(entities)}.`,
    relatives.length > 0 && `Not covered, though copies, crops or originals of these: ${listOf(relatives)}.`,
    splits.length > 0 && `Marked as redacted: ${listOf(splits)}.`,
    !dryRun && 'Your own files and tables, earlier exports and backups were not touched: remove it from them too.',
  ].filter((line) => line !== false);
}
