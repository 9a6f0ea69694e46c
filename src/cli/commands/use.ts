import type { Command } from 'commander';
import { listUses, type RecordedUse, recordUse } from '../../catalog/audit/uses.js';
import { readListFiles } from '../../catalog/splits/list-files.js';
import { countOf } from '../../model/phrases.js';
import { USE_ACTIONS, type UseAction } from '../../model/use.js';
import { commaList, oneOf } from '../arguments.js';
import { printJsonLines, printLines, tableLines } from '../output.js';
import { withSession } from '../session.js';

interface Flags {
  on?: string[];
  assets?: string;
  run?: string;
  seed?: string;
}

export function define(command: Command): void {
  command
    .description('record what training code did with a split, for the audit to check; or list the record')
    .argument('<split>')
    .argument('[action]', 'fit, evaluate, select or probe; without it, list the uses', oneOf(USE_ACTIONS))
    .argument('[what]', 'what was fitted or measured, such as scaler or resnet-50')
    .option('--on <partitions>', 'the partitions that were used', commaList)
    .option('--assets <file>', 'a file with the IDs of the assets that were used, one a line')
    .option('--run <name>', 'ties the uses of one experiment together')
    .option('--seed <seed>', 'the random seed')
    .action((split: string, action: UseAction | undefined, what: string | undefined, flags: Flags) => {
      if (what === undefined && (action !== undefined || Object.keys(flags).length > 0)) {
        command.error('error: name the action and what it was for, as in: use NAME fit scaler --on train');
      }
      return withSession(command, async ({ catalog, json, show }) => {
        if (action === undefined || what === undefined) {
          const uses = await listUses(catalog, split);
          return json ? printJsonLines(uses) : printLines(describeUses(uses));
        }
        const { on: partitions, run, seed } = flags;
        const assets = flags.assets === undefined ? [] : await readListFiles([flags.assets]);
        const use = await recordUse(catalog, split, { action, what, partitions, assets, run, seed });
        await show(use, () => describeUses([use]));
      });
    });
}

function describeUses(uses: readonly RecordedUse[]): string[] {
  const rows = uses.map(({ at, action, what, partitions, assetCount, run = '', seed = '' }) => {
    const data = [...partitions, ...(assetCount > 0 ? [countOf(assetCount, 'asset')] : [])];
    return [at, action, what, data.join(', '), run, seed];
  });
  return rows.length === 0
    ? ['No use is on record.']
    : tableLines([['recorded', 'action', 'what', 'on', 'run', 'seed'], ...rows]);
}
