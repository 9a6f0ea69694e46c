import type { Check } from '../check.js';
import { someOf } from '../evidence.js';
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
          summary: `The ${word} of ${someOf(boundary, assets)} is unknown, which does not mean permitted.`,
          remedy: `Add a ${field} column with --table, and enforce it with --require ${field}.`,
          assets,
        },
      ];
    },
  };
}

export const license = permission('license', 'Licence');
export const consent = permission('consent', 'Consent');
