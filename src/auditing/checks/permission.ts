import { countOf, formatCount } from '../../model/phrases.js';
import type { Check } from '../check.js';
import { lacking } from '../fields.js';

function permission(field: string, title: string): Check {
  const word = title.toLowerCase();
  return {
    name: field,
    title,
    method: `Assets whose ${word} is blank or "unknown". A warning where other assets state one.`,
    run({ boundary }) {
      const assets = lacking(boundary, field);
      const total = boundary.placed.length;
      if (assets.length === 0) return [];
      return [
        {
          severity: assets.length < total ? 'warning' : 'limitation',
          summary: `No ${word} is on record for ${formatCount(assets.length)} of ${countOf(total, 'asset')}, so their use is not known to be permitted.`,
          remedy: `Add a ${field} column with --table, and enforce it with --require ${field}.`,
          assets,
        },
      ];
    },
  };
}

export const license = permission('license', 'Licence');
export const consent = permission('consent', 'Consent');
