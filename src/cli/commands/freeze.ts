import type { Command } from 'commander';
import { type FreezeOptions, type FreezeResult, freezeSplit } from '../../catalog/splits/freeze-split.js';
import { formatCount } from '../../model/phrases.js';
import { addVerdictOptions } from '../audit-options.js';
import { tableLines, warn } from '../output.js';
import { withSession } from '../session.js';
import { describeSplitHeading } from '../split-summary.js';

export function define(command: Command): void {
  command
    .description('audit a split once more and, if it is clean, fix it for good')
    .argument('<name>', 'the split')
    .option('--label-guide <name>', "the label guide to record (default: the catalog's only one)");
  addVerdictOptions(command).action((name: string, options: FreezeOptions) =>
    withSession(command, async ({ catalog, job, show }) => {
      const result = await freezeSplit(catalog, name, { ...options, ...job });
      await show(result, describeFreeze);
      for (const warning of result.warnings) warn(warning);
    }),
  );
}

function describeFreeze({ split, checksum, alreadyFrozen }: FreezeResult): string[] {
  const { revision, waivers, labelGuide, partitions } = split.frozen!;
  const rows = partitions.map((each, i) => [each.name, formatCount(split.partitions[i]!.assets), each.checksum]);
  return [
    describeSplitHeading(split),
    ...(split.weakerClaim ? [split.weakerClaim] : []),
    `${alreadyFrozen ? 'It was frozen already, having audited' : 'It audited'} clean at revision ${revision}${waivers.length > 0 ? `, with waivers for ${waivers.join(', ')}` : ''}.`,
    ...(labelGuide ? [`Label guide: ${labelGuide.name}, version ${labelGuide.version}.`] : []),
    `Checksum: ${checksum}`,
    ...tableLines([['partition', 'assets', 'checksum of content and annotations'], ...rows]),
  ];
}
