import type { NodeNo } from '../../model/asset.js';
import { countOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { MOST_PAIRS, pairOf } from '../evidence.js';
import { repeatedPictures } from '../families.js';
import { anyHas, anyScanned } from '../fields.js';

export const labelConflict: Check = {
  name: 'label-conflict',
  title: 'Copies with conflicting labels',
  method: 'Identical files and confirmed copies whose labels differ. With boxes, only identical files count.',
  run({ boundary }) {
    if (!anyHas(boundary, 'label') || !anyScanned(boundary)) return UNTESTED;
    // A crop rightly loses the objects outside it.
    const hasBoxes = boundary.placed.some((asset) => boundary.asset(asset).labelCounts);
    const labelsOf = (asset: NodeNo): string => boundary.asset(asset).labels?.join('", "') ?? '';
    const conflicts = [...repeatedPictures(boundary, hasBoxes ? 'identical' : 'copies').values()].flatMap((family) => {
      const assets = family.filter((asset) => labelsOf(asset) !== '');
      const other = assets.find((asset) => labelsOf(asset) !== labelsOf(assets[0]!));
      return other === undefined ? [] : [{ assets, first: assets[0]!, other }];
    });
    if (conflicts.length === 0) return [];
    return [
      {
        severity: 'warning',
        summary: `${countOf(conflicts.length, 'picture')} ${verb(conflicts.length, 'occurs', 'occur')} under different labels.`,
        remedy: 'At most one label is right. Settle each, and record the decision in the label guide.',
        assets: conflicts.flatMap(({ assets }) => assets),
        pairs: conflicts
          .slice(0, MOST_PAIRS)
          .map(({ first, other }) =>
            pairOf(
              boundary,
              boundary.seatOf(first),
              boundary.seatOf(other),
              `one picture, labelled "${labelsOf(first)}" and "${labelsOf(other)}"`,
            ),
          ),
        figures: { pictures: conflicts.length },
      },
    ];
  },
};
