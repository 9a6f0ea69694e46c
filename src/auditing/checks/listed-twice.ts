import { countOf, verb } from '../../model/phrases.js';
import type { Check } from '../check.js';
import { tableOf } from '../evidence.js';
import { select } from '../select.js';

export const listedTwice: Check = {
  name: 'listed-twice',
  title: 'One asset in two partitions',
  method: 'The same ID in the lists of two partitions.',
  run({ boundary }) {
    const { own, partitions } = boundary;
    const assets = select(boundary.placed, (asset) => own.crosses(asset));
    if (assets.length === 0) return [];
    return [
      {
        severity: 'leak',
        summary: `${countOf(assets.length, 'asset')} ${verb(assets.length, 'is', 'are')} listed in more than one partition.`,
        remedy: 'Keep each in one list only.',
        assets,
        table: tableOf(['asset', 'first in', 'last in'], assets, (asset) => [
          boundary.asset(asset).id,
          partitions[own.first[asset]!]!,
          partitions[own.last[asset]!]!,
        ]),
      },
    ];
  },
};
