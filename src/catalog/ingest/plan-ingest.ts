import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, parse, relative, resolve, sep } from 'node:path';
import { COLLECTION, type Collection } from '../../model/collection.js';
import type { ReadOptions } from '../../model/delivery.js';
import { type EntityKind, isEntityKind } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import { checkName } from '../../model/name.js';
import { sortedDistinct } from '../../model/order.js';
import type { JobOptions } from '../../model/progress.js';
import type { View } from '../core/view.js';

export interface IngestOptions extends ReadOptions, JobOptions {
  /** By default, the folder's name or the file's without its extension. Naming a known collection can move its root. */
  collection?: string;
  /** Entity kinds whose keys mean something only inside this collection. */
  scope?: EntityKind[];
  /** Forgets the options that earlier ingests of the collection were given. Otherwise they hold until replaced. */
  reset?: boolean;
}

/** What to read, how, and into which collection. */
export interface IngestPlan {
  name: string;
  /** The one path, or the folder that holds them all. */
  source: string;
  paths: string[];
  options: Collection['options'];
}

export async function planIngest(view: View, given: readonly string[], request: IngestOptions): Promise<IngestPlan> {
  const { collection, reset, onProgress, signal, ...asked } = request;
  const paths = sortedDistinct(given.map(realPath));
  const [first] = paths;
  if (first === undefined || (paths.length > 1 && collection === undefined)) {
    throw new UserError(
      'INVALID_PATHS',
      'A collection needs one path, or several and a name.',
      'Give --collection NAME.',
    );
  }
  const isFile = statSync(first).isFile();
  // Named as it was typed, since a symbolic link's own name is the one that the user knows.
  const typed = resolve(given[0]!);
  const name = collection ?? (isFile ? parse(typed).name : basename(typed));
  checkName('collection', name);
  for (const kind of asked.scope ?? []) checkScope(kind);
  if (asked.table !== undefined) asked.table = realPath(asked.table);

  const [earlier] = await view.graph.getDocuments(view.at, COLLECTION, [name]);
  const plan = {
    name,
    source: commonFolder(paths),
    paths,
    options: mergeOptions(reset ? {} : earlier?.options, asked),
  };
  if (collection === undefined) await refuseOtherSource(view, plan);
  else if (earlier && paths.length === 1 && isFile && first !== earlier.source && isFolder(earlier.source)) {
    // A table sent to a folder's collection adds columns to it. Read as a new root, it would lose every picture.
    return planIngest(view, [earlier.source], { ...request, table: first });
  }
  refuseLostTable(plan);
  return plan;
}

export async function refuseOtherSource(view: View, { name, source }: IngestPlan): Promise<void> {
  const [earlier] = await view.graph.getDocuments(view.at, COLLECTION, [name]);
  if (!earlier || earlier.source === source) return;
  throw new UserError(
    'COLLECTION_EXISTS',
    `The collection "${name}" was ingested from ${earlier.source || 'the API'}, not from ${source}.`,
    `For another dataset, give it a name with --collection NAME. If it has moved, say so with --collection "${name}".`,
  );
}

/** The deepest folder that holds all the paths, or the path itself if there is one. */
export function commonFolder(paths: readonly string[]): string {
  let folder = paths[0]!;
  const isOutside = (path: string): boolean => relative(folder, path).split(sep)[0] === '..';
  while (paths.some(isOutside)) folder = dirname(folder);
  return folder;
}

function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  throw new UserError('PATH_NOT_FOUND', `There is no file or folder at ${path}.`, 'Check the path.');
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** Each option that is given replaces the remembered one, but `map` does so field by field. */
function mergeOptions(remembered: Collection['options'] = {}, asked: Collection['options']): Collection['options'] {
  const isGiven = ([, value]: [string, unknown]): boolean =>
    value !== undefined && !(Array.isArray(value) && value.length === 0);
  const merged = { ...remembered, ...Object.fromEntries(Object.entries(asked).filter(isGiven)) };
  // A column given to a new field leaves its old one, and another table has other columns altogether.
  const columns = new Set(Object.values(asked.map ?? {}));
  const kept = Object.entries(merged.table === remembered.table ? (remembered.map ?? {}) : {});
  const map = { ...Object.fromEntries(kept.filter(([, column]) => !columns.has(column))), ...asked.map };
  return { ...merged, map: Object.keys(map).length > 0 ? map : undefined };
}

function checkScope(kind: string): void {
  if (isEntityKind(kind)) return;
  throw new UserError(
    'INVALID_SCOPE',
    `"${kind}" is not a kind of entity.`,
    'Name one such as identity, session or site.',
  );
}

function refuseLostTable({ name, options: { table } }: IngestPlan): void {
  if (table === undefined || existsSync(table)) return;
  throw new UserError(
    'PATH_NOT_FOUND',
    `The collection "${name}" takes its lineage from ${table}, which is no longer there.`,
    'Say where it is with --table FILE, or drop it and its lineage with --reset.',
  );
}
