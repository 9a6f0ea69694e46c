import type { DatasetSource } from '../dataset-format.js';
import { type Field, parseField, spellingKey } from '../fields/field-names.js';
import type { Table } from '../table/table.js';
import { type TableReader, tableReader } from '../table/table-reader.js';

/**
 * Reads the further fields of an annotation file's rows as a table's columns are read, `--map` included.
 * @param defaults columns for fields, where `--map` names none. An empty one keeps a field from being recognised.
 */
export function fieldsReader(
  table: Table,
  { options, notes }: DatasetSource,
  defaults: Partial<Record<Field, string>>,
): Promise<TableReader> {
  // With --table, the mapping speaks of that table's columns.
  const given = Object.entries((options.table === undefined && options.map) || {});
  const map = {
    ...defaults,
    ...Object.fromEntries(given.map(([name, column]) => [parseField(name, '--map'), column])),
  };
  return tableReader(table, { map: map as Record<string, string>, dateOrder: options.dateOrder }, notes);
}

/** Whether a row's field names its partition, and so must follow the row into a new one. */
export function isSplitField(name: string): boolean {
  return ['split', 'partition', 'subset'].includes(spellingKey(name));
}
