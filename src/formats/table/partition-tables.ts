import { basename, join } from 'node:path';
import { groupBy } from '../../model/batches.js';
import type { ReadOptions } from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { extensionOf, folderOf, stemOf } from '../../model/file-names.js';
import { listOf } from '../../model/phrases.js';
import { fieldSpelt } from '../fields/field-names.js';
import { partitionInName, readLayout } from '../folder/layout.js';
import type { FolderListing } from '../folder/walk.js';
import { openNameList } from './name-list.js';
import { isTableFile, readTable } from './read-table.js';
import type { Table } from './table.js';

const KEY_FIELD = /^(derived_from|source|recording|session|identity|same_as|entity:.*)$/;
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
  return isTableFile(file) || hasHeader ? table : openNameList(file);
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
 * The tables that divide a folder's pictures into partitions, such as `train.csv` and `test.csv` beside `images/`. None
 * unless each of them names some of the pictures. Where folders divide them already, each table must name pictures of
 * its own partition, and the tables must add keys.
 */
export async function openSplittingTables(listing: FolderListing, options: ReadOptions): Promise<Table[]> {
  const paths = partitionTablesIn(listing);
  if (new Set(paths.map(partitionOfTable)).size < 2 || findAlternatives(paths)) return [];
  const layout = readLayout(listing.media);
  const isDivided = [...layout.values()].some(({ partition }) => partition !== undefined);
  const media = groupBy(listing.media, (path) => layout.get(folderOf(path))?.partition);
  const namesMedia = ({ file, sample }: Table): boolean => {
    const own = media.get(isDivided ? partitionOfTable(file) : undefined);
    const stems = new Set(own?.map((path) => stemOf(path).normalize()));
    return sample.some(({ cells }) => cells.some((cell) => stems.has(stemOf(cell.replaceAll('\\', '/')).normalize())));
  };
  const opened = await Promise.allSettled(paths.map((path) => openTableOrList(join(listing.root, path), options)));
  const tables = opened.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  const isWanted = !isDivided || (options.table === undefined && tables.some((table) => givesKeys(table, options)));
  return isWanted && tables.length === paths.length && tables.every(namesMedia) ? tables : [];
}

/** Whether a table may tie assets together: by a column's usual name, or because the user maps its columns. */
function givesKeys({ columns }: Table, { map = {} }: ReadOptions): boolean {
  return Object.keys(map).length > 0 || columns.some((name) => KEY_FIELD.test(fieldSpelt(name)?.field ?? ''));
}
