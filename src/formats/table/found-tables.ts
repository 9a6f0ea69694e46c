import { join } from 'node:path';
import { batchesOf } from '../../model/batches.js';
import { allRowsOf, type DeliveredRow, type Delivery, ROWS_PER_BATCH, type Skipped } from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { extensionOf, withoutExtension } from '../../model/file-names.js';
import type { DatasetSource } from '../dataset-format.js';
import { fieldSpelt } from '../fields/field-names.js';
import { startOf } from '../sniff.js';
import { AssetIndex } from './asset-index.js';
import { joinKeys } from './join-keys.js';
import { openNameList } from './name-list.js';
import { partitionOfTable } from './partition-tables.js';
import { isTableFile, readTable } from './read-table.js';

const UNREAD_WORKBOOKS = ['xls', 'ods'];
const SIDECARS_TRIED = 5;
const HEADER_BYTES = 4 << 10;
const SHARED_FIELDS = ['identity', 'session', 'recording'];

/**
 * Takes the keys from each table in a dataset's folder that nothing else has read, since those may be the very keys
 * that leak. A table that may hold some and cannot be joined is listed as `unjoined`.
 *
 * @param read the absolute paths of the tables that were joined in full.
 */
export function addFoundKeys(delivery: Delivery, source: DatasetSource, read: ReadonlySet<string>): Delivery {
  const { root, notes } = delivery;
  const { media, others } = source.list();
  const candidates = new Set(others.filter(mayBeTable));
  if (candidates.size + read.size === 0) return delivery;

  async function* rows(): AsyncGenerator<DeliveredRow[]> {
    // Only now has the format said which files it left unread.
    const assets = await allRowsOf(delivery);
    notes.skipped = notes.skipped.filter(({ path }) => !read.has(join(root, path)));
    const index = new AssetIndex(assets, root);
    // A file for each picture is an annotation, and there may be a million.
    const stems = new Set(media.flatMap((path) => [path, withoutExtension(path)]));
    const unread = notes.skipped.filter(({ path }) => candidates.delete(path) && !stems.has(withoutExtension(path)));
    const sidecars = notes.skipped.filter(
      ({ path }) => extensionOf(path) === 'json' && stems.has(withoutExtension(path)),
    );
    const keyed = sidecars.slice(0, SIDECARS_TRIED).find(({ path }) => textsIn(join(root, path)).some(namesKey));
    if (keyed) Object.assign(keyed, unjoined('keys in a file for each picture; put them in one table'));
    let idle: string | undefined;
    for (const entry of unread) {
      const outcome = await useTable(entry.path, delivery, index);
      if (outcome) Object.assign(entry, outcome);
      else if (isTableFile(entry.path)) idle ??= entry.path;
    }
    if (idle !== undefined && read.size === 0 && delivery.format === 'imagefolder')
      notes.warnings.push(`${idle} was not read. Add --table ${join(root, idle)} if it describes these files.`);
    yield* batchesOf(assets, ROWS_PER_BATCH);
  }
  return { ...delivery, rows: rows() };
}

function mayBeTable(path: string): boolean {
  return isTableFile(path) || ['txt', 'json', ...UNREAD_WORKBOOKS].includes(extensionOf(path));
}

function unjoined(reason: string): Partial<Skipped> {
  return { reason, unjoined: 'lineage' };
}

/** @returns what to list the file as, or nothing if it has no bearing on these assets. */
async function useTable(path: string, delivery: Delivery, index: AssetIndex): Promise<Partial<Skipped> | undefined> {
  const [file, extension] = [join(delivery.root, path), extensionOf(path)];
  try {
    if (UNREAD_WORKBOOKS.includes(extension)) return unjoined('a kind of workbook that is not read');
    if (extension === 'json') return givesKeys(file, index) ? unjoined('keys in JSON, which is not read') : undefined;
    if (extension === 'txt' && !hasHeader(file))
      return delivery.format === 'imagefolder' ? await checkList(file, index) : undefined;
    return await joinKeys(await readTable(file), path, index, delivery.notes);
  } catch (error) {
    if (!(error instanceof UserError) && !(error instanceof Error && 'syscall' in error)) throw error;
    const isEmpty = error instanceof UserError && error.code === 'EMPTY_TABLE';
    return isEmpty
      ? undefined
      : unjoined(error.message.replace(file, 'it').split('\n', 2).join('').replace(/ +/g, ' '));
  }
}

function hasHeader(file: string): boolean {
  const [line = ''] = startOf(file, HEADER_BYTES).split(/[\r\n]/);
  return line.split(/[,;|\t]/).filter(fieldSpelt).length > 1;
}

/** A trainer that reads `train.txt` takes whatever it names, in whichever folder. */
async function checkList(file: string, index: AssetIndex): Promise<Partial<Skipped> | undefined> {
  const home = partitionOfTable(file);
  if (home === undefined) return undefined;
  for await (const rows of (await openNameList(file)).rows()) {
    for (const { cells, line } of rows) {
      const [asset] = index.find(file, { id: cells[0]!, path: '' }, home);
      if (asset?.partition !== undefined && asset.partition !== home)
        return { reason: `line ${line} names a file in ${asset.partition}`, unjoined: 'partitions' };
    }
  }
  return undefined;
}

/** Whether the start of a JSON file names both a key and one of the assets. */
function givesKeys(file: string, index: AssetIndex): boolean {
  const texts = textsIn(file);
  return texts.some(namesKey) && texts.some((id) => /\D/.test(id) && index.find(file, { id, path: '' }).length > 0);
}

/** The strings at the start of a JSON file. */
function textsIn(file: string): string[] {
  const strings = startOf(file).matchAll(/"([^"\\]*(?:\\.[^"\\]*)*)"/g);
  return [...new Set(Array.from(strings, ([, text]) => text!))];
}

/** Only `patient_id` and the like: a bare `person` is far more often a label. */
function namesKey(text: string): boolean {
  return SHARED_FIELDS.includes(fieldSpelt(text)?.field ?? '') && /(id|patient)$/i.test(text);
}
