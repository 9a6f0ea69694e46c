import { InvalidArgumentError, Option } from 'commander';
import { fingerprintShard, type Shard, type ShardResult } from '../catalog/scan/shard.js';
import { countOf } from '../model/phrases.js';
import { listReasons } from './asset-reasons.js';
import type { Session } from './session.js';

export function shardOption(): Option {
  return new Option('--shard <i/n>', 'only fingerprint share I of N into the cache, for a later scan to match')
    .argParser(parseShard)
    .conflicts(['model', 'vectors']);
}

function parseShard(text: string): Shard {
  const [, index, count] = /^(\d{1,9})\/(\d{1,9})$/.exec(text) ?? [];
  if (!index) throw new InvalidArgumentError('Give two whole numbers, such as 2/8.');
  return { index: Number(index), count: Number(count) };
}

export async function runShard({ catalog, job, show }: Session, shard: Shard, maxPixels?: number): Promise<void> {
  await show(await fingerprintShard(catalog, shard, { ...job, maxPixels }), describeShard);
}

function describeShard({ shard, assets, unreadable }: ShardResult): string[] {
  return [
    `Shard ${shard.index}/${shard.count} looked at ${countOf(assets, 'asset')}. Once all have run, run \`unseen scan\`.`,
    ...listReasons('Could not be read:', unreadable),
  ];
}
