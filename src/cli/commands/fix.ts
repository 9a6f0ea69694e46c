import type { Command } from 'commander';
import { EXPORT_FORMATS } from '../../catalog/export/export-split.js';
import { type FixOptions, type FixResult, fix } from '../../catalog/export/fix.js';
import { KEPT_SIDES } from '../../model/split-settings.js';
import { claimOption, oneOf, wholeNumber } from '../arguments.js';
import { addVerdictOptions, type VerdictFlags } from '../audit-options.js';
import { describeAudit, exitCodeOf } from '../audit-summary.js';
import { describeExport } from '../export-summary.js';
import { addIngestOptions, type IngestFlags, ingestOptionsOf, noteReading } from '../ingest-options.js';
import { interruption } from '../interruption.js';
import { warn } from '../output.js';
import { catalogArgs, withSession } from '../session.js';
import { describeSplitResult } from '../split-summary.js';

type Flags = IngestFlags & VerdictFlags & Pick<FixOptions, 'out' | 'keep' | 'resplit' | 'seed' | 'format' | 'claim'>;

export function define(command: Command): void {
  command
    .description("repair a dataset's leaks, and write a clean copy in the same format")
    .argument('<path>', 'a folder, dataset or table that has partitions')
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--keep <side>', 'test (default) or train: the side that stays whole', oneOf(KEPT_SIDES))
    .option('--resplit', "make a fresh split in the dataset's proportions, in place of a repair")
    .option('--seed <n>', 'for another fresh split', wholeNumber)
    .option('--format <format>', "to write another format than the dataset's own", oneOf(EXPORT_FORMATS))
    .addOption(claimOption());
  addIngestOptions(addVerdictOptions(command)).action((path: string, flags: Flags) =>
    withSession(
      command,
      async ({ catalog, job, show }) => {
        const result = await fix(catalog, path, {
          ...flags,
          ...ingestOptionsOf(flags),
          ...job,
          signal: interruption(),
          onIngested: noteReading,
          commandArgs: process.argv.slice(2),
        });
        await show(result, () => describeFix(result, catalogArgs(command)));
        for (const warning of [...result.warnings, ...result.export.warnings]) warn(warning);
        process.exitCode = exitCodeOf(result.auditAfter);
      },
      { create: true },
    ),
  );
}

function describeFix(result: FixResult, commonArgs: string[]): string[] {
  const { auditBefore, auditAfter } = result;
  const [headline, ...causes] = describeAudit(auditAfter, { commonArgs });
  return [
    `Before: ${auditBefore.headline}`,
    '',
    ...describeSplitResult(result),
    '',
    ...describeExport(result.export),
    `After: ${headline}`,
    ...(auditAfter.verdict === 'clean' ? [] : causes),
  ];
}
