import { existsSync } from 'node:fs';
import { posix, relative, resolve as resolvePath } from 'node:path';
import { parseDocument } from 'yaml';
import { UserError } from '../../model/errors.js';
import { extensionOf, folderOf, nameOf } from '../../model/file-names.js';
import { usualPartition } from '../../model/partition.js';
import type { YoloHeader } from '../annotations/annotation.js';
import { isJsonObject, type JsonObject } from '../annotations/json.js';
import { type Listing, listingOf } from '../annotations/listed-partitions.js';
import { endingsOf } from '../annotations/locator.js';
import type { Reading } from '../annotations/reading.js';
import { foldName, tidyPath } from '../folder/file-finder.js';
import { partitionInPath } from '../folder/layout.js';
import { classNameOf } from './labels.js';

const MOST_CLASSES = 1_000_000;
const NAMES_FILE = /^(classes\.txt|_darknet\.labels|.*\.names)$/i;

/** `download` may hold a script, which an export must not pass on to be run. The rest describe the old layout. */
const DROPPED_SETTINGS = new Set(['path', 'names', 'nc', 'download', 'classes', 'backup']);

/** A folder of pictures or a list of them, and what they are used for. */
export interface Entry {
  /** As on disk; empty for the dataset's own folder. */
  path: string;
  isList: boolean;
  listing: Listing;
}

export interface Config extends YoloHeader {
  entries: Entry[];
}

/** Reads an Ultralytics `data.yaml` or a Darknet `obj.data`. Nothing that it names is run or fetched. */
export async function readConfig(reading: Reading, file: string): Promise<Config> {
  const { values, names } =
    extensionOf(file) === 'data' ? parseDarknet(await reading.lines(file)) : parseYaml(await reading.text(file), file);
  const base = typeof values.path === 'string' ? values.path : '';
  const resolve = resolver(reading, file, base);
  const { fold } = listingOf(`${file}/val`);
  const [entries, settings]: [Entry[], [string, unknown][]] = [[], []];
  for (const [key, value] of Object.entries(values)) {
    const partition = key === 'minival' ? 'val' : (usualPartition(key) ?? (namesOwnFolder(value) ? key : undefined));
    if (partition === undefined) {
      if (!DROPPED_SETTINGS.has(key)) settings.push([key, value]);
      continue;
    }
    for (const written of [value ?? []].flat().map(String).filter(Boolean)) {
      const found = resolve(written);
      if (found) entries.push({ ...found, listing: { partition, fold } });
      else noteAbsent(reading, file, key, written, base);
    }
  }
  const namesFile = typeof names === 'string' ? resolve(names)?.path : undefined;
  const named =
    namesFile === undefined ? (namesIn(names, file) ?? (await namesInFile(reading))) : await reading.lines(namesFile);
  const classes = Math.max(named.length, Math.min(Number(values.nc ?? values.classes) || 0, MOST_CLASSES));
  return {
    entries: withoutAliases(entries),
    names: Array.from({ length: classes }, (_, no) => classNameOf(named, no)),
    settings: Object.fromEntries(settings),
  };
}

/** The classes in whichever of the usual files the dataset has. */
export async function namesInFile(reading: Reading): Promise<string[]> {
  const file = reading.listing.others.find((path) => NAMES_FILE.test(nameOf(path)));
  return file === undefined ? [] : reading.lines(file);
}

/** A further partition of one of our exports: `test2: images/test2`. */
function namesOwnFolder(value: unknown): boolean {
  return typeof value === 'string' && /^images\/[^/]+$/.test(value);
}

function parseYaml(text: string, file: string): { values: JsonObject; names: unknown } {
  // As in PyYAML, a repeated key overrules. Names are read a second time as plain text, so that `007` stays `007`.
  const [typed, plain] = (['core', 'failsafe'] as const).map((schema) =>
    parseDocument(text, { schema, uniqueKeys: false }),
  );
  const [error] = typed!.errors;
  if (error) throw badConfigError(file, error.message.split('\n')[0]!.replace(/:$/, ''));
  return { values: typed!.toJS(), names: plain!.toJS().names };
}

