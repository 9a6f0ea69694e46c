import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listProblems, UserError } from '../model/errors.js';
import { extensionOf } from '../model/file-names.js';
import { countOf, listOf } from '../model/phrases.js';
import { requireFile } from './require-file.js';
import { readTable } from './table/read-table.js';
import { readLines } from './table/text.js';

const NAME_COLUMNS = [/^(asset[ _-]?)?id$/i, /^(file[ _-]?)?(path|name)$/i, /^sha256$/i];
const VECTOR_COLUMN = /^(vector|embedding|feature)s?$/i;
const MOST_NPY_BYTES = 2 ** 31 - 1;

/** A vector and the asset that it is said to be of. Neither has been checked. */
export interface NamedVector {
  name: string;
  vector: ArrayLike<unknown>;
}

/** The rows of a Parquet file, or of a `.npy` matrix with a file of IDs, one a row. */
export async function readVectorFile(file: string, idsFile?: string): Promise<NamedVector[]> {
  for (const path of [file, idsFile ?? file]) requireFile(path);
  const remedy =
    'Give a Parquet file with an id and a vector column, or a .npy matrix of floats with one row an asset.';
  try {
    if (extensionOf(file) === 'parquet') return await readParquet(file);
    if (extensionOf(file) === 'npy') return await readNpy(file, idsFile ?? findIdsFile(file));
    throw new Error('it is neither .npy nor .parquet');
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    const message = `${file} cannot be read as vectors: ${(cause as Error).message}.`;
    throw new UserError('UNREADABLE_VECTORS', message, remedy, { cause });
  }
}

function nameColumnOf(columns: readonly string[]): string | undefined {
  return NAME_COLUMNS.flatMap((pattern) => columns.filter((column) => pattern.test(column)))[0];
}

async function readParquet(path: string): Promise<NamedVector[]> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } = await import('hyparquet');
  const { compressors } = await import('hyparquet-compressors');
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const columns = fields.map(({ name }) => name);
  const lists = fields.filter((field) => field.converted_type === 'LIST').map(({ name }) => name);
  const nameColumn = nameColumnOf(columns);
  const vectorColumn = columns.find((name) => VECTOR_COLUMN.test(name)) ?? (lists.length === 1 ? lists[0] : undefined);
  if (!nameColumn || !vectorColumn) {
    throw new Error(`it has no ${nameColumn ? 'vector' : 'id or path'} column among ${listOf(columns, 10)}`);
  }
  const rows: NamedVector[] = [];
  for (const group of metadata.row_groups) {
    const range = { rowStart: rows.length, rowEnd: rows.length + Number(group.num_rows) };
    for (const row of await parquetReadObjects({
      file,
      metadata,
      compressors,
      columns: [nameColumn, vectorColumn],
      ...range,
    })) {
      const cell: unknown = row[vectorColumn];
      // A missing number must not read as 0.
      const vector = Array.isArray(cell) ? Float32Array.from(cell, (value) => Number(value ?? Number.NaN)) : [];
      rows.push({ name: String(row[nameColumn] ?? ''), vector });
    }
  }
  return rows;
}

async function readNpy(file: string, idsFile: string): Promise<NamedVector[]> {
  if (statSync(file).size > MOST_NPY_BYTES) throw new Error('it is over 2 GiB, so divide it into several files');
  const { parse } = await import('npyjs');
  const { data, shape, fortranOrder, dtype } = parse(new Uint8Array(readFileSync(file)).buffer);
  const [count = 0, dimensions = 0] = shape;
  if (shape.length !== 2) throw new Error(`its shape is (${shape.join(', ')})`);
  if (!/^(f[248]|[iu][124])$/.test(dtype)) throw new Error(`its type is ${dtype}`);
  const values = data as Float32Array;
  if (values.length < count * dimensions) throw new Error('it is cut short');
  const names = await readIds(idsFile);
  if (names.length !== count) {
    throw new UserError(
      'UNREADABLE_VECTORS',
      `${file} has ${countOf(count, 'row')}, but ${idsFile} has ${countOf(names.length, 'ID')}.`,
      'Give one ID for each row, in the same order.',
    );
  }
  return names.map((name, row) => ({
    name,
    vector: fortranOrder
      ? Float32Array.from({ length: dimensions }, (_, i) => values[i * count + row]!)
      : values.subarray(row * dimensions, (row + 1) * dimensions),
  }));
}

function findIdsFile(file: string): string {
  const stem = file.slice(0, -'.npy'.length);
  const places = [`${stem}.ids.txt`, `${stem}.txt`, `${stem}.csv`, join(dirname(file), 'ids.txt')];
  const found = places.find((path) => existsSync(path));
  if (found) return found;
  throw new UserError(
    'UNREADABLE_VECTORS',
    listProblems(`Nothing says which assets the rows of ${file} are of. There is no file at:`, places),
    'List their IDs, one a line, in one of those files, or name the list with --vector-ids.',
  );
}

/** A table's id or path column, or else one a line. A heading is never an ID, or every row would be off by one. */
async function readIds(file: string): Promise<string[]> {
  const names: string[] = [];
  const table = extensionOf(file) === 'txt' ? undefined : await readTable(file);
  const column = table && nameColumnOf(table.columns);
  if (column) {
    const index = table.columns.indexOf(column);
    for await (const rows of table.rows()) for (const { cells } of rows) names.push(cells[index]!);
    return names;
  }
  if (table && table.columns.length > 1) {
    throw new Error(`${file} has no id or path column among ${listOf(table.columns, 10)}`);
  }
  for (const { text } of await readLines(file)) names.push(text);
  return nameColumnOf(names.slice(0, 1)) ? names.slice(1) : names;
}
