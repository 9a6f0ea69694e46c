import { isBlankKey } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import { usualPartition } from '../../model/partition.js';
import { BadRows } from '../bad-rows.js';
import { mediaTypeOf } from '../folder/media-types.js';
import type { Table, TableRow } from '../table/table.js';
import { looksLikeValueOf } from './cells.js';
import { type Field, fieldSpelt, parseField, spellingKey } from './field-names.js';

/** The index of each field's column. One column may serve several fields. */
export type ColumnMap = Map<Field, number>;

export type Sampled = Pick<Table, 'file' | 'columns' | 'sample'>;

/** Words that mean the asset itself when no column has a plainer name. */
const ASSET_WORDS = new Set([
  'image',
  'img',
  'imageindex',
  'name',
  'photo',
  'picture',
  'clipid',
  'frameid',
  'sampleid',
  'key',
]);
/** As columns of 0 and 1, these say what a picture shows. */
const ALSO_CLASSES = new Set(['person', 'camera', 'hospital', 'scanner', 'parent', 'video']);
/** These may be flags or notes, so they give the parent only where they name other rows. */
const PARENT_WORDS = new Set(['original', 'orig', 'base', 'master']);
const FLAG = /^([01]|true|false)$/i;

/**
 * The table with those later rows in its sample that settle a column which the first rows leave open: one that is blank
 * there, or a `video` that is only 0 and 1 so far because the rows are sorted by it. Reads no further than it must.
 */
export async function widenSample(table: Table): Promise<Sampled> {
  const sample = [...table.sample];
  const fields = table.columns.map((name) => fieldSpelt(name)?.field);
  let wanted = table.columns
    .flatMap((name, index) => {
      const isFilled = ({ cells }: TableRow): boolean => !isBlankKey(cells[index]!);
      const isKey = (row: TableRow): boolean => isFilled(row) && !FLAG.test(row.cells[index]!);
      if (ALSO_CLASSES.has(spellingKey(name))) return [isFilled, isKey];
      const isSoleChoice = fields[index] && fields.filter((field) => field === fields[index]).length === 1;
      return name === '' || isSoleChoice ? [] : [isFilled];
    })
    .filter((settles) => !sample.some(settles));
  for await (const batch of wanted.length > 0 ? table.rows(new BadRows(table.file)) : []) {
    sample.push(...new Set(wanted.flatMap((settles) => batch.find(settles) ?? [])));
    wanted = wanted.filter((settles) => !batch.some(settles));
    if (wanted.length === 0) break;
  }
  return { ...table, sample };
}

/**
 * Decides which column gives each field: as `map` says, then by usual spellings. `map` may give a field an empty
 * column name, to leave it out.
 */
export function mapColumns(table: Sampled, map: Record<string, string> = {}): ColumnMap {
  const mapped: ColumnMap = new Map();
  const settled = new Set<Field>();
  for (const [name, column] of Object.entries(map)) {
    const field = parseField(name, `--map ${name}=${column}`);
    settled.add(field);
    if (column !== '') mapped.set(field, findColumn(table, column));
  }
  const isFree = (index: number): boolean => ![...mapped.values()].includes(index);
  const offer = (field: Field, index: number): void => {
    if (index >= 0 && !settled.has(field) && !mapped.has(field)) mapped.set(field, index);
  };

  const spelt = table.columns.flatMap((name, index) => {
    const spelling = fieldSpelt(name);
    return spelling && isFree(index) ? [{ ...spelling, index, isEmpty: valuesOf(table, index).length === 0 }] : [];
  });
  // An empty `patient_id` must not take the place of a `lesion_id` that is filled in.
  spelt.sort((a, b) => Number(a.isEmpty) - Number(b.isEmpty) || a.rank - b.rank);
  for (const { field, rank, index } of spelt) {
    refuseTwins(table, index);
    if (isPlausible(field, rank, table.columns[index]!, valuesOf(table, index))) offer(field, index);
  }

  const holdsFiles = (index: number): boolean => {
    const values = valuesOf(table, index);
    return values.length > 0 && values.every(mediaTypeOf);
  };
  const indexes = [...table.columns.keys()];
  const own = [mapped.get('id') ?? -1, mapped.has('id') ? -1 : (mapped.get('recording') ?? -1)];
  offer('path', [...indexes.filter(isFree), ...own].find((index) => index >= 0 && holdsFiles(index)) ?? -1);
  if (!mapped.has('path')) {
    offer(
      'id',
      table.columns.findIndex((name, index) => isFree(index) && ASSET_WORDS.has(spellingKey(name))),
    );
  }
  const names = new Set(
    [mapped.get('id'), mapped.get('path')].flatMap((index) => (index === undefined ? [] : valuesOf(table, index))),
  );
  const namesRows = (index: number): boolean =>
    valuesOf(table, index).some((value) => names.has(value) && /\D/.test(value));
  offer(
    'derived_from',
    table.columns.findIndex((name, index) => isFree(index) && PARENT_WORDS.has(spellingKey(name)) && namesRows(index)),
  );
  return mapped;
}

/** A column that is merely called `date`, `start` or `person` may hold anything, so its cells must agree. */
function isPlausible(field: Field, rank: number, column: string, values: readonly string[]): boolean {
  if (values.length === 0) return true;
  if (ALSO_CLASSES.has(spellingKey(column))) return !values.every((value) => FLAG.test(value));
  if (spellingKey(column) === 'set') return values.some(usualPartition);
  const isSure = rank === 0 && field !== 'start' && field !== 'end' && field !== 'frame';
  return isSure || values.some((value) => looksLikeValueOf(field, value));
}

/** The column of that name, forgiving case and punctuation unless that leaves a choice. */
export function findColumn({ file, columns }: Pick<Table, 'file' | 'columns'>, name: string): number {
  const indexesOf = (key: (text: string) => string): number[] =>
    [...columns.keys()].filter((index) => key(columns[index]!) === key(name));
  const exact = indexesOf((text) => text);
  const matches = exact.length > 0 ? exact : indexesOf(spellingKey);
  if (matches.length === 1) return matches[0]!;
  if (matches.length > 1) throw twinColumns(file, name);
  throw new UserError(
    'UNKNOWN_COLUMN',
    `${file} has no column ${JSON.stringify(name)}.`,
    `Its columns are: ${columns.filter(Boolean).join(', ')}.`,
  );
}

function refuseTwins({ file, columns }: Sampled, index: number): void {
  if (columns.indexOf(columns[index]!) !== index) throw twinColumns(file, columns[index]!);
}

function twinColumns(file: string, name: string): UserError {
  return new UserError('DUPLICATE_COLUMN', `${file} has two columns called ${JSON.stringify(name)}.`, 'Rename one.');
}

/** A column's cells in the sample, without the blank ones. */
export function valuesOf(table: Sampled, index: number): string[] {
  return table.sample.map((row) => row.cells[index]!).filter((value) => !isBlankKey(value));
}
