import { basename } from 'node:path';
import { batchesOf } from '../../model/batches.js';
import {
  allRowsOf,
  type DeliveredRow,
  type Delivery,
  type ReadNotes,
  type ReadOptions,
  ROWS_PER_BATCH,
} from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import { AssetIndex, rivalsIn } from './asset-index.js';
import { partitionOfTable } from './partition-tables.js';
import type { Table } from './table.js';
import { shareOptions, tableReader } from './table-reader.js';

/** A table may describe a far larger dataset than the part at hand. The rest are only counted. */
const MOST_UNMATCHED_LISTED = 1_000;

interface Tally {
  rows: number;
  unmatchedRows: number;
  /** The first of those. */
  stray: string;
  /** Rows whose split is not the dataset's own. */
  moved: number;
  matched: Set<DeliveredRow>;
}

/**
 * Adds the fields of tables to a dataset's assets. A row finds its asset by ID or relative path, else by a file name
 * or stem that only one file has. An asset with several rows is delivered once for each. Where there are several
 * tables, each stands for the partition that it is named after.
 */
export function joinTables(delivery: Delivery, tables: readonly Table[], options: ReadOptions): Delivery {
  const { root, notes } = delivery;

  async function* joinRows(table: Table, index: AssetIndex, tally: Tally): AsyncGenerator<DeliveredRow[]> {
    const earlier = { columns: Object.values(notes.mapping) };
    const awaitsUsersTable = tables.length > 1 && options.table !== undefined;
    const reader = await tableReader(
      table,
      shareOptions(options, table, [...tables, earlier], awaitsUsersTable),
      notes,
    );
    const partition = tables.length > 1 ? partitionOfTable(table.file) : undefined;
    for await (const batch of table.rows(reader.bad)) {
      yield batch.flatMap((row) => {
        tally.rows++;
        const name = reader.pathOf(row) || reader.idOf(row);
        const names = { id: reader.idOf(row), path: reader.pathOf(row) };
        const found = index.find(table.file, names, reader.partitionOf(row) ?? partition);
        const rivals = rivalsIn(found);
        if (rivals) {
          const problem = `${JSON.stringify(name)} is ambiguous: it could be ${rivals}`;
          reader.bad.add(row.line, problem, `Give each row its file's path relative to ${root}.`);
          return [];
        }
        if (found.length === 0 && tally.unmatchedRows++ < MOST_UNMATCHED_LISTED) {
          tally.stray ||= name;
          notes.skipped.push({ path: name, reason: `its row in ${basename(table.file)} matches no asset` });
        }
        return found.map((asset) => {
          tally.matched.add(asset);
          const copy = copyOf(asset);
          copy.partition ??= partition;
          reader.describe(copy, row);
          if (asset.partition !== undefined && copy.partition !== asset.partition) tally.moved++;
          return copy;
        });
      });
    }
    reader.bad.throwIfAny();
  }

  async function* rows(): AsyncGenerator<DeliveredRow[]> {
    const assets = await allRowsOf(delivery);
    const index = new AssetIndex(assets, root);
    const tally: Tally = { rows: 0, unmatchedRows: 0, stray: '', moved: 0, matched: new Set() };
    for (const table of tables) yield* joinRows(table, index, tally);
    const rest = assets.filter((asset) => !tally.matched.has(asset));
    noteJoin(listOf(tables.map(({ file }) => basename(file))), tally, rest, notes);
    yield* batchesOf(rest, ROWS_PER_BATCH);
  }
  return { ...delivery, rows: rows() };
}

function copyOf(asset: DeliveredRow): DeliveredRow {
  const facts = { ...asset.facts };
  if (facts.attributes) facts.attributes = { ...facts.attributes };
  return { ...asset, facts, links: asset.links?.map((link) => ({ ...link })) };
}

function noteJoin(
  files: string,
  { rows, unmatchedRows, stray, moved, matched }: Tally,
  rest: DeliveredRow[],
  notes: ReadNotes,
): void {
  const rowless = rest[0]?.facts.path ?? rest[0]?.id;
  if (matched.size === 0 && rowless !== undefined) {
    throw new UserError(
      'TABLE_MATCHES_NOTHING',
      `No row of ${files} matches an asset. It has names like ${JSON.stringify(stray)}, and the dataset like ${JSON.stringify(rowless)}.`,
      'Name the column that holds paths, file names or stems with --map path=COLUMN.',
    );
  }
  const warnings = [
    unmatchedRows > 0 &&
      `${formatCount(unmatchedRows)} of ${countOf(rows, 'row')} in ${files} matched no asset, such as ${stray}.`,
    rest.length > 0 && `${countOf(rest.length, 'asset')} had no row in ${files}, such as ${rowless}.`,
    moved > 0 && `The split in ${files} overrules the dataset's own partition for ${countOf(moved, 'row')}.`,
  ];
  notes.warnings.push(...warnings.filter((warning) => warning !== false));
}