function parseDarknet(lines: readonly string[]): { values: JsonObject; names: unknown } {
  const pairs = lines.flatMap((line) => [/^(\w+)\s*=\s*(.*)$/.exec(line) ?? []].filter((match) => match.length > 0));
  // Darknet's `eval` names a metric, not a partition.
  const { eval: _, ...values } = Object.fromEntries(pairs.map(([, key, value]) => [key, value]));
  return { values, names: values.names };
}

function namesIn(names: unknown, file: string): string[] | undefined {
  if (Array.isArray(names)) return names.map(String);
  if (!isJsonObject(names)) return undefined;
  const numbers = Object.keys(names).map(Number);
  if (!numbers.every((no) => Number.isInteger(no) && no >= 0 && no < MOST_CLASSES)) {
    throw badConfigError(file, 'names must be a list, or a map from class numbers to names');
  }
  const length = numbers.reduce((most, no) => Math.max(most, no + 1), 0);
  return Array.from({ length }, (_, no) => String(names[no] ?? no));
}

function badConfigError(file: string, problem: string): UserError {
  return new UserError('BAD_ANNOTATIONS', `${file} cannot be read: ${problem}.`, 'Mend the file, and run it again.');
}

/** Finds a folder or list inside the dataset, dropping the start of a path until it fits: `../train/images`. */
function resolver(
  reading: Reading,
  file: string,
  base: string,
): (written: string) => Omit<Entry, 'listing'> | undefined {
  const known = new Map<string, Omit<Entry, 'listing'>>([['.', { path: '', isList: false }]]);
  for (const path of reading.listing.others) known.set(foldName(path), { path, isList: true });
  for (let path of new Set(reading.media.map(folderOf))) {
    for (; path !== ''; path = folderOf(path)) known.set(foldName(path), { path, isList: false });
  }
  return (given) => {
    const written = tidyPath(given, reading.root);
    const whole = posix.join(tidyPath(base, reading.root), written).replace(/\/$/, '');
    // What is left of `../test/images` must still say "test", or a missing partition would be found in another.
    const endings = endingsOf(whole).filter(
      (ending) => partitionInPath(`${ending}/`) === partitionInPath(`${written}/`) || ending.endsWith(written),
    );
    const candidates = endings.flatMap((ending) => [posix.join(folderOf(file), ending), ending]);
    return candidates.map((path) => known.get(foldName(path))).find(Boolean);
  };
}

/** Roboflow names all three partitions even where one is empty, so only a path that leads somewhere is unread. */
function noteAbsent(
  { source: { notes }, root }: Reading,
  file: string,
  key: string,
  written: string,
  base: string,
): void {
  const meant = resolvePath(root, folderOf(file), base, written);
  if (relative(root, meant).startsWith('..') && existsSync(meant)) {
    const reason = `${key} in ${file} lies outside the dataset; give the folder that holds both`;
    notes.skipped.push({ path: written, reason, unread: true });
  }
  notes.warnings.push(`${file} gives ${key} as ${written}, and ${root} holds no such pictures.`);
}

/** Ultralytics requires `val`, so a dataset with one held-out set often gives it as both `val` and `test`. */
function withoutAliases(entries: readonly Entry[]): Entry[] {
  const isHeldOut = ({ listing }: Entry): boolean => listing.partition === 'val' || listing.partition === 'test';
  return entries.filter((entry) => {
    const twins = entries.filter((other) => other.path === entry.path && isHeldOut(other));
    if (!isHeldOut(entry) || new Set(twins.map(({ listing }) => listing.partition)).size < 2) return true;
    return entry.listing.partition === (listingOf(entry.path).partition === 'val' ? 'val' : 'test');
  });
}
