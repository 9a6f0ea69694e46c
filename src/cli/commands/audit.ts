import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { type AuditOptions, auditPath, auditSplit } from '../../catalog/audit/audit.js';
import { publicAudit } from '../../catalog/audit/public.js';
import { UserError } from '../../model/errors.js';
import { auditReport, REPORT_SIGNATURE } from '../../report/audit-report.js';
import { claimOption, decimalNumber, repeated, revisionOption, wholeNumber } from '../arguments.js';
import { addVerdictOptions, type VerdictFlags } from '../audit-options.js';
import { describeAudit, exitCodeOf } from '../audit-summary.js';
import { addIngestOptions, type IngestFlags, ingestOptionsOf, noteReading } from '../ingest-options.js';
import { checkReplaceable, writeOutput } from '../output-file.js';
import { catalogArgs, withSession } from '../session.js';

interface Flags
  extends IngestFlags,
    VerdictFlags,
    Pick<AuditOptions, 'claim' | 'revision' | 'nearby' | 'maturityDays' | 'maxAssets'> {
  split?: string;
  against?: string[];
  details?: boolean;
  report?: string;
  public?: boolean;
}

const HINT = 'For every finding and its remedy add --details, or --report FILE.html for a page with pictures.';

export function define(command: Command): void {
  command
    .description('find what leaks between the partitions of a dataset or a split')
    .argument('[path...]', 'a folder, dataset or table that has partitions; several need --collection')
    .option('--split <name>', 'audit a split in the catalog instead; NAME@2 for a version')
    .addOption(claimOption())
    .option('--details', 'print every finding with its evidence and remedy')
    .option('--report <file>', 'also write a self-contained HTML page, with the leaked pairs side by side')
    .option('--public', 'give only totals and keyed IDs, in the result and in the report');
  addVerdictOptions(command)
    .option('--against <corpus>', 'a collection or an inventory file that a model may have seen; repeatable', repeated)
    .option('--nearby <k>', 'count frames within this many frames or seconds of training (default: 5)', decimalNumber)
    .option('--maturity-days <days>', 'how long a label takes to settle', decimalNumber)
    .option('--max-assets <n>', 'asset IDs listed per finding in the JSON (default: 100)', wholeNumber)
    .addOption(revisionOption());
  addIngestOptions(command).action((paths: string[], flags: Flags) => run(command, paths, flags));
}

function run(command: Command, paths: string[], flags: Flags): Promise<void> {
  checkUsage(paths, flags);
  if (flags.report !== undefined) checkReplaceable(flags.report, 'report', REPORT_SIGNATURE);
  const { claim, allow, failOn, require, revision, nearby, maturityDays, maxAssets, against = [] } = flags;
  const isFile = (name: string): boolean => statSync(name, { throwIfNoEntry: false })?.isFile() ?? false;
  const corpora = { against: against.filter((name) => !isFile(name)), inventories: against.filter(isFile) };
  const options = { claim, allow, failOn, require, revision, nearby, maturityDays, maxAssets, ...corpora };
  const commonArgs = catalogArgs(command);
  return withSession(
    command,
    async ({ catalog, job, show }) => {
      const full = await (flags.split === undefined
        ? auditPath(catalog, paths, { ...options, ...ingestOptionsOf(flags), ...job, onIngested: noteReading })
        : auditSplit(catalog, flags.split, { ...options, ...job }));
      const audit = flags.public ? await publicAudit(catalog, full) : full;
      const hint = flags.details || flags.report ? undefined : HINT;
      await show(audit, () => describeAudit(audit, { details: flags.details, commonArgs, hint }));
      if (flags.report !== undefined) writeOutput(flags.report, 'report', await auditReport(catalog, audit));
      process.exitCode = exitCodeOf(audit);
    },
    { create: flags.split === undefined },
  );
}

function checkUsage(paths: readonly string[], flags: Flags): void {
  const refuse = (message: string, remedy: string): never => {
    throw new UserError('USAGE', message, remedy);
  };
  if ((paths.length === 0) === (flags.split === undefined)) {
    refuse('An audit takes a path or a split.', 'Run `unseen audit PATH` or `unseen audit --split NAME`.');
  }
  if (flags.split !== undefined && Object.values(ingestOptionsOf(flags)).some((value) => value !== undefined)) {
    refuse('Options for reading a dataset have no effect on --split.', 'Give them to `unseen ingest PATH` first.');
  }
  if (flags.split === undefined && flags.revision !== undefined) {
    refuse('A path is audited as it is now.', 'Use --revision with --split.');
  }
}
