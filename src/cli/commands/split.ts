import type { Command } from 'commander';
import { createSplit } from '../../catalog/splits/create-split.js';
import { commandLine } from '../../model/command-line.js';
import { warn } from '../output.js';
import { withSession } from '../session.js';
import { addSplitFlags, type SplitFlags, splitOptionsOf } from '../split-flags.js';
import { describeSplitResult } from '../split-summary.js';

export function define(command: Command): void {
  command.description('make a draft split of whole groups').argument('<name>', 'a new name, or a draft to replace');
  addSplitFlags(command).action((name: string, flags: SplitFlags) =>
    withSession(command, async ({ catalog, job, show }) => {
      const result = await createSplit(catalog, name, { ...(await splitOptionsOf(flags)), ...job });
      const next = flags.dryRun ? 'The split was not stored.' : `Next: ${commandLine(['freeze', name])}`;
      await show(result, () => [...describeSplitResult(result), next]);
      for (const warning of result.warnings) warn(warning);
    }),
  );
}
