import { parseDate } from '../../formats/fields/dates.js';
import type { Field } from '../../formats/fields/field-names.js';
import { type CellSource, compileFields, setAttribute } from '../../formats/fields/field-writer.js';
import { COLLECTION } from '../../model/collection.js';
import { type DeliveredRow, emptyNotes } from '../../model/delivery.js';
import { isEntityKind } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import { checkName } from '../../model/name.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { checkEach } from '../core/refusals.js';
import type { IngestResult } from './ingest.js';
import { stageAssets } from './stage.js';
import { storeDelivery } from './store-delivery.js';

/** A record, with the fields that a table's row may have. */
export interface AssetInput {
  id: string;
  /** Only kept: no file is read. */
  path?: string;
  sha256?: string;
  labels?: readonly string[];
  partition?: string;
  derivedFrom?: readonly string[];
  operation?: string;
  region?: string;
  augmented?: boolean;
  source?: string;
  recording?: string;
  session?: string;
  identities?: readonly string[];
  site?: string;
  device?: string;
  contributor?: string;
  /** Entities of kinds of your own. */
  entities?: readonly { kind: string; key: string }[];
  sameAs?: readonly string[];
  frame?: number;
  start?: number;
  end?: number;
  capturedAt?: string;
  labelledAt?: string;
  annotator?: string;
  license?: string;
  consent?: string;
  attributes?: readonly { name: string; value: string }[];
}

const TABLE_FIELDS = {
  id: 'id',
  sha256: 'sha256',
  labels: 'label',
  partition: 'split',
  derivedFrom: 'derived_from',
  operation: 'operation',
  region: 'region',
  augmented: 'augmented',
  source: 'source',
  recording: 'recording',
  session: 'session',
  identities: 'identity',
  site: 'site',
  device: 'device',
  contributor: 'contributor',
  sameAs: 'same_as',
  frame: 'frame',
  start: 'start',
  end: 'end',
  capturedAt: 'captured_at',
  labelledAt: 'labelled_at',
  annotator: 'annotator',
  license: 'license',
  consent: 'consent',
} as const satisfies Partial<Record<keyof AssetInput, Field>>;

/**
 * Adds records to a collection, or replaces what it says about them, by the rules of a table's rows. The collection's
 * other assets stay. The batch is one revision: all of it, or none.
 *
 * @param by who says so. It is kept as the origin of the links.
 */
export async function putAssets(
  catalog: Catalog,
  collection: string,
  inputs: readonly AssetInput[],
  { by = 'the library' }: { by?: string } = {},
): Promise<IngestResult> {
  checkName('collection', collection);
  if (inputs.length === 0) throw new UserError('NOTHING_FOUND', 'The batch holds no assets.', 'Give at least one.');
  const notes = emptyNotes();
  const source: Omit<CellSource, 'columns'> = {
    origin: { type: 'USER', source: by },
    blankKeys: notes.blankKeys,
    dateOrder: () => undefined,
    refuse(row, problem, remedy) {
      throw invalidAsset(`In "${row.id}", ${problem}.`, remedy);
    },
  };
  const staged = stageAssets(await checkEach(inputs, (input) => rowOf(input, source)), collection);

  return writeRevision(catalog, { action: `put assets in ${collection}` }, async (draft) => {
    const [earlier] = await draft.base.graph.getDocuments(draft.base.at, COLLECTION, [collection]);
    if (earlier?.source) {
      throw new UserError(
        'COLLECTION_EXISTS',
        `The collection "${collection}" is read from files, so its next ingest would lose these assets.`,
        'Name another collection. Nothing was changed.',
      );
    }
    const header = { name: collection, source: '', root: '', format: 'api', options: {} };
    return storeDelivery(draft, { collection: header, staged, notes, isWhole: false });
  });
}

function rowOf(input: AssetInput, source: Omit<CellSource, 'columns'>): DeliveredRow {
  checkInput(input);
  const cells = new Map<Field, { column: string; value: unknown }>();
  for (const [column, field] of Object.entries(TABLE_FIELDS)) {
    const value = input[column as keyof typeof TABLE_FIELDS];
    if (value !== undefined) cells.set(field, { column, value });
  }
  for (const { kind } of input.entities ?? []) {
    const keys = input.entities!.filter((each) => each.kind === kind).map(({ key }) => key);
    cells.set(`entity:${kind}`, { column: kind, value: keys });
  }

  const row: DeliveredRow = { facts: { type: 'RECORD', ...(input.path && { path: input.path.normalize() }) } };
  for (const { name, value } of input.attributes ?? []) setAttribute(row, name, value);
  const given = [...cells.values()];
  const write = compileFields(new Map([...cells.keys()].map((field, index) => [field, index])), {
    ...source,
    columns: given.map(({ column }) => column),
  });
  write(
    row,
    given.map(({ value }) => (Array.isArray(value) ? JSON.stringify(value) : String(value).trim())),
  );
  return row;
}

function checkInput({ id, entities = [], capturedAt, labelledAt }: AssetInput): void {
  if (id.trim() === '') throw invalidAsset('An asset has a blank ID.', 'Give each asset an ID.');
  const wrong = entities.find(({ kind }) => !isEntityKind(kind) || kind === 'scene');
  if (wrong) {
    throw invalidAsset(`In "${id}", "${wrong.kind}" cannot be a kind of entity.`, 'Use a lower-case word of your own.');
  }
  for (const date of [capturedAt, labelledAt]) {
    if (date === undefined || parseDate(date.trim()) !== 'ambiguous') continue;
    throw invalidAsset(`In "${id}", either number of ${date} may be the month.`, 'Write it like 2024-03-31.');
  }
}

function invalidAsset(message: string, remedy: string): UserError {
  return new UserError('INVALID_ASSET', message, remedy);
}
