import { bindsKind } from '../../model/claim.js';
import { verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { someOf } from '../evidence.js';
import { anyHas, lacking } from '../fields.js';

export const missingIdentity: Check = {
  name: 'missing-identity',
  title: 'Assets without an identity',
  method: 'Assets that reach no identity while others do, under a claim that binds identities.',
  decides: 'unresolved',
  run({ boundary }) {
    if (!bindsKind(boundary.claim, 'identity') || !anyHas(boundary, 'identity')) return UNTESTED;
    const assets = lacking(boundary, 'identity');
    if (assets.length === 0) return [];
    return [
      {
        severity: 'unresolved',
        summary: `${someOf(boundary, assets)} ${verb(assets.length, 'has', 'have')} no identity while the others do, and may show anyone on the other side.`,
        remedy: 'Fill in their identities or leave them out. If they depict nobody, waive this check.',
        assets,
      },
    ];
  },
};
