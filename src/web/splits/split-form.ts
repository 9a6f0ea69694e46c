import type { GrowthMode, KeptSide, SplitInput, Strategy } from '../api/generated.js';
import type { Params } from '../shell/address.js';
import { USUAL_CLAIM } from '../shell/scope.js';

/** A strategy, or the next version of a frozen split. */
export type Way = Strategy | 'EXTEND';

export interface FormField {
  label: string;
  /** `lines` is a list that may be long, so it stays out of the address. */
  type: 'text' | 'number' | 'date' | 'checkbox' | 'lines' | 'choice';
  choices?: Record<string, string>;
  /** What holds until the user changes it. */
  usual?: string;
  hint?: string;
}

/** By the name that each has in the address. */
export const FIELDS = {
  train: { label: 'Train %', type: 'number', usual: '80' },
  val: { label: 'Val %', type: 'number', usual: '10' },
  test: { label: 'Test %', type: 'number', usual: '10' },
  folds: { label: 'Folds', type: 'number', usual: '5' },
  heldOut: { label: 'Test %', type: 'number', usual: '0' },
  seed: { label: 'Seed', type: 'number' },
  balance: { label: 'Also balance', type: 'text', hint: 'Attributes or entity kinds, with commas' },
  valStart: { label: 'Val starts', type: 'date' },
  testStart: { label: 'Test starts', type: 'date' },
  domain: { label: 'Domain', type: 'text', usual: 'site', hint: 'An entity kind or an attribute' },
  holdOut: { label: 'Values for test', type: 'text', hint: 'With commas. With none, each value is a fold' },
  blockLength: { label: 'Block length', type: 'number' },
  gap: { label: 'Gap', type: 'number' },
  keep: {
    label: 'Side that stays whole',
    type: 'choice',
    choices: { '': 'The usual', TEST: 'Evaluation', TRAIN: 'Training' },
    hint: 'Usually evaluation in a repair, and training in a next version',
  },
  grow: {
    label: 'New groups go',
    type: 'choice',
    choices: { '': 'By the ratios', TRAIN: 'To training', COHORT: 'To a new test cohort', NONE: 'Nowhere' },
  },
  pins: { label: 'Pins', type: 'lines', hint: 'One a line, as test = ID. Its whole group goes there' },
  exclude: { label: 'Leave out', type: 'lines', hint: 'One ID, SHA-256 or kind:key a line' },
  trainOnly: { label: 'Never evaluate on', type: 'lines', hint: 'The same, for what a model has seen' },
  licenses: { label: 'Allowed licences', type: 'text', hint: 'With commas. Other assets are left out' },
  consents: { label: 'Allowed consents', type: 'text' },
  tolerance: { label: 'Tolerance', type: 'number' },
  keepAugmented: { label: 'Evaluate on augmented variants too', type: 'checkbox' },
  excludeBridges: { label: 'Leave out what joins too large a group', type: 'checkbox' },
} satisfies Record<string, FormField>;

export type FieldName = keyof typeof FIELDS;

const RATIOS = ['train', 'val', 'test'] as const;

export const WAYS: Record<Way, { name: string; does: string; fields: FieldName[] }> = {
  BALANCED: {
    name: 'Balanced',
    does: 'Meets the ratios and balances the labels.',
    fields: [...RATIOS, 'seed', 'balance'],
  },
  K_FOLD: {
    name: 'Folds',
    does: 'Balanced folds, with a test set if you want one.',
    fields: ['folds', 'heldOut', 'seed', 'balance'],
  },
  HASH: {
    name: 'Hash',
    does: 'Places each group by a hash, whatever the order of ingest.',
    fields: [...RATIOS, 'seed'],
  },
  TEMPORAL: {
    name: 'By time',
    does: 'Trains on the past and tests on what came later.',
    fields: ['valStart', 'testStart'],
  },
  DOMAIN: { name: 'By domain', does: 'Holds out whole sites, devices or the like.', fields: ['domain', 'holdOut'] },
  BLOCKS: {
    name: 'Blocks',
    does: 'Cuts recordings into blocks with gaps, which is a weaker claim.',
    fields: [...RATIOS, 'blockLength', 'gap'],
  },
  REPAIR: { name: 'Repair', does: 'Makes the chosen split clean with the fewest changes.', fields: ['keep'] },
  EXTEND: { name: 'Next version', does: 'Adds what is new to the chosen frozen split.', fields: ['grow', 'keep'] },
};

