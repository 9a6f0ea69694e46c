import { readDataset } from '../../src/formats/read-dataset.js';
import type { DeliveredRow, ReadOptions } from '../../src/model/delivery.js';
import { scratchPath } from './scratch.js';

/** A dataset as it is read, before any catalog sees it. */
export async function delivered(path: string, options: ReadOptions = {}, catalogDir = scratchPath()) {
  const delivery = await readDataset(path, options, { catalogDir });
  const rows: DeliveredRow[] = [];
  for await (const batch of delivery.rows) rows.push(...batch);
  return { ...delivery, ...delivery.notes, rows };
}

/** A row's links as `kind:target`, with a question mark on those that are pending. */
export function linksOf(row: DeliveredRow) {
  return (row.links ?? []).map(({ kind, target, pending }) => `${kind}:${target}${pending ? '?' : ''}`).sort();
}

/** Files whose content does not matter. */
export function emptyFiles(...paths: string[]) {
  return Object.fromEntries(paths.map((path) => [path, '']));
}
