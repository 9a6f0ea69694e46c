import { bindsKind } from '../../model/claim.js';
import { type EntityKind, isBuiltInKind } from '../../model/entity.js';
import { countOf, verb } from '../../model/phrases.js';
import type { Boundary } from '../boundary.js';
import { type Check, type Observation, type Outcome, UNTESTED } from '../check.js';
import { describeShares, sharedPairs, sharedTable } from '../evidence.js';
import { anyHas, keyKinds } from '../fields.js';
import { joined } from '../select.js';

function pluralOf(kind: EntityKind): string {
  if (kind === 'identity') return 'identities';
  return isBuiltInKind(kind) ? `${kind}s` : `${kind} keys`;
}

function observe(boundary: Boundary, kind: EntityKind): Observation[] {
  const { shared, exposed } = boundary.entitySharing(kind);
  if (shared.length === 0) return [];
  const keyOf = (entity: number): string => boundary.snapshot.entities[entity]!.key;
  const binds = bindsKind(boundary.claim, kind);
  const crossing = `${countOf(shared.length, kind, pluralOf(kind))} ${verb(shared.length, 'is', 'are')} on both sides`;
  return [
    {
      severity: binds ? 'leak' : 'info',
      summary: `${crossing}${binds ? '' : ', which the claim permits'}: ${describeShares(boundary, exposed)}.`,
      remedy: binds
        ? `Keep all assets of one ${kind} in one partition. If a key is wrong, correct it or unlink it.`
        : `The score says nothing about a new ${kind}. To test that, define a claim that adds ${kind}, and split under it.`,
      assets: joined(exposed),
      pairs: sharedPairs(boundary, shared, ({ key }) => `share ${kind} ${keyOf(key)}`),
      table: sharedTable(boundary, kind, shared, keyOf),
      figures: { entities: shared.length },
    },
  ];
}

function run(boundary: Boundary, kinds: readonly EntityKind[]): Outcome {
  const known = kinds.filter((kind) => boundary.entityKinds.includes(kind) && anyHas(boundary, `entity:${kind}`));
  return known.length === 0 ? UNTESTED : known.flatMap((kind) => observe(boundary, kind));
}

const METHOD = 'reached from two partitions, directly or through lineage. A leak where the claim binds it.';

/** One check for each built-in kind of key, and one for all the kinds that users named. */
export const sharedEntities: Check[] = [
  ...['source', 'recording', 'session', 'identity', 'site', 'device', 'contributor'].map(
    (kind): Check => ({
      name: `shared-${kind}`,
      title: `Shared ${pluralOf(kind)}`,
      method: `One ${kind} ${METHOD}`,
      decides: 'leak',
      run: ({ boundary }) => run(boundary, [kind]),
    }),
  ),
  {
    name: 'shared-entity',
    title: 'Shared entities of other kinds',
    method: `One entity of a kind that you named ${METHOD}`,
    decides: 'leak',
    run: ({ boundary }) =>
      run(
        boundary,
        keyKinds(boundary).filter((kind) => !isBuiltInKind(kind)),
      ),
  },
];
