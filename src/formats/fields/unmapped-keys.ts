import { shellWords } from '../../model/command-line.js';
import type { ReadNotes, ReadOptions } from '../../model/delivery.js';
import type { EntityKind } from '../../model/entity.js';
import { parseBoolean } from './cells.js';
import { type Field, fieldSpelt } from './field-names.js';
import { KEY_WORDS } from './key-words.js';
import { type ColumnMap, type Sampled, valuesOf } from './map-columns.js';

/** Any name that ends in one of these is a key's. */
const ID_WORD = /^(ids?|uid|uuid|guid|key)$/;
/** These make a key only of a thing that assets share: `case_number` is one, and `page_number` is not. */
const NUMBER_WORD = /^(no|nr|num|number|code|name|hash|idx|index|ref|identifier)$/;
const GROUP_WORD = /^(group|cluster)$/;
/** Columns that say which picture a row is or came from. Equal cells mean one source, unless the name is a generic one. */
const PICTURE_NAME =
  /^((image|file) )?(md|sha|[pda]?hash|checksum|url)$|^(orig|original|source|src|base)( (image|img|file|filename|name|path|url))+$/;
/** Words of a column that counts, classifies or measures, whatever else its name says. */
const DESCRIBING = /^(is|has|n|num)\b|\b(age|sex|gender|date|type|count|frame|class|label|category|species|icd\w*)\b/;
/** `P017`, a UUID or hash, or a DICOM UID. */
const CODE = /^(\p{L}+[_-]?\d{2,}|[\da-f][\da-f-]{15,}|\d+(\.\d+){5,})$/iu;
const FEWEST_CODES = 10;

/** A column that joins nothing, though its name or its values suggest that it could. */
export interface KeyColumn {
  index: number;
  /** The kind of entity that its name speaks of, if any. */
  kind?: EntityKind;
  /** The field to map it to. */
  field: Field;
}

/** The columns outside `mapped` that look like keys. */
export function findKeyColumns(table: Sampled, mapped: ColumnMap): KeyColumn[] {
  const used = new Set(mapped.values());
  return table.columns.flatMap((name, index): KeyColumn[] => {
    const [words, values] = [wordsOf(name), valuesOf(table, index)];
    if (used.has(index) || values.length === 0 || DESCRIBING.test(words.join(' '))) return [];
    const spelt = fieldSpelt(name)?.field;
    const distinct = new Set(values).size;
    if (spelt === 'label' || spelt === 'annotator') return [];
    if ((spelt === 'id' || spelt === 'path') && distinct === values.length) return [];

    if (PICTURE_NAME.test(words.join(' '))) return [{ index, kind: 'source', field: 'source' }];

    const subject = words.slice(0, words.findLastIndex((word) => !ID_WORD.test(word) && !NUMBER_WORD.test(word)) + 1);
    const kind = subject.map((word) => KEY_WORDS.get(word)).findLast(Boolean);
    const holdsCodes =
      distinct >= FEWEST_CODES && distinct < values.length && values.every((value) => CODE.test(value));
    if (!holdsCodes && !isNamedAsKey(words, subject, values)) return [];

    const own = fieldSpelt(`entity:${subject.join('_')}`)?.field ?? 'entity:key';
    // Whatever binds most is the safest guess, except where the name speaks of something that need not bind.
    const usual = (kind === undefined || kind === 'session' ? 'identity' : kind) as Field;
    return [{ index, kind, field: mapped.has(usual) ? own : usual }];
  });
}

/** `StudyInstanceUID`, `study instance uid`. `STUDYID` is two words too. */
function wordsOf(name: string): string[] {
  const words = name.split(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}]+|(?<=[^\p{Lu}])(?=ID$)/u).filter(Boolean);
  return words.flatMap((word) => {
    const [, stem = '', end = ''] = /^(.+?)(u?id|no|nr|num|number)$/.exec(word.toLowerCase()) ?? [];
    return KEY_WORDS.has(stem) ? [stem, end] : word.toLowerCase();
  });
}

/** @param subject the words without those that only say "its ID". */
function isNamedAsKey(words: readonly string[], subject: readonly string[], values: readonly string[]): boolean {
  if (ID_WORD.test(words.at(-1) ?? '')) return true;
  const thing = subject.at(-1) ?? '';
  if (!KEY_WORDS.has(thing) && !GROUP_WORD.test(thing)) return false;
  if (subject.length < words.length) return true;
  // A bare `lesion` of yes and no is a label, and a `treatment_group` of words is a category.
  if (values.every((value) => parseBoolean(value) !== undefined)) return false;
  return words.length === 1 || !GROUP_WORD.test(thing) || values.some((value) => /\d/.test(value));
}

/** Notes each such column of a table that is read in full, unless the user turned its field off. */
export function noteKeyColumns(table: Sampled, mapped: ColumnMap, { map = {} }: ReadOptions, notes: ReadNotes): void {
  const turnedOff = Object.keys(map).flatMap((name) => (map[name] === '' ? fieldSpelt(name)!.field : []));
  for (const column of findKeyColumns(table, mapped)) {
    const name = table.columns[column.index]!;
    if (!turnedOff.some((field) => field === fieldSpelt(name)?.field)) noteKeyColumn(name, column, [], notes);
  }
}

/**
 * Warns of a column, and has the audit watch the attribute that it became.
 * @param tableArgs the arguments that would have its table read.
 */
export function noteKeyColumn(
  attribute: string,
  { kind, field }: KeyColumn,
  tableArgs: string[],
  notes: ReadNotes,
): void {
  if (notes.unusedKeys.some((key) => 'attribute' in key && key.attribute === attribute)) return;
  const args = [...tableArgs, '--map', `${field}=${attribute}`];
  notes.unusedKeys.push({ attribute, kind, args });
  notes.warnings.push(
    `The column ${JSON.stringify(attribute)} looks like a key, but joins nothing. If assets that share it belong together, add ${shellWords(args)}.`,
  );
}
