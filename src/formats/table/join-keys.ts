import { basename } from 'node:path';
import { attributeOf } from '../../model/asset.js';
import type { DeliveredLink, DeliveredRow, ReadNotes, Skipped } from '../../model/delivery.js';
import { isBlankKey, isBuiltInKind } from '../../model/entity.js';
import { usualPartition } from '../../model/partition.js';
import { countOf, listOf } from '../../model/phrases.js';
import { isRounded, unshield } from '../fields/cells.js';
import { type Field, spellingKey } from '../fields/field-names.js';
import { linkReader, setAttribute } from '../fields/field-writer.js';
import { type ColumnMap, mapColumns, type Sampled, widenSample } from '../fields/map-columns.js';
import { findKeyColumns, type KeyColumn, noteKeyColumn } from '../fields/unmapped-keys.js';
import { partitionInPath } from '../folder/layout.js';
import { type AssetIndex, rivalsIn } from './asset-index.js';
import { partitionOfTable } from './partition-tables.js';
import type { Table, TableRow } from './table.js';

const PARENT_FIELDS: readonly Field[] = ['derived_from', 'same_as'];
/** Bare numbers that find fewer assets than this share of the table's rows and of the dataset do so by chance. */
const LEAST_SHARE_OF_NUMBERS = 0.5;

interface Match {
  row: TableRow;
  assets: DeliveredRow[];
}

/**
 * Gives a dataset's assets the keys in a table that nobody asked for, and nothing else of it: their IDs, labels and
 * partitions stay as they are.
 *
 * @param path the table's, in the dataset.
 * @returns what to list the table as, or nothing if it has no bearing on these assets.
 */
export async function joinKeys(
  table: Table,
  path: string,
  index: AssetIndex,
  notes: ReadNotes,
): Promise<Partial<Skipped> | undefined> {
  const judged = await widenSample(table);
  const mapped = mapColumns(judged);
  // A bare `source` mostly names a whole dataset or a web site.
  if (spellingKey(table.columns[mapped.get('source') ?? -1] ?? '') === 'source') mapped.delete('source');
  const keys = [...mapped].filter(
    ([field]) => PARENT_FIELDS.includes(field) || /^entity:/.test(field) || isBuiltInKind(field),
  );
  const doubtful = findKeyColumns(judged, mapped);
  if (keys.length + doubtful.length === 0 && !mapped.has('split')) return undefined;

  const statedPartition = ({ cells }: TableRow): string | undefined =>
    usualPartition(cells[mapped.get('split') ?? -1] ?? '');
  const home = partitionOfTable(path) ?? partitionInPath(path);
  const find = (row: TableRow, column: number): DeliveredRow[] =>
    index.find(table.file, { id: unshield(row.cells[column]!), path: '' }, statedPartition(row) ?? home);
  const naming = namingColumn(judged, mapped, find);
  const matches = naming === undefined ? [] : await matchRows(table, naming, find, index.size);
  if (matches.length === 0) return undefined;
  const ambiguous = matches.find(({ assets }) => rivalsIn(assets));
  if (ambiguous)
    return { reason: `line ${ambiguous.row.line} could be ${rivalsIn(ambiguous.assets)}`, unjoined: 'lineage' };

  const used: string[] = [];
  for (const [field, column] of keys) {
    const links = linksIn(matches, field, column, table, mapped, notes);
    if (!PARENT_FIELDS.includes(field) && mayJoinStrangers(matches, links, table.columns[column]!)) {
      doubtful.push({ index: column, field, kind: field.replace(/^entity:/, '') });
      continue;
    }
    for (const [i, { assets }] of matches.entries())
      for (const asset of links[i]!.length > 0 ? assets : []) asset.links = [...(asset.links ?? []), ...links[i]!];
    notes.mapping[field] ??= table.columns[column]!;
    used.push(table.columns[column]!);
  }
  for (const column of doubtful.filter(({ index: each }) => each !== naming))
    keepForAudit(matches, column, table, notes);

  const moved = matches.filter(({ row, assets }) => {
    const stated = statedPartition(row);
    return stated !== undefined && assets.every(({ partition }) => partition !== undefined && partition !== stated);
  });
  if (moved.length > 0)
    return { reason: `it puts ${countOf(moved.length, 'asset')} in another partition`, unjoined: 'partitions' };
  return used.length > 0
    ? { reason: `a table, of which only ${listOf(used)} was read; --table would join the rest` }
    : undefined;
}

