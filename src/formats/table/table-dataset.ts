import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { DeliveredRow, ReadNotes, ReadOptions, Skipped } from '../../model/delivery.js';
import { extensionOf, stemOf } from '../../model/file-names.js';
import type { DatasetFormat, DatasetSource } from '../dataset-format.js';
import { FileFinder, leavesRoot, tidyPath } from '../folder/file-finder.js';
import { partitionInName, partitionInPath } from '../folder/layout.js';
import { mediaTypeOf } from '../folder/media-types.js';
import { describeOthers } from '../folder/other-files.js';
import { readNameList } from './name-list.js';
import { isTableFile, readTable } from './read-table.js';
import type { Table } from './table.js';
import { tableReader } from './table-reader.js';

/** A table or a list of names; or a folder without media whose tables or lists are named after partitions. */
export const TABLES: DatasetFormat = {
  recognise: (source) => tableFilesOf(source).length > 0,
  async read(source) {
    const { notes, options } = source;
    const root = source.isFolder ? source.path : dirname(source.path);
    const names = tableFilesOf(source);
    if (source.isFolder) notes.skipped = describeOthers(source.list(), new Set(names));
    // With --table, the mapping speaks of that table's columns.
    const own = options.table === undefined ? options : { dateOrder: options.dateOrder };
    const tables = await Promise.all(names.map((name) => openTableOrList(join(root, name), own)));
    return { format: 'table', root, rows: readRows(tables, root, own, notes), notes };
  },
};

function isList(path: string): boolean {
  return ['txt', 'lst', 'list'].includes(extensionOf(path));
}

function tableFilesOf(source: DatasetSource): string[] {
  const isReadable = (path: string): boolean => isTableFile(path) || isList(path);
  if (!source.isFolder) return [basename(source.path)].filter(isReadable);
  const { media, others } = source.list();
  return media.length > 0 ? [] : others.filter((path) => isReadable(path) && partitionInName(stemOf(path)));
}

async function openTableOrList(file: string, options: ReadOptions): Promise<Table> {
  return isList(file) ? readNameList(file) : readTable(file, Object.values(options.map ?? {}));
}

async function* readRows(
  tables: Table[],
  root: string,
  options: ReadOptions,
  notes: ReadNotes,
): AsyncGenerator<DeliveredRow[]> {
  const finder = new FileFinder(root);
  const missing: string[] = [];
  let found = 0;
  for (const table of tables) {
    const reader = await tableReader(table, options, notes);
    const partition = partitionInName(stemOf(basename(table.file)));
    for await (const batch of table.rows(reader.bad)) {
      const assets: DeliveredRow[] = [];
      for (const row of batch) {
        const written = reader.pathOf(row);
        const path = written === '' ? undefined : tidyPath(written, root);
        const onDisk = path === undefined ? undefined : finder.find(path);
        const asset: DeliveredRow = {
          id: undefined,
          facts: { type: 'RECORD' },
          partition,
          links: undefined,
          source: undefined,
          row: 0,
        };
        if (onDisk !== undefined) {
          asset.facts = { type: mediaTypeOf(onDisk) ?? 'IMAGE', path: onDisk };
          asset.onDisk = true;
          found++;
        } else if (path !== undefined) {
          asset.facts.path = path.normalize();
          missing.push(path);
        }
        reader.describe(asset, row);
        if (path !== undefined && !reader.hasSplit) asset.partition ??= partitionInPath(path);
        if (asset.id !== undefined || path !== undefined) assets.push(asset);
        else reader.bad.add(row.line, 'it has no ID and no path', 'Fill in one of them, or delete the row.');
      }
      yield assets;
    }
    reader.bad.throwIfAny();
  }
  noteMissingFiles(missing, found, root, notes);
}

/** A table none of whose files is here is a table of records. Where some are, the others went unchecked. */
export function noteMissingFiles(missing: string[], found: number, root: string, notes: ReadNotes): void {
  const isElsewhere = (path: string): boolean => leavesRoot(path) && existsSync(resolve(root, path));
  if (found > 0 || missing.slice(0, 100).some(isElsewhere)) {
    const skip = (path: string): Skipped => ({
      path,
      reason: isElsewhere(path)
        ? "outside the table's folder; give the folder that holds it, with --table"
        : 'not on disk',
      unread: true,
    });
    notes.skipped = notes.skipped.concat([...new Set(missing)].sort().map(skip));
  } else if (missing.length > 0) {
    notes.warnings.push(
      `None of the files named, such as ${missing[0]}, is in ${root}, so no pixels are compared. If they are elsewhere, give their folder, with --table.`,
    );
  }
}
