import type { NodeNo } from '../model/asset.js';
import { isFold } from '../model/partition.js';
import type { Use } from '../model/use.js';
import type { Boundary } from './boundary.js';

/** The assets of a use: those that it lists, and those of its partitions. */
export function assetsOf(boundary: Boundary, { partitions, assets }: Pick<Use, 'partitions' | 'assets'>): NodeNo[] {
  return assets.concat(...partitions.map((name) => [...(boundary.members[boundary.partitions.indexOf(name)] ?? [])]));
}

/** Those of the assets that share a group with any of the others. */
export function relatedTo(boundary: Boundary, assets: readonly NodeNo[], others: readonly NodeNo[]): NodeNo[] {
  const isReached = new Uint8Array(boundary.snapshot.nodeCount);
  for (const other of others) isReached[boundary.rootOf[other]!] = 1;
  return assets.filter((asset) => isReached[boundary.rootOf[asset]!]);
}

/** The partitions kept for the final score: not `val` or a fold, which exist to be looked at again and again. */
export function testPartitions(boundary: Boundary): string[] {
  return boundary.evaluations.map(({ name }) => name).filter((name) => name !== 'val' && !isFold(name));
}

/** Whether a use read a score from, or probed, any asset of the partition. */
export function opens(boundary: Boundary, use: Use, partition: string): boolean {
  if (use.action === 'fit') return false;
  const index = boundary.partitions.indexOf(partition);
  return use.partitions.includes(partition) || use.assets.some((asset) => boundary.own.last[asset] === index);
}

/** The other uses of a use's run. */
export function runOf(uses: readonly Use[], { run }: Use): Use[] {
  return run === undefined ? [] : uses.filter((use) => use.run === run);
}

export const USE_COLUMNS = ['action', 'what', 'run', 'seed', 'recorded'];

export function useRow({ action, what, run = '', seed = '', at }: Use): string[] {
  return [action, what, run, seed, at];
}
