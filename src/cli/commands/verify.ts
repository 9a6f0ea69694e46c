import type { Command } from 'commander';
import { type Verification, verifyExport } from '../../catalog/splits/verify-export.js';
import { countOf, formatCount } from '../../model/phrases.js';
import { splitId } from '../../model/split.js';
import { EXIT_LEAKING } from '../output.js';
import { withoutCatalog } from '../without-catalog.js';

const MOST_PROBLEMS_SHOWN = 20;

export function define(command: Command): void {
  command
    .description('check an export, with no catalog: every checksum, and that nothing crosses a boundary')
    .argument('<dir>', "the export's folder")
    .option('--expect <checksum>', "the split's checksum as `freeze` gave it, or one partition's")
    .action((dir: string, { expect }: { expect?: string }) =>
      withoutCatalog(command, async ({ job, show }) => {
        const result = await verifyExport(dir, { expect, ...job });
        await show(result, describeVerification);
        if (!result.valid) process.exitCode = EXIT_LEAKING;
      }),
    );
}

function describeVerification({ valid, header, filesChecked, problems, problemCount, notes }: Verification): string[] {
  if (valid && header) {
    const checked = `${countOf(header.assets, 'asset')} and ${countOf(filesChecked, 'file')}`;
    return [
      `Verified ${splitId(header.split)}: ${checked} match their checksums, and nothing crosses under the claim "${header.claim.name}".`,
      `Checksum: ${header.checksum}`,
      ...notes,
    ];
  }
  const shown = problems.slice(0, MOST_PROBLEMS_SHOWN).map(({ message }) => `  ${message}`);
  const more = problemCount > shown.length ? [`  and ${formatCount(problemCount - shown.length)} more`] : [];
  return [`Failed, with ${countOf(problemCount, 'problem')}:`, ...shown, ...more];
}
