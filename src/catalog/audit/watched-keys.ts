import type { WatchedKey } from '../../auditing/check.js';
import { spellingKey } from '../../formats/fields/field-names.js';
import { compilePattern } from '../../formats/fields/pattern.js';
import { attributeOf } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { bindsKind, type Claim } from '../../model/claim.js';
import type { Collection } from '../../model/collection.js';
import type { UnusedKey } from '../../model/delivery.js';
import { isBlankKey } from '../../model/entity.js';

/** The unused keys of these collections that the claim might bind. `case_id` in one table and `Case ID` in another are one key. */
export function watchedKeysOf(collections: readonly Collection[], claim: Claim): WatchedKey[] {
  const keys = collections
    .flatMap(({ unusedKeys = [] }) => unusedKeys)
    .filter(({ kind = 'identity' }) => bindsKind(claim, kind));
  const alike = groupBy(keys, (key) => ('attribute' in key ? spellingKey(key.attribute) : key.args.join(' ')));
  return [...alike.values()].map(watched);
}

function watched(spellings: readonly UnusedKey[]): WatchedKey {
  const { kind, args, ...place } = spellings[0]!;
  if ('wholePath' in place) return { kind, args, name: 'the path', valuesOf: ({ path }) => (path ? [path] : []) };
  if ('pattern' in place) {
    const { match } = compilePattern(place.pattern);
    return { kind, args, name: `the key in ${place.pattern}`, valuesOf: ({ path = '' }) => match(path) ?? [] };
  }
  const attributes = [...new Set(spellings.flatMap((key) => ('attribute' in key ? key.attribute : [])))];
  return {
    kind,
    args,
    name: `the column ${JSON.stringify(place.attribute)}`,
    // Where an asset's rows disagree, its attribute holds all that they say.
    valuesOf: (asset) =>
      attributes.flatMap((name) => attributeOf(asset, name)?.split('; ') ?? []).filter((value) => !isBlankKey(value)),
  };
}
