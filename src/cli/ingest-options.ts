import { type Command, InvalidArgumentError } from 'commander';
import type { IngestResult } from '../catalog/ingest/ingest.js';
import type { IngestOptions } from '../catalog/ingest/plan-ingest.js';
import { countOf, formatCount } from '../model/phrases.js';
import { commaList, oneOf, repeated } from './arguments.js';
import { note, warn } from './output.js';

/** The parsed flags of `addIngestOptions`. */
export interface IngestFlags
  extends Pick<IngestOptions, 'collection' | 'table' | 'map' | 'content' | 'dateOrder' | 'scope' | 'reset' | 'infer'> {
  pattern?: string[];
}

/** The flags of every command that ingests. */
export function addIngestOptions(command: Command): Command {
  return command
    .option('--collection <name>', "the collection's name (default: the folder's, or the file's without its extension)")
    .option('--table <file>', 'a table whose rows add fields to the files')
    .option('--map <field=column>', 'read a field from a column, such as identity=patient; repeatable', mapping)
    .option(
      '--pattern <pattern>',
      'read fields from paths, such as {split}/{label}/{identity}_{*}.png; repeatable',
      repeated,
    )
    .option('--content <columns>', 'records without pixels are identical where these cells are equal', commaList)
    .option('--date-order <order>', 'dmy or mdy, for dates such as 01/02/2024', oneOf(['dmy', 'mdy'] as const))
    .option('--scope <kinds>', 'entity kinds whose keys hold only inside this collection', commaList)
    .option('--infer', 'infer lineage from names and metadata (the default)')
    .option('--no-infer', 'use declared lineage only')
    .option('--reset', 'forget the options that this collection was ingested with before');
}

export function ingestOptionsOf(flags: IngestFlags): IngestOptions {
  const { collection, table, map, pattern, content, dateOrder, scope, reset, infer } = flags;
  return { collection, table, map, patterns: pattern, content, dateOrder, scope, reset, infer };
}

/** Says on stderr how the dataset was understood, so that a wrong reading is seen at once. */
export function noteReading({ mapping: columns, blankKeys, missing, warnings }: IngestResult): void {
  const mapped = Object.entries(columns).map(([field, column]) => `${field}=${column}`);
  if (mapped.length > 0) note(`Columns: ${mapped.join(', ')}`);
  const blank = Object.entries(blankKeys).map(([field, rows]) => `${field} ${formatCount(rows)}`);
  if (blank.length > 0) note(`Blank keys, which join nothing: ${blank.join(', ')}`);
  if (missing > 0)
    warn(`${countOf(missing, 'asset has', 'assets have')} gone since the last ingest. Their links still join others.`);
  for (const warning of warnings) warn(warning);
}

function mapping(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, column] = /^([^=]+)=(.*)$/s.exec(value) ?? [];
  if (field === undefined || column === undefined)
    throw new InvalidArgumentError('Write FIELD=COLUMN, such as identity=patient.');
  if (Object.hasOwn(earlier, field) && earlier[field] !== column) {
    throw new InvalidArgumentError(
      `${field} is already read from ${earlier[field]}. Use entity:KIND=${column} for a second key.`,
    );
  }
  return { ...earlier, [field]: column };
}
