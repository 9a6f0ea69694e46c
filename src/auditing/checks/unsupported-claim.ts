import { listOf } from '../../model/phrases.js';
import type { Check, Observation } from '../check.js';
import { someOf } from '../evidence.js';
import { anyHas, lacking } from '../fields.js';

/** A source is one more way to say "the same picture", which the scan tests directly, as it finds scenes. */
const SEEN_IN_PIXELS = ['source', 'scene'];

export const unsupportedClaim: Check = {
  name: 'unsupported-claim',
  title: 'Lineage that the claim needs',
  method: 'Kinds of key that the claim binds and that some or all assets lack, and claims that a split has weakened.',
  run({ boundary, split }) {
    const kinds = boundary.claim.binds.filter((kind) => !SEEN_IN_PIXELS.includes(kind));
    const isKnown = (kind: string): boolean =>
      boundary.entityKinds.includes(kind) && anyHas(boundary, `entity:${kind}`);
    const absent = kinds.filter((kind) => !isKnown(kind));
    const observations: Observation[] = [];
    if (split.weakerClaim) {
      observations.push({
        severity: 'warning',
        summary: split.weakerClaim,
        remedy: 'Quote the weaker claim with the score.',
      });
    }
    if (absent.length > 0) {
      observations.push({
        severity: 'limitation',
        summary: `No asset has a ${listOf(absent).replace(/ and (\w+)$/, ' or $1')} key, so the audit cannot tell whether one is on both sides.`,
        remedy: `If they exist, give them with --table FILE --map ${absent.at(-1)}=COLUMN, or with --pattern.`,
        assets: boundary.placed,
      });
    }
    for (const kind of kinds.filter((each) => each !== 'identity' && isKnown(each))) {
      const assets = lacking(boundary, `entity:${kind}`);
      if (assets.length === 0) continue;
      observations.push({
        severity: 'limitation',
        summary: `The ${kind} is unknown for ${someOf(boundary, assets)}.`,
        remedy: `Fill it in where there is one, and enforce it with --require ${kind}.`,
        assets,
      });
    }
    return observations;
  },
};
