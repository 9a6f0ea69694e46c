import { basename, join } from 'node:path';
import { groupBy } from '../../model/batches.js';
import type { ReadOptions } from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { extensionOf, stemOf } from '../../model/file-names.js';
import { listOf } from '../../model/phrases.js';
import { fieldSpelt } from '../fields/field-names.js';
import { partitionInName, readLayout } from '../folder/layout.js';
import type { FolderListing } from '../folder/walk.js';
import { readNameList } from './name-list.js';
import { isTableFile, readTable } from './read-table.js';
import type { Table } from './table.js';

const SHARD = /\d+-of-\d+|(part|shard|chunk)[ _-]?\d/i;

export function isTableOrList(path: string): boolean {
  return isTableFile(path) || ['txt', 'lst', 'list'].includes(extensionOf(path));
}

/** A text file is a table if it has a header, as a spreadsheet's "Unicode text" does, and else a list of names. */
export async function openTableOrList(file: string, { map = {} }: ReadOptions): Promise<Table> {
  const expected = Object.values(map);
  const table = await readTable(file, expected);
  const hasHeader = table.columns.some(
    (name) => expected.includes(name) || ['id', 'path'].includes(fieldSpelt(name)?.field ?? ''),
  );
  return isTableFile(file) || hasHeader ? table : readNameList(file);
}

/** The partition that a table is named after: `train.csv`, `ucf101-test.txt`. */
export function partitionOfTable(file: string): string | undefined {
  return partitionInName(stemOf(basename(file)));
}

/** A folder's tables and lists that are named after partitions. */
export function partitionTablesIn({ others }: FolderListing): string[] {
  return others.filter((path) => isTableOrList(path) && partitionOfTable(path));
}

/** `trainlist01.txt` and `trainlist02.txt` are two ways to split one dataset. Read as one, everything would leak. */
export function refuseAlternatives(paths: readonly string[], folder: string): void {
  const rivals = findAlternatives(paths);
  if (!rivals) return;
  throw new UserError(
    'SEVERAL_SPLITS',
    `${folder} has several tables for one partition: ${listOf(rivals)}.`,
    'Name those that make up one split: `unseen ingest FILE... --collection NAME`, then `unseen audit --split NAME`.',
  );
}

function findAlternatives(paths: readonly string[]): string[] | undefined {
  return [...groupBy(paths, partitionOfTable).values()].find(
    (same) => same.length > 1 && !same.every((path) => SHARD.test(path)),
  );
}

/**
 * The tables that divide a folder's pictures into partitions where no folders do, such as `train.csv` and `test.csv`
 * beside `images/`. None unless each of them names some of the pictures.
 */
export async function openSplittingTables(listing: FolderListing, options: ReadOptions): Promise<Table[]> {
  const paths = partitionTablesIn(listing);
  if (new Set(paths.map(partitionOfTable)).size < 2 || findAlternatives(paths)) return [];
  if ([...readLayout(listing.media).values()].some(({ partition }) => partition !== undefined)) return [];
  const stems = new Set(listing.media.map((path) => stemOf(path).normalize()));
  const namesMedia = (table: Table): boolean =>
    table.sample.some(({ cells }) => cells.some((cell) => stems.has(stemOf(cell.replaceAll('\\', '/')).normalize())));
  const opened = await Promise.allSettled(paths.map((path) => openTableOrList(join(listing.root, path), options)));
  const tables = opened.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  return tables.length === paths.length && tables.every(namesMedia) ? tables : [];
}
