import { basename, dirname, join } from 'node:path';
import type { DeliveredRow } from '../../model/delivery.js';
import { listOf } from '../../model/phrases.js';
import type { DatasetFormat, DatasetSource } from '../dataset-format.js';
import { FileFinder } from '../folder/file-finder.js';
import { partitionInPath } from '../folder/layout.js';
import { mediaTypeOf } from '../folder/media-types.js';
import { describeOthers } from '../folder/other-files.js';
import { noteMissingFiles } from '../missing-files.js';
import { embeddedChecksums } from './embedded-pictures.js';
import {
  isTableOrList,
  openTableOrList,
  partitionOfTable,
  partitionTablesIn,
  refuseAlternatives,
} from './partition-tables.js';
import type { Table } from './table.js';
import { tableFiles } from './table-files.js';
import { shareOptions, tableReader } from './table-reader.js';

/** A table or a list of names; or a folder without media whose tables or lists are named after partitions. */
export const TABLES: DatasetFormat = {
  recognise: (source) => tableFilesOf(source).length > 0,
  async read(source) {
    const { notes, options } = source;
    const root = source.isFolder ? source.path : dirname(source.path);
    const names = tableFilesOf(source);
    refuseAlternatives(names, root);
    if (source.isFolder) notes.skipped = describeOthers(source.list(), new Set(names));
    const tables = await Promise.all(names.map((name) => openTableOrList(join(root, name), options)));
    return { format: 'table', root, rows: readRows(tables, root, source), notes };
  },
};

function tableFilesOf(source: DatasetSource): string[] {
  if (!source.isFolder) return [basename(source.path)].filter(isTableOrList);
  return source.list().media.length > 0 ? [] : partitionTablesIn(source.list());
}

async function* readRows(
  tables: Table[],
  root: string,
  { options, notes, checkPath }: DatasetSource,
): AsyncGenerator<DeliveredRow[]> {
  const finder = new FileFinder(root, checkPath);
  const missing: string[] = [];
  let found = 0;
  for (const table of tables) {
    const reader = await tableReader(table, shareOptions(options, table, tables, options.table !== undefined), notes);
    const partition = reader.hasSplit ? undefined : partitionOfTable(table.file);
    const media = tableFiles(table, reader, finder, root);
    if (media.areNamedById) notes.mapping.path = notes.mapping.id!;
    const checksumOf = embeddedChecksums(table, notes);
    const foundBefore = found;
    for await (const batch of table.rows(reader.bad)) {
      const assets: DeliveredRow[] = [];
      for (const row of batch) {
        // One shape for all rows keeps a million of them small.
        const asset: DeliveredRow = {
          id: undefined,
          facts: { type: 'RECORD' },
          partition,
          links: undefined,
          source: undefined,
          row: 0,
        };
        const path = media.pathOf(row);
        if (path !== '') {
          const files = media.find(path);
          if (files.length > 1) {
            const remedy = `Give each file's path relative to ${root}, or the one folder that is meant, with --table.`;
            reader.bad.add(row.line, `${path} could be ${listOf(files)}`, remedy);
          }
          if (files[0] === undefined) {
            asset.facts.path = path.normalize();
            missing.push(path);
          } else {
            asset.facts = { type: mediaTypeOf(files[0]) ?? 'IMAGE', path: files[0] };
            asset.onDisk = true;
            found++;
          }
          if (!reader.hasSplit) asset.partition ??= partitionInPath(asset.facts.path!);
        }
        if (checksumOf && !asset.onDisk) asset.facts.sha256 = checksumOf(row);
        reader.describe(asset, row);
        if (isTotal(asset))
          notes.skipped.push({ path: `${asset.source}, line ${row.line}`, reason: 'a row of totals' });
        else if (asset.id !== undefined || path !== '') assets.push(asset);
        else reader.bad.add(row.line, 'it has no ID and no path', 'Fill in one of them, or delete the row.');
      }
      yield assets;
    }
    reader.bad.throwIfAny();
    const folder = found === foundBefore ? media.likelyFolder() : undefined;
    if (folder !== undefined) {
      const reason = `files of its names lie in ${folder || './'}; give the folder that holds them all, with --table`;
      notes.skipped.push({ path: basename(table.file), reason, unjoined: 'lineage' });
    }
  }
  // With no bytes to compare, only its path says that two IDs are one picture.
  const { id, path, source } = notes.mapping;
  if (
    id !== undefined &&
    path !== undefined &&
    id !== path &&
    source !== path &&
    new Set(missing).size < missing.length
  )
    notes.unusedKeys.push({
      wholePath: true,
      kind: 'source',
      args: ['--map', `path=${path}`, '--map', `source=${path}`],
    });
  noteMissingFiles(
    missing.filter((path) => !TOTAL.test(path)),
    found,
    root,
    notes,
  );
}

const TOTAL = /^(grand )?(totals?|sum):?$/i;

function isTotal({ id, facts, links }: DeliveredRow): boolean {
  return links === undefined && facts.labels === undefined && TOTAL.test(id ?? facts.path ?? '');
}
