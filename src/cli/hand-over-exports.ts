import { UserError } from '../model/errors.js';
import { countOf, listOf } from '../model/phrases.js';
import type { Session } from './session.js';

/** The formats of `export` that hold no dataset and no manifest. */
export const HAND_OVER_FORMATS = ['public', 'inventory'] as const;

/** Runs `export` for one of those formats. @returns false for any other. */
export async function exportForHandOver(
  { catalog, job, show }: Session,
  name: string,
  { format, out, partition }: { format: string; out: string; partition?: string[] },
): Promise<boolean> {
  if (partition && format !== 'inventory') {
    throw new UserError('USAGE', 'Only an inventory can be of some partitions.', 'Leave out --partition.');
  }
  if (!HAND_OVER_FORMATS.some((each) => each === format)) return false;
  const { exportInventory, exportPublic } = await import('../catalog/audit/index.js');
  const result = await (format === 'public'
    ? exportPublic(catalog, name, { out, ...job })
    : exportInventory(catalog, name, { out, partitions: partition, ...job }));
  await show(result, ({ files, assets }) => [
    `Wrote ${listOf(files)} for ${countOf(assets, 'asset')} to ${result.out}.`,
  ]);
  return true;
}
