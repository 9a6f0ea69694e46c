import { groupBy } from '../model/batches.js';
import type { Versioned } from '../model/document.js';

/** For each key in the order asked, the item that has it. */
export function onePerKey<Key, Item>(
  keys: readonly Key[],
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): (Item | undefined)[] {
  const byKey = new Map<Key, Item>();
  for (const item of items) byKey.set(keyOf(item), item);
  return keys.map((key) => byKey.get(key));
}

/** For each key in the order asked, the value paired with it. */
export function valuePerKey<Key, Value>(keys: readonly Key[], pairs: readonly [Key, Value][]): (Value | undefined)[] {
  const byKey = new Map(pairs);
  return keys.map((key) => byKey.get(key));
}

/** For each key in the order asked, the items that have it, in their order. */
export function allPerKey<Key, Item>(
  keys: readonly Key[],
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Item[][] {
  const byKey = groupBy(items, keyOf);
  return keys.map((key) => byKey.get(key) ?? []);
}

/** Looks up only the keys that are known, and gives each answer in its key's place. */
export async function forKnown<Key, Value>(
  keys: readonly (Key | undefined)[],
  lookUp: (known: Key[]) => Promise<Value[]>,
): Promise<(Value | undefined)[]> {
  const values = await lookUp(keys.filter((key) => key !== undefined));
  let next = 0;
  return keys.map((key) => (key === undefined ? undefined : values[next++]));
}

export function distinct<Key>(keys: Iterable<Key>): Key[] {
  return [...new Set(keys)];
}

export type VersionRow<Key, Value> = [key: Key, value: Value, added: number, retired: number | null];

/** Each key's versions, oldest first, as they were known at `at`: a later retirement has not happened yet. */
export function historiesAt<Key, Value>(
  at: number,
  keys: readonly Key[],
  rows: readonly VersionRow<Key, Value>[],
): Versioned<Value>[][] {
  const known = rows.filter(([, , added]) => added <= at).sort((a, b) => a[2] - b[2]);
  return allPerKey(keys, known, ([key]) => key).map((versions) =>
    versions.map(([, value, added, retired]) => versionAt(at, value, added, retired)),
  );
}

/** A version as it was known at `at`. */
export function versionAt<Value>(at: number, value: Value, added: number, retired?: number | null): Versioned<Value> {
  return retired && retired <= at ? { value, added, retired } : { value, added };
}

/** The conditions, in a query language, of those fields that the filter sets. */
export function givenConditions<Field extends string>(
  conditions: Record<Field, string>,
  filter: Partial<Record<NoInfer<Field>, unknown>>,
): string[] {
  const fields = Object.keys(conditions) as Field[];
  return fields.filter((field) => filter[field] !== undefined).map((field) => conditions[field]);
}
