import type { Command } from 'commander';
import { type ScanResult, scan } from '../../catalog/scan/scan.js';
import type { Shard } from '../../catalog/scan/shard.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import { wholeNumber } from '../arguments.js';
import { listReasons } from '../asset-reasons.js';
import {
  addEmbeddingOptions,
  describeRelated,
  type EmbeddingFlags,
  runEmbeddingOptions,
} from '../embedding-options.js';
import { withSession } from '../session.js';
import { runShard, shardOption } from '../shard-option.js';

interface Flags extends EmbeddingFlags {
  maxPixels?: number;
  shard?: Shard;
}

export function define(command: Command): void {
  addEmbeddingOptions(command)
    .description('fingerprint what is new, and find identical files, copies and scenes')
    .option('--max-pixels <n>', 'list larger pictures as unchecked (default: 300 million)', wholeNumber)
    .addOption(shardOption())
    .action(({ maxPixels, shard, ...flags }: Flags) =>
      withSession(command, async (session) => {
        if (shard) return runShard(session, shard, maxPixels);
        const result = await scan(session.catalog, { ...session.job, maxPixels });
        const related = await runEmbeddingOptions(session, flags);
        await session.show({ ...result, revision: related.at(-1)?.revision ?? result.revision, related }, () => [
          ...describeScan(result),
          ...related.flatMap(describeRelated),
        ]);
      }),
    );
}

function describeScan({ scanned, blank, unreadable, unchecked, edges, pending, scenes }: ScanResult): string[] {
  if (scanned === 0) return ['Nothing new to scan.'];
  const found = Object.entries(edges).flatMap(([kind, count]) => (count > 0 ? countOf(count, `${kind} edge`) : []));
  if (scenes > 0) found.push(countOf(scenes, 'scene'));
  return [
    `Scanned ${countOf(scanned, 'asset')} and found ${found.length > 0 ? listOf(found) : 'nothing new'}.`,
    ...(pending > 0 ? [`Edges to review: ${formatCount(pending)}. See \`unseen queue\`.`] : []),
    ...(blank > 0 ? [`Blank, and so matched with nothing: ${countOf(blank, 'picture')}.`] : []),
    ...listReasons('Could not be read:', unreadable),
    ...listReasons('Compared by their bytes only:', unchecked),
  ];
}
