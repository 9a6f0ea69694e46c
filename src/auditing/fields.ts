import { type Asset, attributeOf, type NodeNo } from '../model/asset.js';
import type { Coverage } from '../model/audit.js';
import { ENTITY_KINDS, isBlankKey } from '../model/entity.js';
import { UserError } from '../model/errors.js';
import { compareText } from '../model/order.js';
import { listOf } from '../model/phrases.js';
import type { Boundary } from './boundary.js';
import { select } from './select.js';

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

/** By node number: bit `i` says that a placed asset has own field `i`. One pass over the assets serves all checks. */
function ownFieldBits(boundary: Boundary): Uint16Array {
  return boundary.once(ownFieldBits, () => {
    const bits = new Uint16Array(boundary.snapshot.nodeCount);
    const tests = [...OWN_FIELDS.values()];
    for (const no of boundary.placed) {
      const asset = boundary.asset(no);
      for (let i = 0; i < tests.length; i++) if (tests[i]!(asset)) bits[no]! |= 1 << i;
    }
    return bits;
  });
}

/** A test of whether a placed asset has a field, a kind of key or an attribute. A name that is none is refused. */
function fieldTest(boundary: Boundary, field: string): (asset: NodeNo) => boolean {
  const name = field === 'licence' ? 'license' : field.replace(/^entity:/, '');
  const own = field.startsWith('entity:') ? -1 : [...OWN_FIELDS.keys()].indexOf(name);
  if (own >= 0) {
    const bits = ownFieldBits(boundary);
    return (asset) => (bits[asset]! & (1 << own)) !== 0;
  }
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

/** The placed assets that lack a field. */
export function lacking(boundary: Boundary, field: string): ArrayLike<NodeNo> {
  if (!anyHas(boundary, field)) return boundary.placed;
  const has = fieldTest(boundary, field);
  return select(boundary.placed, (asset) => !has(asset));
}

function countHaving(boundary: Boundary, field: string): number {
  return boundary.once(`having ${field}`, () => {
    const { placed } = boundary;
    const has = fieldTest(boundary, field);
    let count = 0;
    for (let i = 0; i < placed.length; i++) if (has(placed[i]!)) count++;
    return count;
  });
}

/** Whether any placed asset has the field. */
export function anyHas(boundary: Boundary, field: string): boolean {
  return countHaving(boundary, field) > 0;
}

/** Whether the scan has compared any placed asset with the others, be it only by a checksum. */
export function anyScanned(boundary: Boundary): boolean {
  return boundary.once(anyScanned, () => boundary.placed.some((asset) => boundary.asset(asset).scan));
}

/** The share of placed assets that have each key and each field that the audit leans on. */
export function coverageOf(boundary: Boundary): Coverage[] {
  const total = boundary.placed.length;
  return [...keyKinds(boundary), ...ALWAYS_COVERED].map((field) => {
    const assets = countHaving(boundary, field);
    return { field, assets, share: assets / total };
  });
}
