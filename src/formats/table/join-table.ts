import { basename, dirname, relative, resolve } from 'node:path';
import { batchesOf } from '../../model/batches.js';
import { type DeliveredRow, type Delivery, type ReadOptions, ROWS_PER_BATCH } from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import { tidyPath } from '../folder/file-finder.js';
import { AssetIndex } from './asset-index.js';
import { readTable } from './read-table.js';
import { tableReader } from './table-reader.js';

/** A table may describe a far larger dataset than the part at hand. The rest are only counted. */
const MOST_UNMATCHED_LISTED = 1_000;

/**
 * Adds a table's fields to a dataset's assets. A row finds its asset by ID or relative path, else by a file name or
 * stem that only one file has. An asset with several rows is delivered once for each.
 */
export async function joinTable(delivery: Delivery, file: string, options: ReadOptions): Promise<Delivery> {
  const { root, notes } = delivery;
  const table = await readTable(file, Object.values(options.map ?? {}));

  async function* rows(): AsyncGenerator<DeliveredRow[]> {
    const assets: DeliveredRow[] = [];
    for await (const batch of delivery.rows) for (const asset of batch) assets.push(asset);
    const index = new AssetIndex(assets);
    const reader = await tableReader(table, options, notes);
    const find = (id: string, written: string): DeliveredRow[] => {
      const path = tidyPath(written || id, root);
      const besideTable = (): string => tidyPath(relative(root, resolve(dirname(file), path)), root);
      return (
        index.atPath(path) ?? index.withId(id) ?? index.atPath(besideTable()) ?? index.withId(path) ?? index.named(path)
      );
    };

    const matched = new Set<DeliveredRow>();
    const joined = { rows: 0, unmatchedRows: 0, unmatchedAssets: 0 };
    let moved = 0;
    let stray = '';
    for await (const batch of table.rows(reader.bad)) {
      yield batch.flatMap((row) => {
        joined.rows++;
        const name = reader.pathOf(row) || reader.idOf(row);
        const found = find(reader.idOf(row), reader.pathOf(row));
        const paths = [...new Set(found.map((asset) => asset.facts.path ?? asset.id!))];
        if (paths.length > 1) {
          const remedy = `Give each row its file's path relative to ${root}.`;
          reader.bad.add(row.line, `${JSON.stringify(name)} is ambiguous: it could be ${listOf(paths, 3)}`, remedy);
        } else if (paths.length === 0 && joined.unmatchedRows++ < MOST_UNMATCHED_LISTED) {
          stray ||= name;
          notes.skipped.push({ path: name, reason: `line ${row.line} of ${basename(file)} matches no asset` });
        }
        return found.map((asset) => {
          matched.add(asset);
          const copy = copyOf(asset);
          reader.describe(copy, row);
          if (asset.partition !== undefined && copy.partition !== asset.partition) moved++;
          return copy;
        });
      });
    }
    reader.bad.throwIfAny();
    const rest = assets.filter((asset) => !matched.has(asset));
    if (matched.size === 0 && rest[0]) throw nothingMatches(file, stray, rest[0]);
    yield* batchesOf(rest, ROWS_PER_BATCH);

    notes.joined = { ...joined, unmatchedAssets: rest.length };
    const warn = (count: number, warning: string): unknown =>
      count > 0 && notes.warnings.push(`${basename(file)}: ${warning}`);
    warn(
      joined.unmatchedRows,
      `${formatCount(joined.unmatchedRows)} of ${countOf(joined.rows, 'row')} matched no asset, such as ${stray}.`,
    );
    warn(rest.length, `${countOf(rest.length, 'asset')} had no row, such as ${rest[0]?.facts.path ?? rest[0]?.id}.`);
    warn(moved, `its split overrules the dataset's own partition for ${countOf(moved, 'row')}.`);
  }
  return { ...delivery, rows: rows() };
}

function copyOf(asset: DeliveredRow): DeliveredRow {
  const facts = { ...asset.facts };
  if (facts.attributes) facts.attributes = { ...facts.attributes };
  return { ...asset, facts, links: asset.links?.map((link) => ({ ...link })) };
}

function nothingMatches(file: string, name: string, asset: DeliveredRow): UserError {
  return new UserError(
    'TABLE_MATCHES_NOTHING',
    `No row of ${file} matches an asset. It has names like ${JSON.stringify(name)}, and the dataset like ${JSON.stringify(asset.facts.path ?? asset.id)}.`,
    'Name the column that holds paths, file names or stems with --map path=COLUMN.',
  );
}
