import { nameOf } from '../../model/file-names.js';
import { type FileFinder, leavesRoot, tidyPath } from '../folder/file-finder.js';
import { partitionInName } from '../folder/layout.js';
import { separateMasks } from '../folder/masks.js';
import { partitionOfTable } from './partition-tables.js';
import type { Table, TableRow } from './table.js';
import type { TableReader } from './table-reader.js';

const MOST_FOLDERS_TRIED = 100;
const MOST_NAMES_TRIED = 20;
/** Where pictures lie when their table is in a folder of its own, such as `annotations/`. */
const SIBLING_FOLDERS = ['../images/', '../imgs/', '../videos/', '../train/', '../test/'];
/** IDs that match fewer files than this share, as row numbers might, do so by chance. */
const LEAST_SHARE_OF_IDS = 0.5;

/** How a table's rows lead to files. */
export interface TableFiles {
  /** Whether it has no paths, and its IDs are the stems of pictures or videos. */
  areNamedById: boolean;
  /** The tidy path that a row gives; empty where it gives none. */
  pathOf(row: TableRow): string;
  /** The files that such a path could mean. */
  find(path: string): string[];
  /** For a table that finds no file: a nearby folder with files of its names, too far off to be taken for them. */
  likelyFolder(): string | undefined;
}

/**
 * Settles where a table's files are: at its paths as they stand, or else in the folders beside it, as `images/` is for
 * a column of bare names. Outside `root`, only pictures and videos are found.
 */
export function tableFiles(table: Table, reader: TableReader, finder: FileFinder, root: string): TableFiles {
  const filesAt = (path: string): string[] => {
    const exact = reader.mayNameById || leavesRoot(path) ? undefined : finder.find(path);
    return exact === undefined ? finder.findMedia(path) : [exact];
  };
  const pathOf = (row: TableRow): string => tidyPath(reader.mayNameById ? reader.idOf(row) : reader.pathOf(row), root);
  const sampled = table.sample.map(pathOf).filter(Boolean);
  const holdsSome = (folder: string): boolean => sampled.some((path) => filesAt(folder + path).length > 0);

  const beside = finder.foldersAtTop().slice(0, MOST_FOLDERS_TRIED);
  const ownPartition = beside.filter((folder) => partitionInName(folder) === partitionOfTable(table.file));
  // Not only the folders that hold the first rows: a table is often sorted by class or by archive.
  const above = sampled.every((path) => path.includes('/')) ? ['../'] : [];
  const folders = [[''], ownPartition, beside, above].find((choice) => choice.some(holdsSome)) ?? [''];
  const find = (path: string): string[] => {
    const files = leavesRoot(path) ? filesAt(path) : folders.flatMap((folder) => filesAt(folder + path));
    return files.length > 1 ? separateMasks(files).media : files;
  };

  const likelyFolder = (): string | undefined => {
    const names = sampled
      .slice(0, MOST_NAMES_TRIED)
      .map(nameOf)
      .filter((name) => /\D/.test(name));
    const nearby = names.length > 0 ? finder.foldersBelow(['', ...SIBLING_FOLDERS], 2 * MOST_FOLDERS_TRIED) : [];
    return nearby.find((folder) => names.some((name) => finder.findMedia(folder + name).length > 0));
  };

  if (!reader.mayNameById) return { areNamedById: false, pathOf, find, likelyFolder };
  const matches = sampled.filter((path) => find(path).length > 0).length;
  const areNamedById = matches > 0 && matches >= sampled.length * LEAST_SHARE_OF_IDS;
  return { areNamedById, pathOf: areNamedById ? pathOf : () => '', find, likelyFolder };
}
