import type { Command } from 'commander';
import { EXPORT_FORMATS, type ExportOptions, exportSplit } from '../../catalog/export/export-split.js';
import { commaList, oneOf } from '../arguments.js';
import { describeExport } from '../export-summary.js';
import { exportForHandOver, HAND_OVER_FORMATS } from '../hand-over-exports.js';
import { interruption } from '../interruption.js';
import { warn } from '../output.js';
import { withSession } from '../session.js';

const FORMATS = [...EXPORT_FORMATS, ...HAND_OVER_FORMATS];

export function define(command: Command): void {
  command
    .description('write a split as a dataset, with its manifest')
    .argument('<name>', 'the split; NAME@2 for a version')
    .requiredOption('--format <format>', FORMATS.join(', '), oneOf(FORMATS))
    .requiredOption('--out <dir>', 'a new or empty folder')
    .option('--no-copy', "list the source's files where they are")
    .option('--partition <names>', 'inventory: list only these partitions', commaList)
    .option('--polygons', 'yolo, from another format: write outlines, not boxes')
    .option('--license <license>', "croissant: the dataset's licence (default: the one that all assets have)")
    .option('--url <url>', "croissant: the dataset's page")
    .option('--creator <name>', 'croissant: who made it')
    .option('--published <date>', 'croissant: when it was published, such as 2026-03-31')
    .action((name: string, flags: ExportOptions) =>
      withSession(command, async (session) => {
        if (await exportForHandOver(session, name, flags)) return;
        const { catalog, job, show } = session;
        const result = await exportSplit(catalog, name, { ...flags, ...job, signal: interruption() });
        await show(result, describeExport);
        for (const warning of [result.weakerClaim ?? [], result.warnings].flat()) warn(warning);
      }),
    );
}
