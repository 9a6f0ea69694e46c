import type { Asset, NodeNo } from './asset.js';

/** The built-in kinds, highest ranking first. Users may name others. */
export const ENTITY_KINDS = [
  'identity',
  'session',
  'recording',
  'source',
  'site',
  'device',
  'contributor',
  'scene',
] as const;

/** One of `ENTITY_KINDS`, or a user's own word that passes `isEntityKind`. */
export type EntityKind = string;

/** Something that assets share. It never changes: only its links do. */
export interface Entity {
  no: NodeNo;
  kind: EntityKind;
  /** Unique per kind in the catalog. A key that belongs to one collection starts with `collection/`. */
  key: string;
}

export type GraphNode = Asset | Entity;

/** An asset by its ID (kind `asset`), or an entity by its kind and key. */
export interface NodeRef {
  kind: EntityKind | 'asset';
  key: string;
}

const RESERVED_KINDS = new Set(['asset', 'derived_from', 'same_as']);

/** A kind is the prefix in `kind:key`, which is read in any letter case, so it is a lower-case word. */
export function isEntityKind(kind: string): boolean {
  return /^[a-z][a-z0-9_]{0,39}$/.test(kind) && !RESERVED_KINDS.has(kind);
}

export function isBuiltInKind(kind: string): boolean {
  return ENTITY_KINDS.some((each) => each === kind);
}

export function isAsset(node: GraphNode): node is Asset {
  return 'id' in node;
}

/** How users name a node: an asset's ID, or `kind:key`. */
export function nodeId(node: GraphNode): string {
  return isAsset(node) ? node.id : `${node.kind}:${node.key}`;
}

/** Reads `kind:key`, or gives nothing where the text cannot name an entity. */
export function parseEntityId(id: string): NodeRef | undefined {
  const colon = id.indexOf(':');
  const [kind, key] = [id.slice(0, colon).toLowerCase(), id.slice(colon + 1)];
  return colon > 0 && key !== '' && isEntityKind(kind) ? { kind, key } : undefined;
}

const BLANK_KEYS = new Set([
  ...['', '-', '--', '?', 'na', 'n/a', 'n.a.', 'none', 'nil', 'unknown', 'unk', 'missing', 'not available', 'tbd'],
  // As pandas, JavaScript, databases and spreadsheets write it.
  ...['<na>', 'nan', 'null', 'undefined', '\\n', '#n/a', '#ref!', '#value!'],
]);

/** A key that says "not known". It must join nothing, or every unknown patient would be one patient. */
export function isBlankKey(key: string): boolean {
  return BLANK_KEYS.has(key.trim().toLowerCase());
}