/** The column that names the assets: the paths or IDs, or else any whose words are their names. */
function namingColumn(
  { columns, sample }: Sampled,
  mapped: ColumnMap,
  find: (row: TableRow, column: number) => DeliveredRow[],
): number | undefined {
  const usual = [mapped.get('path'), mapped.get('id')].filter((column) => column !== undefined);
  const unfit = [...PARENT_FIELDS, 'label' as const].map((field) => mapped.get(field));
  const findsSome = (column: number): boolean =>
    sample.some((row) => (usual.includes(column) || /\D/.test(row.cells[column]!)) && find(row, column).length > 0);
  return [...usual, ...columns.keys()].find((column) => !unfit.includes(column) && findsSome(column)) ?? usual[0];
}

async function matchRows(
  table: Table,
  naming: number,
  find: (row: TableRow, column: number) => DeliveredRow[],
  assetCount: number,
): Promise<Match[]> {
  const matches: Match[] = [];
  let rowCount = 0;
  for await (const batch of table.rows()) {
    rowCount += batch.length;
    for (const row of batch) {
      const assets = row.cells[naming] === '' ? [] : find(row, naming);
      if (assets.length > 0) matches.push({ row, assets });
    }
  }
  const areFew = matches.length < Math.min(rowCount, assetCount) * LEAST_SHARE_OF_NUMBERS;
  return areFew && matches.every(({ row }) => /^\d+$/.test(row.cells[naming]!)) ? [] : matches;
}

/** Each match's links in one column. A parent that goes by the table's own ID is named as the dataset knows it. */
function linksIn(
  matches: readonly Match[],
  field: Field,
  column: number,
  { file }: Table,
  mapped: ColumnMap,
  { blankKeys }: ReadNotes,
): DeliveredLink[][] {
  const read = linkReader(field, { origin: { type: 'FILE', source: basename(file) }, blankKeys });
  const id = PARENT_FIELDS.includes(field) ? mapped.get('id') : undefined;
  const names = new Map(
    id === undefined ? [] : matches.map(({ row, assets: [asset] }) => [row.cells[id], asset!.id ?? asset!.facts.path]),
  );
  return matches.map(({ row }) =>
    read(unshield(row.cells[column]!), row.line).map((link) => ({
      ...link,
      target: names.get(link.target) ?? link.target,
    })),
  );
}

/** As rounded numbers would, a `subject` that is a topic, or a second table that numbers its patients differently. */
function mayJoinStrangers(matches: readonly Match[], links: readonly DeliveredLink[][], column: string): boolean {
  const keys = links.flat().map(({ target }) => target);
  const isTopic = spellingKey(column) === 'subject' && !keys.some((key) => /\d/.test(key));
  return isTopic || keys.some(isRounded) || matches.some(({ assets }, i) => contradicts(assets, links[i]!));
}

/** Whether an asset already has a key of this kind, and not this one. */
function contradicts(assets: readonly DeliveredRow[], links: readonly DeliveredLink[]): boolean {
  return links.some(({ kind, target }) => {
    const known = assets.flatMap((asset) => asset.links ?? []).filter((link) => link.kind === kind && !link.pending);
    return known.length > 0 && !known.some((link) => link.target === target);
  });
}

/** Makes the column an attribute, in which the audit can see whether a value is on both sides. */
function keepForAudit(matches: readonly Match[], column: KeyColumn, table: Table, notes: ReadNotes): void {
  const name = table.columns[column.index]!;
  for (const { row, assets } of matches) {
    const value = unshield(row.cells[column.index]!);
    for (const asset of isBlankKey(value) ? [] : assets) {
      const values = new Set([...(attributeOf(asset.facts, name)?.split('; ') ?? []), value]);
      setAttribute(asset, name, [...values].sort().join('; '));
    }
  }
  noteKeyColumn(name, column, ['--table', table.file], notes);
}
