import { basename } from 'node:path';
import type { DeliveredRow, ReadNotes, ReadOptions } from '../../model/delivery.js';
import { sha256 } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';
import { usualPartition } from '../../model/partition.js';
import { BadRows } from '../bad-rows.js';
import { unshield } from '../fields/cells.js';
import { type DateOrder, orderShownBy } from '../fields/dates.js';
import { type Field, spellingKey } from '../fields/field-names.js';
import { compileFields, setAttribute } from '../fields/field-writer.js';
import { type ColumnMap, findColumn, mapColumns, widenSample } from '../fields/map-columns.js';
import { noteKeyColumns } from '../fields/unmapped-keys.js';
import type { Table, TableRow } from './table.js';

/** A table with its columns understood. */
export interface TableReader {
  /** What is wrong so far. Pass it to `table.rows`, and throw it after the last row. */
  bad: BadRows;
  hasSplit: boolean;
  /** No column gives paths, and the user did not ask for that, so the IDs are all that could name files. */
  mayNameById: boolean;
  /** The row's path and ID as written; empty where it has none. */
  pathOf(row: TableRow): string;
  idOf(row: TableRow): string;
  /** Only one of the usual three. */
  partitionOf(row: TableRow): string | undefined;
  /** Gives the asset the row's fields, all but its path, and its other cells as attributes. */
  describe(asset: DeliveredRow, row: TableRow): void;
}

/**
 * The options as they apply to one of a dataset's tables: a column that it lacks is another's. One that all of them
 * lack stays, to be refused, unless `isOpenEnded` says that there are yet more tables.
 */
export function shareOptions(
  options: ReadOptions,
  table: Table,
  all: readonly Pick<Table, 'columns'>[],
  isOpenEnded: boolean,
): ReadOptions {
  const has = ({ columns }: Pick<Table, 'columns'>, column: string): boolean =>
    columns.some((name) => spellingKey(name) === spellingKey(column));
  const applies = (column: string): boolean =>
    column === '' || has(table, column) || !(isOpenEnded || all.some((each) => has(each, column)));
  return {
    dateOrder: options.dateOrder,
    map: Object.fromEntries(Object.entries(options.map ?? {}).filter(([, column]) => applies(column))),
    content: options.content?.every(applies) ? options.content : undefined,
  };
}

/** Maps a table's columns to fields, and records the mapping and any doubts in `notes`. */
export async function tableReader(table: Table, options: ReadOptions, notes: ReadNotes): Promise<TableReader> {
  const { file, columns } = table;
  const judged = await widenSample(table);
  const mapped = mapColumns(judged, options.map);
  if (!mapped.has('id') && !mapped.has('path')) {
    throw new UserError(
      'NO_ID_COLUMN',
      `No column of ${file} names the asset. Its columns are: ${columns.filter(Boolean).join(', ')}.`,
      'Add --map id=COLUMN or --map path=COLUMN. If the first row is data, put a header above it.',
    );
  }
  for (const [field, index] of mapped) notes.mapping[field] = columns[index]!;
  noteKeyColumns(judged, mapped, options, notes);

  const bad = new BadRows(file);
  const source = basename(file);
  const dateOrders = options.dateOrder ? undefined : await settleDateOrders(table, mapped);
  const write = compileFields(mapped, {
    columns,
    origin: { type: 'FILE', source },
    blankKeys: notes.blankKeys,
    dateOrder: (field) => options.dateOrder ?? dateOrders?.get(field),
    refuse: (asset, problem, remedy) => bad.add(asset.row!, problem, remedy),
  });
  const used = new Set(mapped.values());
  const attributes = [...columns.keys()].filter((index) => !used.has(index) && columns[index] !== '');
  const content = options.content?.map((name) => findColumn(table, name));
  const cellOf =
    (index: number | undefined): ((row: TableRow) => string) =>
    (row) =>
      index === undefined ? '' : unshield(row.cells[index]!);

  return {
    bad,
    hasSplit: mapped.has('split'),
    mayNameById: !mapped.has('path') && options.map?.path !== '',
    pathOf: cellOf(mapped.get('path')),
    idOf: cellOf(mapped.get('id')),
    partitionOf: (row) => usualPartition(cellOf(mapped.get('split'))(row)),
    describe(asset, { cells, line }): void {
      asset.source = source;
      asset.row = line;
      write(asset, cells, line);
      for (const index of attributes)
        if (cells[index] !== '') setAttribute(asset, columns[index]!, unshield(cells[index]!));
      if (content && !asset.onDisk && content.some((index) => cells[index] !== '')) {
        asset.facts.contentHash = sha256(JSON.stringify(content.map((index) => cells[index]!.normalize())));
      }
    },
  };
}

/**
 * The order of day and month in each date column where some cell shows it, as 25/12/2024 does. Where cells disagree
 * the majority's order stands, so that the others are refused.
 */
async function settleDateOrders(table: Table, mapped: ColumnMap): Promise<Map<Field, DateOrder>> {
  const orders = new Map<Field, DateOrder>();
  for (const field of ['captured_at', 'labelled_at'] as const) {
    const index = mapped.get(field);
    if (index === undefined) continue;
    const sampled = table.sample.map((row) => row.cells[index]!).filter(Boolean);
    if (sampled.length > 0 && sampled.every((cell) => /^\d{4}/.test(cell))) continue;
    const votes = { dmy: 0, mdy: 0 };
    for await (const batch of table.rows(new BadRows(table.file))) {
      for (const order of batch.map((row) => orderShownBy(row.cells[index]!))) if (order) votes[order]++;
    }
    if (votes.dmy + votes.mdy > 0) orders.set(field, votes.dmy >= votes.mdy ? 'dmy' : 'mdy');
  }
  return orders;
}
