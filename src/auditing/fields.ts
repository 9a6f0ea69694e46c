import type { Asset, NodeNo } from '../model/asset.js';
import type { Coverage } from '../model/audit.js';
import { ENTITY_KINDS, isBlankKey } from '../model/entity.js';
import { UserError } from '../model/errors.js';
import { compareText } from '../model/order.js';
import { listOf } from '../model/phrases.js';
import type { Boundary } from './boundary.js';

/** Unknown is never permitted, so "unknown" or "NA" in a cell is no value. */
export function isStated(value: string | undefined): value is string {
  return value !== undefined && !isBlankKey(value);
}

/** The fields that an asset has or lacks by itself, under their names in a table. */
const OWN_FIELDS = new Map<string, (asset: Asset) => boolean>([
  ['pixels', ({ scan }) => scan?.width !== undefined || scan?.outcome === 'BLANK'],
  ['path', ({ path }) => path !== undefined],
  ['sha256', ({ sha256 }) => sha256 !== undefined],
  ['label', ({ labels }) => labels !== undefined && labels.length > 0],
  ['captured_at', ({ capturedAt }) => capturedAt !== undefined],
  ['labelled_at', ({ labelledAt }) => labelledAt !== undefined],
  ['annotator', ({ annotator, labellings }) => isStated(annotator) || labellings !== undefined],
  ['license', ({ license }) => isStated(license)],
  ['consent', ({ consent }) => isStated(consent)],
]);

export const ALWAYS_COVERED = ['pixels', 'label', 'captured_at', 'license', 'consent'];

/** Built-in kinds first, then the catalog's own. Scenes are inferred, and are no key. */
export function keyKinds(boundary: Boundary): string[] {
  return [...new Set([...ENTITY_KINDS, ...boundary.entityKinds.toSorted(compareText)])].filter(
    (kind) => kind !== 'scene',
  );
}

/** A test of whether a placed asset has a field, a kind of key or an attribute. A name that is none is refused. */
export function fieldTest(boundary: Boundary, field: string): (asset: NodeNo) => boolean {
  const name = field === 'licence' ? 'license' : field.replace(/^entity:/, '');
  const hasOwn = field.startsWith('entity:') ? undefined : OWN_FIELDS.get(name);
  if (hasOwn) return (asset) => hasOwn(boundary.asset(asset));
  if (keyKinds(boundary).includes(name)) {
    const has = boundary.hasKey(name);
    return (asset) => has[asset] === 1;
  }
  const hasAttribute = (asset: NodeNo): boolean => isStated(attributeOf(boundary.asset(asset), field));
  if (boundary.placed.some(hasAttribute)) return hasAttribute;
  throw new UserError(
    'UNKNOWN_FIELD',
    `There is no field or attribute named "${field}".`,
    `Name an attribute that some asset has, or one of ${listOf([...keyKinds(boundary), ...OWN_FIELDS.keys()], 30)}.`,
  );
}

export function attributeOf({ attributes }: Asset, name: string): string | undefined {
  return attributes && Object.hasOwn(attributes, name) ? attributes[name] : undefined;
}

/** The placed assets that lack a field. */
export function lacking(boundary: Boundary, field: string): Int32Array {
  return boundary.once(`lacking ${field}`, () => {
    const has = fieldTest(boundary, field);
    return boundary.placed.filter((asset) => !has(asset));
  });
}

/** Whether any placed asset has the field. */
export function anyHas(boundary: Boundary, field: string): boolean {
  return lacking(boundary, field).length < boundary.placed.length;
}

/** The share of placed assets that have each key and each field that the audit leans on. */
export function coverageOf(boundary: Boundary): Coverage[] {
  const total = boundary.placed.length;
  return [...keyKinds(boundary), ...ALWAYS_COVERED].map((field) => {
    const assets = total - lacking(boundary, field).length;
    return { field, assets, share: assets / total };
  });
}
