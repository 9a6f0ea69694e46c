import { isSha256 } from '../model/digest.js';
import { listProblems, UserError } from '../model/errors.js';
import { sortedDistinct } from '../model/order.js';
import { readNameList } from './name-lists.js';
import { isTableFile, readTable } from './table/read-table.js';

/** One picture or record, with nothing that names or shows it. */
export interface InventoryEntry {
  sha256?: string;
  contentHash?: string;
  fingerprint?: string;
}

export interface Inventory {
  /** Of bytes and of decoded content alike. */
  hashes: Set<string>;
  fingerprints: string[];
}

/** Each distinct entry as a line of JSON with every field, sorted so that the order tells nothing. */
export function inventoryLines(entries: readonly InventoryEntry[]): string[] {
  const lines = entries.map(({ sha256 = null, contentHash = null, fingerprint = null }) =>
    JSON.stringify({ sha256, contentHash, fingerprint }),
  );
  return sortedDistinct(lines);
}

/** Reads an inventory of ours, a manifest, a table with a `sha256` column, or what `sha256sum` writes. */
export async function readInventory(file: string): Promise<Inventory> {
  const names = (await readNameList(file)).map(({ name }) => name.toLowerCase());
  const strays = names.filter((name) => !isSha256(name));
  if (strays.length > 0) {
    throw new UserError(
      'BAD_INVENTORY',
      listProblems(`${file} lists what is no SHA-256:`, strays),
      'Give a file from `unseen export --format inventory`, a table with a sha256 column, or one SHA-256 a line.',
    );
  }
  return { hashes: new Set(names), fingerprints: isTableFile(file) ? await readFingerprints(file) : [] };
}

async function readFingerprints(file: string): Promise<string[]> {
  const table = await readTable(file);
  const column = table.columns.indexOf('fingerprint');
  const fingerprints: string[] = [];
  if (column < 0) return fingerprints;
  for await (const rows of table.rows())
    for (const { cells } of rows) if (cells[column]) fingerprints.push(cells[column]);
  return fingerprints;
}
