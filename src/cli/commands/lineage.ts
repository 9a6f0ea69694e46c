import type { Command } from 'commander';
import type { NodeName } from '../../catalog/core/nodes.js';
import {
  DEFAULT_LINEAGE_LIMIT,
  type Lineage,
  type LineageOptions,
  type LineageStep,
  lineage,
} from '../../catalog/grouping/lineage.js';
import { groupBy } from '../../model/batches.js';
import { nodeName, revisionOption, wholeNumber } from '../arguments.js';
import { withSession } from '../session.js';

const STEPS_SHOWN = 50;
const DEEPEST_INDENT = 12;

export function define(command: Command): void {
  command
    .description('show where an asset or entity comes from, and what comes from it')
    .argument('<asset>', "an asset's ID or file, or an entity as kind:key", nodeName)
    .option('--depth <n>', 'follow at most this many links in a row', wholeNumber)
    .option(
      '--limit <n>',
      `the most steps each way (default: ${STEPS_SHOWN}, or ${DEFAULT_LINEAGE_LIMIT} with --json)`,
      wholeNumber,
    )
    .addOption(revisionOption())
    .action((name: NodeName, options: LineageOptions) =>
      withSession(command, async ({ catalog, json, show }) => {
        const limit = options.limit ?? (json ? undefined : STEPS_SHOWN);
        await show(await lineage(catalog, name, { ...options, limit }), describeLineage);
      }),
    );
}

function describeLineage({ node, ancestors, descendants, similar, truncated }: Lineage): string[] {
  const section = (title: string, list: Lineage['truncated'][number], lines: string[]): string[] =>
    lines.length === 0
      ? []
      : ['', title, ...lines, ...(truncated.includes(list) ? ['  and more: raise --limit to see them'] : [])];
  const sections = [
    ...section('Ancestors:', 'ancestors', treeLines(node.id, ancestors)),
    ...section('Descendants:', 'descendants', treeLines(node.id, descendants)),
    ...section(
      'Similar:',
      'similar',
      similar.map(({ sentence }) => `  ${sentence}`),
    ),
  ];
  return sections.length > 0 ? [node.id, ...sections] : [`${node.id} has no links or edges.`];
}

/** Each step under the one that led to it. A node that is reached twice is unfolded once. */
function treeLines(root: string, steps: readonly LineageStep[]): string[] {
  const onward = groupBy(steps, ({ from }) => from.id);
  const unfold = (id: string): LineageStep[] => {
    const next = onward.get(id) ?? [];
    onward.delete(id);
    return next.reverse();
  };
  const lines: string[] = [];
  for (let stack = unfold(root), step = stack.pop(); step; step = stack.pop()) {
    lines.push(`${'  '.repeat(Math.min(step.depth, DEEPEST_INDENT))}${step.sentence}`);
    for (const next of unfold(step.to.id)) stack.push(next);
  }
  return lines;
}
