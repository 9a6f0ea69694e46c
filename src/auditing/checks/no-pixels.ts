import { hasFile } from '../../model/asset.js';
import { countOf, verb } from '../../model/phrases.js';
import type { Check, Observation } from '../check.js';
import { someOf } from '../evidence.js';
import { select } from '../select.js';

export const noPixels: Check = {
  name: 'no-pixels',
  title: 'Copies among assets without pixels',
  method: 'Records with no file behind them, and blank pictures, which match nothing.',
  run({ boundary }) {
    const records = select(boundary.placed, (asset) => !hasFile(boundary.asset(asset)));
    const blanks = select(boundary.placed, (asset) => boundary.asset(asset).scan?.outcome === 'BLANK');
    const observations: Observation[] = [
      {
        severity: 'limitation',
        summary: `For ${someOf(boundary, records)} there are no pixels, so only lineage and declared checksums were compared.`,
        remedy: 'To find copies too, audit the folder of pictures with this table as --table.',
        assets: records,
      },
      {
        severity: 'limitation',
        summary: `${countOf(blanks.length, 'picture')} ${verb(blanks.length, 'is', 'are')} blank, and matched with nothing.`,
        remedy: 'Remove them unless they are meant to be there.',
        assets: blanks,
      },
    ];
    return observations.filter(({ assets }) => assets!.length > 0);
  },
};
