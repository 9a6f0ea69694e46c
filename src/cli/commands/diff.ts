import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { type DiffSide, diffExports, diffSplits, type SplitDiff } from '../../catalog/splits/diff-splits.js';
import { groupBy } from '../../model/batches.js';
import { MANIFEST_FILE } from '../../model/manifest.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import { withSession } from '../session.js';
import { withoutCatalog } from '../without-catalog.js';

const MOST_IDS_SHOWN = 3;
const MOST_KINDS_SHOWN = 10;

export function define(command: Command): void {
  const side = (text: string): DiffSide => (existsSync(join(text, MANIFEST_FILE)) ? { dir: text } : text);
  command
    .description('compare two splits, versions or exports')
    .argument('<from>', "a split as NAME or NAME@2, or an export's folder", side)
    .argument('<to>', 'another', side)
    .action((from: DiffSide, to: DiffSide) =>
      typeof from === 'string' || typeof to === 'string'
        ? withSession(command, async ({ catalog, show }) => show(await diffSplits(catalog, from, to), describeDiff))
        : withoutCatalog(command, async ({ show }) => show(await diffExports(from.dir, to.dir), describeDiff)),
    );
}

function describeDiff({
  from,
  to,
  added,
  removed,
  moved,
  relabelled,
  reannotated,
  replaced,
  unchanged,
}: SplitDiff): string[] {
  const place = (partition: string | null): string => partition ?? 'left out';
  const inPlace = ({ partition }: { partition: string | null }): string => place(partition);
  const sections = [
    section('added', added, inPlace),
    section('removed', removed, inPlace),
    section(
      'moved',
      moved,
      (each) => `${place(each.from)} to ${place(each.to)}${each.exclusion ? ` (${each.exclusion})` : ''}`,
    ),
    section(
      'relabelled',
      relabelled,
      (each) => `${inPlace(each)}, ${listOf(each.from) || 'none'} to ${listOf(each.to) || 'none'}`,
    ),
    section('re-annotated', reannotated, inPlace),
    section('with other bytes', replaced, inPlace),
  ].flat();
  return [
    `From ${from} to ${to}, ${sections.length > 0 ? '' : 'nothing differs: '}${countOf(unchanged, 'asset')} unchanged.`,
    ...sections,
  ];
}

/** A count, then the commonest kinds of the change with a few IDs each. `--json` lists them all. */
function section<Item extends { id: string }>(
  title: string,
  items: readonly Item[],
  kindOf: (item: Item) => string,
): string[] {
  if (items.length === 0) return [];
  const kinds = [...groupBy(items, kindOf)].sort(([, a], [, b]) => b.length - a.length);
  const lines = kinds.slice(0, MOST_KINDS_SHOWN).map(
    ([kind, ofKind]) =>
      `  ${kind}: ${listOf(
        ofKind.map(({ id }) => id),
        MOST_IDS_SHOWN,
      )}`,
  );
  if (kinds.length > lines.length) lines.push(`  and ${countOf(kinds.length - lines.length, 'more kind')}`);
  return [`${formatCount(items.length)} ${title}`, ...lines];
}
