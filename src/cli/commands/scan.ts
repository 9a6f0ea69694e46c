import type { Command } from 'commander';
import { type ScanResult, scan, type UncheckedAsset } from '../../catalog/scan/scan.js';
import { listProblems } from '../../model/errors.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import { wholeNumber } from '../arguments.js';
import { withSession } from '../session.js';

interface Flags {
  maxPixels?: number;
}

export function define(command: Command): void {
  command
    .description('fingerprint what is new, and find identical files, copies and scenes')
    .option('--max-pixels <n>', 'list larger pictures as unchecked (default: 300 million)', wholeNumber)
    .action(({ maxPixels }: Flags) =>
      withSession(command, async ({ catalog, job, show }) => {
        await show(await scan(catalog, { ...job, maxPixels }), describeScan);
      }),
    );
}

function describeScan({ scanned, blank, unreadable, unchecked, edges, pending, scenes }: ScanResult): string[] {
  if (scanned === 0) return ['Nothing new to scan.'];
  const found = Object.entries(edges).flatMap(([kind, count]) => (count > 0 ? countOf(count, `${kind} edge`) : []));
  if (scenes > 0) found.push(countOf(scenes, 'scene'));
  return [
    `Scanned ${countOf(scanned, 'asset')} and found ${found.length > 0 ? listOf(found) : 'nothing new'}.`,
    ...(pending > 0 ? [`Edges to review: ${formatCount(pending)}. See \`unseen edges --status pending\`.`] : []),
    ...(blank > 0 ? [`Blank, and so matched with nothing: ${countOf(blank, 'picture')}.`] : []),
    ...listAssets('Could not be read:', unreadable),
    ...listAssets('Compared by their bytes only:', unchecked),
  ];
}

function listAssets(heading: string, assets: readonly UncheckedAsset[]): string[] {
  const lines = assets.map(({ id, reason }) => `${id}: ${reason}`);
  return lines.length > 0 ? [listProblems(heading, lines)] : [];
}
