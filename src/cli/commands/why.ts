import { type Command, Option } from 'commander';
import type { NodeName } from '../../catalog/core/nodes.js';
import type { Step } from '../../catalog/grouping/steps.js';
import { type Explanation, type WhyOptions, why } from '../../catalog/grouping/why.js';
import { whyPlaced } from '../../catalog/splits/why-placed.js';
import { claimOption, nodeName, revisionOption } from '../arguments.js';
import { withSession } from '../session.js';
import { describeWhyPlaced } from '../why-placed-summary.js';

export function define(command: Command): void {
  command
    .description('show the path that puts two assets in one group, or why a split has an asset where it is')
    .argument('<a>', "an asset's ID or file, or an entity as kind:key", nodeName)
    .argument('[b]', 'another', nodeName)
    .addOption(new Option('--split <name>', 'explain where this split, or NAME@2, puts the asset').conflicts('claim'))
    .addOption(claimOption())
    .addOption(revisionOption())
    .action((a: NodeName, b: NodeName | undefined, { split, ...options }: WhyOptions & { split?: string }) => {
      if ((b === undefined) === (split === undefined)) command.error('error: give either a second asset or --split');
      return withSession(command, async ({ catalog, show }) =>
        b === undefined
          ? show(await whyPlaced(catalog, a, split!, options), describeWhyPlaced)
          : show(await why(catalog, a, b, options), describeExplanation),
      );
    });
}

function numbered(steps: readonly Step[]): string[] {
  return steps.map(({ sentence }, i) => `  ${i + 1}. ${sentence}`);
}

function describeExplanation({ sentence, sameGroup, steps, wouldJoin, other, complete }: Explanation): string[] {
  const lines = [
    sentence,
    ...numbered(steps),
    ...wouldJoin.flatMap((hint) => [hint.sentence, ...numbered(hint.steps)]),
  ];
  if (other.length > 0)
    lines.push('This is also known, and joins no groups:', ...other.map((step) => `  ${step.sentence}`));
  if (!complete) lines.push('The search for what would join them stopped early: too much is connected to them.');
  else if (!sameGroup && wouldJoin.length === 0) lines.push('No stricter claim or pending edge would join them.');
  return lines;
}
