import type { SplitInput, Strategy } from '../api/generated.js';
import type { Params } from '../shell/address.js';

/** A strategy, or the next version of a frozen split. */
export type Way = Strategy | 'EXTEND';

export interface FormField {
  label: string;
  type: 'text' | 'number' | 'date';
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
} satisfies Record<string, FormField>;

type FieldName = keyof typeof FIELDS;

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
  REPAIR: { name: 'Repair', does: 'Makes the chosen split clean with the fewest changes.', fields: [] },
  EXTEND: { name: 'Next version', does: 'Adds what is new to the chosen frozen split.', fields: [] },
};

export function typedIn(params: Params, field: FieldName): string {
  return params[field] ?? (FIELDS[field] as FormField).usual ?? '';
}

/** What the form asks for. Only the way's own fields count, since the API refuses an option that it cannot use. */
export function splitInputOf(way: Way, params: Params, scope: { split?: string; claim: string }): SplitInput {
  if (way === 'EXTEND') return { extend: scope.split };
  if (way === 'REPAIR') return { strategy: way, from: scope.split, claim: scope.claim };
  const text = (field: FieldName): string | undefined =>
    (WAYS[way].fields.includes(field) && typedIn(params, field).trim()) || undefined;
  const number = (field: FieldName): number | undefined => (text(field) ? Number(text(field)) : undefined);
  const list = (field: FieldName): string[] | undefined =>
    text(field)
      ?.split(/\s*,\s*/)
      .filter(Boolean);
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

  const heldOut = number('heldOut');
  const shares = heldOut
    ? { train: 100 - heldOut, test: heldOut }
    : Object.fromEntries(RATIOS.map((name) => [name, number(name)]));
  const starts = { val: text('valStart'), test: text('testStart') };
  return {
    strategy: way,
    claim: scope.claim,
    ...(params.collection ? { collections: [params.collection] } : { all: true }),
    ratios: some(Object.entries(shares).flatMap(([partition, share]) => (share ? { partition, share } : []))),
    cutoffs: some(Object.entries(starts).flatMap(([partition, start]) => (start ? { partition, start } : []))),
    folds: number('folds'),
    seed: number('seed'),
    balance: list('balance'),
    domain: text('domain'),
    holdOut: list('holdOut'),
    blockLength: number('blockLength'),
    gap: number('gap'),
  };
}
