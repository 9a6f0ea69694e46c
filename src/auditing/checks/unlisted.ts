import { countOf, verb } from '../../model/phrases.js';
import type { Check } from '../check.js';
import { select } from '../select.js';

export const unlisted: Check = {
  name: 'unlisted',
  title: 'Pictures without annotations',
  method: "Pictures in a partition's folder that the annotation file leaves out. They are audited like the rest.",
  run({ boundary }) {
    const assets = select(boundary.placed, (asset) => boundary.asset(asset).unlisted);
    if (assets.length === 0) return [];
    return [
      {
        severity: 'warning',
        summary: `${countOf(assets.length, 'picture')} on disk ${verb(assets.length, 'is', 'are')} not in the annotation file, such as ${boundary.asset(assets[0]!).id}.`,
        remedy: 'Annotate or remove them. A trainer that reads the folder takes them for pictures of nothing.',
        assets,
      },
    ];
  },
};
