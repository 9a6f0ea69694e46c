import type { Check } from '../check.js';
import { describeShares } from '../evidence.js';
import { joined, select } from '../select.js';

export const augmented: Check = {
  name: 'augmented',
  title: 'Augmented assets outside training',
  method: 'Assets marked augmented or synthetic, by a table or by their names, in an evaluation partition.',
  run({ boundary }) {
    const evaluated = new Set(boundary.evaluations.map(({ partition }) => partition));
    const found = boundary.members.map((assets, partition) =>
      evaluated.has(partition) ? select(assets, (asset) => boundary.asset(asset).augmented) : [],
    );
    const assets = joined(found);
    if (assets.length === 0) return [];
    return [
      {
        severity: 'warning',
        summary: `Augmented or synthetic, yet evaluated on: ${describeShares(boundary, found)}.`,
        remedy: 'Evaluate on originals only, and augment the training partition after splitting.',
        assets,
      },
    ];
  },
};