export function typedIn(params: Params, field: FieldName): string {
  return params[field] ?? (FIELDS[field] as FormField).usual ?? '';
}

/** The fields that few splits need. */
export function furtherFields(way: Way): FieldName[] {
  const ofShares: FieldName[] = ['TEMPORAL', 'REPAIR', 'EXTEND'].includes(way) ? [] : ['tolerance', 'excludeBridges'];
  return ['pins', 'exclude', 'trainOnly', 'licenses', 'consents', ...ofShares, 'keepAugmented'];
}

/** Whether the way starts from the chosen split, and not from collections. */
export function hasSource(way: Way): boolean {
  return way === 'REPAIR' || way === 'EXTEND';
}

/**
 * What the form asks for. Only the way's own fields count, since the API refuses an option that it cannot use. What is
 * the API's default is left out, so that the untouched form asks for the preview that the server has made ahead.
 */
export function splitInputOf(way: Way, params: Params, scope: { split?: string; claim: string }): SplitInput {
  const own = [...WAYS[way].fields, ...furtherFields(way)];
  const text = (field: FieldName): string | undefined =>
    (own.includes(field) && typedIn(params, field).trim()) || undefined;
  const number = (field: FieldName): number | undefined => (text(field) ? Number(text(field)) : undefined);
  const list = (field: FieldName): string[] | undefined =>
    text(field)
      ?.split(FIELDS[field].type === 'lines' ? /\s*\n\s*/ : /\s*,\s*/)
      .filter(Boolean);
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

  const heldOut = number('heldOut');
  const areUsual = RATIOS.every((name) => text(name) === FIELDS[name].usual);
  const shares = heldOut
    ? { train: 100 - heldOut, test: heldOut }
    : Object.fromEntries(areUsual ? [] : RATIOS.map((name) => [name, number(name)]));
  const starts = { val: text('valStart'), test: text('testStart') };
  return {
    ...sourceOf(way, params.collection, scope),
    ratios: some(Object.entries(shares).flatMap(([partition, share]) => (share ? { partition, share } : []))),
    cutoffs: some(Object.entries(starts).flatMap(([partition, start]) => (start ? { partition, start } : []))),
    folds: number('folds'),
    seed: number('seed'),
    balance: list('balance'),
    domain: text('domain'),
    holdOut: list('holdOut'),
    blockLength: number('blockLength'),
    gap: number('gap'),
    keep: text('keep') as KeptSide | undefined,
    grow: text('grow') as GrowthMode | undefined,
    pins: list('pins')?.map(pinOf),
    exclude: list('exclude'),
    trainOnly: list('trainOnly'),
    licenses: list('licenses'),
    consents: list('consents'),
    tolerance: number('tolerance'),
    keepAugmented: text('keepAugmented') ? true : undefined,
    excludeBridges: text('excludeBridges') ? true : undefined,
  };
}

function sourceOf(way: Way, collection: string | undefined, scope: { split?: string; claim: string }): SplitInput {
  if (way === 'EXTEND') return { extend: scope.split };
  if (way === 'REPAIR') return { strategy: way, from: scope.split, claim: scope.claim };
  return {
    strategy: way === 'BALANCED' ? undefined : way,
    claim: scope.claim === USUAL_CLAIM ? undefined : scope.claim,
    ...(collection ? { collections: [collection] } : { all: true }),
  };
}

/** An ID may hold an equals sign, so the partition comes first. A line without one is refused as an unknown partition. */
function pinOf(line: string): { partition: string; id: string } {
  const [partition = '', ...id] = line.split('=');
  return { partition: partition.trim(), id: id.join('=').trim() };
}
