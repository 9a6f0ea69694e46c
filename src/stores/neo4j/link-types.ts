import type { LinkKind } from '../../model/link.js';

const TYPES = new Map<LinkKind, string>([
  ['derived_from', 'DERIVED_FROM'],
  ['same_as', 'SAME_AS'],
  ['identity', 'DEPICTS'],
  ['session', 'IN_SESSION'],
  ['recording', 'PART_OF'],
  ['source', 'FROM_SOURCE'],
  ['site', 'AT_SITE'],
  ['device', 'CAPTURED_WITH'],
  ['contributor', 'CONTRIBUTED_BY'],
  ['scene', 'IN_SCENE'],
]);

/** For kinds that users name. The relationship's `kind` says which. */
const OWN_TYPE = 'BELONGS_TO';

const KINDS = new Map([...TYPES].map(([kind, type]) => [type, kind]));

/** Every type of link, as a pattern writes it. */
export const ANY_LINK = [...KINDS.keys(), OWN_TYPE].join('|');

export function typeOf(kind: LinkKind): string {
  return TYPES.get(kind) ?? OWN_TYPE;
}

/** The `kind` property of a link, which only users' own kinds need. */
export function ownKind(kind: LinkKind): string | null {
  return TYPES.has(kind) ? null : kind;
}

export function kindOf(type: string, own?: string | null): LinkKind {
  return own ?? KINDS.get(type)!;
}
