import { findKeys } from '../grouping/keys.js';
import { findAliases } from '../grouping/links.js';
import { attributeOf, collectionsOf, type NodeNo } from '../model/asset.js';
import { isBlankKey } from '../model/entity.js';
import { UserError } from '../model/errors.js';
import { compareText } from '../model/order.js';
import { listOf } from '../model/phrases.js';
import type { Board } from './board.js';

/** An entity kind, an attribute or `collection`, read the same way. */
export interface Field {
  /** Empty where unknown. */
  valuesOf(asset: NodeNo): readonly string[];
  /** The value that a key stands for now: a renamed site is known by its oldest key. */
  valueNamed(key: string): string;
  entityOf(value: string): NodeNo | undefined;
}

/** The field of that name, or a refusal if no asset of the split has it. */
export function readField(board: Board, name: string): Field {
  const field = board.snapshot.links.kinds.includes(name) ? entityField(board, name) : plainField(board, name);
  if (board.covered.some((no) => field.valuesOf(no).length > 0)) return field;
  const known = new Set(board.snapshot.entities.flatMap((entity) => entity?.kind ?? [])).add('collection');
  for (const no of board.covered) for (const key of Object.keys(board.asset(no).attributes ?? {})) known.add(key);
  known.delete(name);
  throw new UserError(
    'UNKNOWN_FIELD',
    `No asset of this split has a "${name}".`,
    `Name an attribute or entity kind that they have: ${listOf([...known].sort(compareText), 20)}.`,
  );
}

function plainField(board: Board, name: string): Field {
  return {
    valuesOf(no) {
      const asset = board.asset(no);
      const value = attributeOf(asset, name);
      if (value === undefined) return name === 'collection' ? collectionsOf(asset) : [];
      return isBlankKey(value) ? [] : [value];
    },
    valueNamed: (key) => key,
    entityOf: () => undefined,
  };
}

function entityField({ snapshot, families }: Board, kind: string): Field {
  const { entities } = snapshot;
  const keys = findKeys(snapshot, kind, families);
  const byKey = new Map(
    entities.flatMap((entity) => (entity?.kind === kind ? [[entity.key, entity.no] as const] : [])),
  );
  const aliases = findAliases(snapshot);
  return {
    valuesOf: (no) => keys.of(no).flatMap((entity) => entities[entity]?.key ?? []),
    valueNamed: (key) => (byKey.has(key) ? entities[aliases.find(byKey.get(key)!)]!.key : key),
    entityOf: (value) => byKey.get(value),
  };
}
