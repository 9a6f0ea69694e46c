import { type Check, type Observation, UNTESTED } from '../check.js';
import { someOf } from '../evidence.js';
import { lacking } from '../fields.js';

export const requiredField: Check = {
  name: 'required-field',
  title: 'Required fields',
  method: 'Assets without a field that the audit was told to require. A blank or "unknown" value is none.',
  decides: 'unresolved',
  run({ boundary, required }) {
    if (required.length === 0) return UNTESTED;
    return [...new Set(required)].flatMap((field): Observation[] => {
      const assets = lacking(boundary, field);
      if (assets.length === 0) return [];
      return [
        {
          severity: 'unresolved',
          summary: `The required field ${field} is missing from ${someOf(boundary, assets)}.`,
          remedy: 'Add it with --table, --map or --pattern, or leave those assets out.',
          assets,
        },
      ];
    });
  },
};
