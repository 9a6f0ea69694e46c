import { UserError } from '../../model/errors.js';
import { normalisePartition } from '../../model/partition.js';
import { listOf } from '../../model/phrases.js';
import type { Split } from '../../model/split.js';

/** A partition of the split, in any usual spelling. */
export function partitionOf({ name, partitions }: Split, given: string): string {
  const names = partitions.map((partition) => partition.name);
  const found = [given, normalisePartition(given)].find((each) => names.includes(each));
  if (found !== undefined) return found;
  throw new UserError('UNKNOWN_PARTITION', `"${name}" has no partition "${given}".`, `It has ${listOf(names, 20)}.`);
}
