import { countOf, verb } from '../../model/phrases.js';
import type { Check } from '../check.js';
import { select } from '../select.js';

export const missingAsset: Check = {
  name: 'missing-asset',
  title: 'Assets that have gone',
  method: 'Assets that the split places and that their collection no longer has. They are audited as they last were.',
  run({ boundary }) {
    const assets = select(boundary.placed, (asset) => boundary.asset(asset).absent);
    if (assets.length === 0) return [];
    return [
      {
        severity: 'warning',
        summary: `${countOf(assets.length, 'asset')} of the split ${verb(assets.length, 'has', 'have')} gone since it was made, such as ${boundary.asset(assets[0]!).id}.`,
        remedy:
          'Restore and ingest them or, if they were removed or forgotten on purpose, make a new version of the split.',
        assets,
      },
    ];
  },
};
