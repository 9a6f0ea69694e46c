import { UserError } from '../model/errors.js';
import { mapColumns } from './fields/map-columns.js';
import { requireFile } from './require-file.js';
import { isTableFile, readTable } from './table/read-table.js';
import { readLines } from './table/text.js';

/** An asset, group, entity or hash that a list names, with the partition that its row gives. */
export interface ListedName {
  name: string;
  partition?: string;
}

/** A line of `sha256sum` output. */
const CHECKSUM_LINE = /^\\?([0-9a-f]{64})\s/i;

/**
 * Reads a list of names: one a line, the output of `sha256sum`, or a table with an `id`, `sha256` or `path` column,
 * such as a hash inventory or a manifest.
 */
export async function readNameList(file: string): Promise<ListedName[]> {
  requireFile(file);
  const names = (isTableFile(file) && (await readNameColumn(file))) || (await readNameLines(file));
  if (names.length > 0) return names;
  throw new UserError(
    'EMPTY_LIST',
    `${file} names nothing.`,
    'Give one ID or SHA-256 a line, or a table with an id column.',
  );
}

async function readNameLines(file: string): Promise<ListedName[]> {
  return (await readLines(file)).map(({ text }) => ({ name: CHECKSUM_LINE.exec(text)?.[1] ?? text }));
}

/** Nothing where the file has no header that names a column of ours, as a bare list saved as CSV has not. */
async function readNameColumn(file: string): Promise<ListedName[] | undefined> {
  const table = await readTable(file);
  const mapped = mapColumns(table);
  const [sha256, partition, pixels] = [mapped.get('sha256'), mapped.get('split'), table.columns.indexOf('contentHash')];
  const own = mapped.get('id') ?? (table.columns.includes('group') ? table.columns.indexOf('group') : undefined);
  const path = /path|file|image|name/i.test(table.columns[mapped.get('path') ?? -1] ?? '')
    ? mapped.get('path')
    : undefined;
  if ((sha256 ?? own ?? path) === undefined) return undefined;
  const names: ListedName[] = [];
  for await (const rows of table.rows()) {
    for (const { cells } of rows) {
      const name = cells[sha256 ?? -1] || cells[own ?? path ?? -1];
      for (const each of [name, cells[pixels]])
        if (each) names.push({ name: each, partition: cells[partition ?? -1] || undefined });
    }
  }
  return names;
}
