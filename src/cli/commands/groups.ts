import type { Command } from 'commander';
import type { NodeName } from '../../catalog/core/nodes.js';
import { describeGroup, type GroupDetail } from '../../catalog/grouping/group-detail.js';
import { type GroupOptions, type GroupSummary, listGroups } from '../../catalog/grouping/groups.js';
import type { GroupFlag } from '../../grouping/flags.js';
import { batchesOf } from '../../model/batches.js';
import { sumOf } from '../../model/counting.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import { claimOption, nodeName, revisionOption, wholeNumber } from '../arguments.js';
import { printJsonLines, printLines, tableLines } from '../output.js';
import { withSession } from '../session.js';

const GROUPS_SHOWN = 20;
const ASSETS_SHOWN = 20;
const BRIDGES_SHOWN = 5;
const LINES_PER_WRITE = 5_000;
const FLAG_WORDS: Record<GroupFlag, string> = { OVERSIZED: 'oversized', LONG_CHAIN: 'long chain' };

interface Flags extends GroupOptions {
  minSize?: number;
  limit?: number;
}

export function define(command: Command): void {
  command
    .description('list the groups, largest first, or show what holds one together')
    .argument('[group]', "a group's ID, or any asset in it", nodeName)
    .addOption(claimOption())
    .option('--min-size <n>', 'only groups of at least this many assets', wholeNumber)
    .option('--limit <n>', `how many to list (default: ${GROUPS_SHOWN}, or all with --json)`, wholeNumber)
    .addOption(revisionOption())
    .action((name: NodeName | undefined, flags: Flags) =>
      withSession(command, async ({ catalog, json, show }) => {
        if (name) return show(await describeGroup(catalog, name, flags), describeOne);
        const groups = await listGroups(catalog, flags);
        if (!json) return printLines(describeAll(groups, flags.limit ?? GROUPS_SHOWN));
        for (const batch of batchesOf(groups.slice(0, flags.limit), LINES_PER_WRITE)) await printJsonLines(batch);
      }),
    );
}

function describeFlags({ flags }: GroupSummary): string {
  return flags.map((flag) => FLAG_WORDS[flag]).join(', ');
}

function describeAll(groups: readonly GroupSummary[], limit: number): string[] {
  const assets = sumOf(groups, ({ size }) => size);
  const alone = groups.filter(({ size }) => size === 1).length;
  const rows = groups
    .slice(0, limit)
    .map((group) => [
      group.id,
      ...[group.size, group.diameter, group.bridges].map(formatCount),
      describeFlags(group),
      listOf(group.assets, 2),
    ]);
  return [
    `${countOf(assets, 'asset')} in ${countOf(groups.length, 'group')}, ${formatCount(alone)} of them of one asset.`,
    ...(rows.length > 0
      ? ['', ...tableLines([['group', 'assets', 'diameter', 'bridges', 'flags', 'members'], ...rows])]
      : []),
    ...(groups.length > limit
      ? [
          `and ${formatCount(groups.length - limit)} more. Use --limit or --json for them, or \`unseen groups GROUP\` for one.`,
        ]
      : []),
  ];
}

function describeOne(group: GroupDetail): string[] {
  const { id, claim, size, diameter, bridges, assets, weakest } = group;
  const flags = describeFlags(group);
  return [
    `Group ${id} under the claim "${claim}": ${countOf(size, 'asset')}, diameter ${diameter}, ${countOf(bridges, 'bridge')}${flags && ` (${flags})`}.`,
    ...assets.slice(0, ASSETS_SHOWN).map((asset) => `  ${asset}`),
    ...(size > ASSETS_SHOWN ? [`  and ${formatCount(size - ASSETS_SHOWN)} more, which --json lists`] : []),
    ...(bridges > 0 ? ['', 'Each of these alone holds two parts together:'] : []),
    ...weakest
      .slice(0, BRIDGES_SHOWN)
      .map((step) => `  ${formatCount(step.assetsAtFrom)} and ${countOf(step.assetsAtTo, 'asset')}: ${step.sentence}`),
  ];
}
