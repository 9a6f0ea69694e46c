import { UserError } from '../../model/errors.js';
import { extensionOf } from '../../model/file-names.js';
import { BadRows } from '../bad-rows.js';
import { requireFile } from '../require-file.js';
import { findHeader } from './header.js';
import type { RawTable, Table, TableRow } from './table.js';

const SAMPLE_ROWS = 1_000;

type Opener = (file: string) => Promise<RawTable>;
const delimited: Opener = async (file) => (await import('./delimited.js')).openDelimited(file);
const jsonLines: Opener = async (file) => (await import('./json-lines.js')).openJsonLines(file);
const parquet: Opener = async (file) => (await import('./parquet.js')).openParquet(file);
const xlsx: Opener = async (file) => (await import('./excel.js')).openExcel(file);

const OPENERS = new Map(
  Object.entries({ csv: delimited, tsv: delimited, jsonl: jsonLines, ndjson: jsonLines, parquet, xlsx }),
);

export function isTableFile(path: string): boolean {
  return OPENERS.has(extensionOf(path));
}

/**
 * Opens a CSV, TSV, JSON Lines, Parquet or Excel table; a file with any other extension is taken for CSV.
 * `expectedColumns`, with the usual names of fields, help to tell the header from title rows above it.
 */
export async function readTable(file: string, expectedColumns: readonly string[] = []): Promise<Table> {
  requireFile(file);
  try {
    const raw = await (OPENERS.get(extensionOf(file)) ?? delimited)(file);
    return await shapeTable(file, raw, expectedColumns);
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    const message = `${file} cannot be read as a table: ${(cause as Error).message}`;
    throw new UserError('UNREADABLE_TABLE', message, 'Check that it is complete, or save it again as CSV.', { cause });
  }
}

async function shapeTable(file: string, raw: RawTable, expectedColumns: readonly string[]): Promise<Table> {
  const first = await firstRows(file, raw);
  const header = raw.columns ? { line: 0, cells: raw.columns } : findHeader(first, expectedColumns);
  if (!header?.cells.length)
    throw new UserError('EMPTY_TABLE', `${file} is empty.`, 'Give a table with a header and rows.');
  const columns = header.cells.map((name) => name.trim());

  const isData = (row: TableRow, bad?: BadRows): boolean => {
    if (row.line <= header.line || !trimCells(row.cells)) return false;
    const { cells } = row;
    if (cells.length > columns.length && cells.slice(columns.length).some(Boolean)) {
      const problem = `${cells.length} cells under ${columns.length} columns`;
      bad?.add(row.line, problem, 'Put quotes around a cell that contains the delimiter.');
      return false;
    }
    while (cells.length < columns.length) cells.push('');
    if (cells.length > columns.length) cells.length = columns.length;
    // Files that were joined end to end repeat their header.
    return raw.columns !== undefined || cells[0] !== columns[0] || cells.some((cell, index) => cell !== columns[index]);
  };

  return {
    file,
    columns,
    sample: first.filter((row) => isData(row)),
    async *rows(callersBad): AsyncGenerator<TableRow[]> {
      const bad = callersBad ?? new BadRows(file);
      for await (const batch of raw.rows(bad)) yield batch.filter((row) => isData(row, bad));
      if (!callersBad) bad.throwIfAny();
    },
  };
}

async function firstRows(file: string, raw: RawTable): Promise<TableRow[]> {
  let rows: TableRow[] = [];
  const bad = new BadRows(file);
  for await (const batch of raw.rows(bad)) {
    rows = rows.concat(batch.slice(0, SAMPLE_ROWS).filter((row) => trimCells(row.cells)));
    if (rows.length >= SAMPLE_ROWS) break;
  }
  if (rows.length === 0) bad.throwIfAny();
  return rows;
}

/** Trims in place, and tells whether any cell has text. */
function trimCells(cells: string[]): boolean {
  let hasText = false;
  for (let index = 0; index < cells.length; index++) {
    cells[index] = cells[index]!.trim();
    hasText ||= cells[index] !== '';
  }
  return hasText;
}
