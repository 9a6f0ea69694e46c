import { isUtf8 } from 'node:buffer';
import { sha256 } from '../../model/digest.js';
import type { BadRows } from '../bad-rows.js';

export interface TableRow {
  /** Counted from 1, as an editor or a spreadsheet shows it. */
  line: number;
  /** Text, trimmed, one for each column. A list or an object is JSON. */
  cells: string[];
}

/** A table of any file type, with its title rows and empty rows left out. */
export interface Table {
  file: string;
  columns: string[];
  /** The first rows, to judge the columns by. */
  sample: TableRow[];
  /**
   * Streams all rows from the start, at each call. Malformed ones go to `bad` for the caller to throw along with its
   * own complaints; without `bad` they are thrown together after the last row.
   */
  rows(bad?: BadRows): AsyncIterable<TableRow[]>;
}

/** A file's rows as its type's reader gives them. */
export interface RawTable {
  /** Left out where the header is one of the rows. */
  columns?: string[];
  rows(bad: BadRows): AsyncIterable<TableRow[]> | Iterable<TableRow[]>;
}

/** A typed value as a cell's text. Binary data, such as a picture inside a Parquet file, becomes its checksum. */
export function cellText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  if (value instanceof Uint8Array) return isUtf8(value) ? Buffer.from(value).toString() : `sha256:${sha256(value)}`;
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toISOString();
  if (typeof value !== 'object') return String(value);
  return JSON.stringify(value, (_, part) => {
    return typeof part === 'bigint' || part instanceof Uint8Array ? cellText(part) : part;
  });
}
