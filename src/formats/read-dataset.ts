import { statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { valueFor } from '../model/batches.js';
import { type Delivery, emptyNotes, type ReadOptions } from '../model/delivery.js';
import { UserError } from '../model/errors.js';
import type { PathCheck } from '../model/path-check.js';
import { ANNOTATED_FORMATS } from './annotated-formats.js';
import type { DatasetFormat, DatasetSource } from './dataset-format.js';
import { applyPatterns } from './fields/apply-patterns.js';
import { IMAGE_FOLDER } from './folder/image-folder.js';
import { type FolderListing, walkFolder } from './folder/walk.js';
import { addFoundKeys } from './table/found-tables.js';
import { joinTables } from './table/join-table.js';
import { openSplittingTables, openTableOrList } from './table/partition-tables.js';
import { isTableFile } from './table/read-table.js';
import { TABLES } from './table/table-dataset.js';

/** The first that recognises a path reads it. */
const FORMATS: readonly DatasetFormat[] = [...ANNOTATED_FORMATS, TABLES, IMAGE_FOLDER];

export interface ReadContext {
  /** Left out where it lies inside the dataset. */
  catalogDir: string;
  /** By default the folder's name, or the file's without its extension. */
  collection?: string;
  checkPath?: PathCheck;
}

/**
 * Reads a folder or file of any known format. Patterns overrule the labels and partitions that the format gives, and
 * `options.table` overrules both; links add up.
 */
export async function readDataset(path: string, options: ReadOptions, context: ReadContext): Promise<Delivery> {
  const source = openSource(resolve(path), options, context);
  // The walk checks every link in the folder, and formats read some files just to know them.
  if (source.isFolder) source.list();
  for (const format of FORMATS) {
    if (!(await format.recognise(source))) continue;
    return addTables(applyPatterns(await format.read(source), options), source);
  }
  throw new UserError(
    'UNKNOWN_FORMAT',
    `${source.path} is not a kind of dataset that Unseen reads.`,
    'Give a folder of pictures or videos, a list of names, or a CSV, TSV, JSON Lines, Parquet or .xlsx table. Unpack an archive first.',
  );
}

/** Joins the tables that divide a plain folder into partitions, the one that the user named, and any other's keys. */
async function addTables(read: Delivery, source: DatasetSource): Promise<Delivery> {
  const { options } = source;
  const isPlain = read.format === 'imagefolder' && source.isFolder && !read.lineageComplete;
  const own = isPlain ? await openSplittingTables(source.list(), options) : [];
  const named = options.table === undefined ? [] : [await openTableOrList(options.table, options)];
  const used = new Set([...own, ...named].map(({ file }) => file));
  if (isPlain && used.size === 0) refuseIdleMap(source);
  const joined = [own, named].reduce(
    (delivery, tables) => (tables.length > 0 ? joinTables(delivery, tables, options) : delivery),
    read,
  );
  return source.isFolder ? addFoundKeys(joined, source, used) : joined;
}

function refuseIdleMap({ path, options, list }: DatasetSource): void {
  if (Object.keys(options.map ?? {}).length === 0) return;
  const table = list().others.find(isTableFile);
  throw new UserError(
    'NO_TABLE',
    `--map names columns, but ${path} is a folder and no table is given.`,
    `Add --table ${table === undefined ? 'FILE' : join(path, table)}.`,
  );
}

function openSource(
  path: string,
  options: ReadOptions,
  { catalogDir, collection, checkPath }: ReadContext,
): DatasetSource {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError('PATH_NOT_FOUND', `${path} does not exist.`, 'Check the spelling of the path.');
  const isFolder = stats.isDirectory();
  const listings = new Map<string, FolderListing>();
  return {
    path,
    isFolder,
    collection: collection ?? (isFolder ? basename(path) : parse(path).name),
    catalogDir,
    checkPath,
    options,
    notes: emptyNotes(),
    list(folder = isFolder ? path : dirname(path)): FolderListing {
      return valueFor(listings, folder, () => walkFolder(folder, catalogDir, checkPath));
    },
  };
}
