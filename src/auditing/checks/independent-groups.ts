import { countOf, formatCount } from '../../model/phrases.js';
import type { Check, Observation } from '../check.js';
import { groupSizes } from '../group-sizes.js';

/** Below this many samples, the 95% interval of an accuracy can be wider than ±18 points. */
const FEWEST_SAMPLES = 30;

export const independentGroups: Check = {
  name: 'independent-groups',
  title: 'Independent samples',
  method: `Kish's effective sample size over groups, where it is at most half of a partition's assets. A warning below ${FEWEST_SAMPLES}.`,
  run({ boundary }) {
    return boundary.evaluations.flatMap(({ partition, name, assets }): Observation[] => {
      const sizes = groupSizes(boundary, assets);
      // Each asset adds its group's size, which sums the squares of the sizes.
      const squares = assets.reduce((sum, asset) => sum + sizes[boundary.rootOf[asset]!]!, 0);
      const effective = Math.round(assets.length ** 2 / squares);
      if (effective > assets.length / 2) return [];
      const groups = boundary.groupCounts[partition]!;
      const worth = effective < groups ? `, worth about ${formatCount(effective)} of equal size` : '';
      return [
        {
          severity: effective < FEWEST_SAMPLES ? 'warning' : 'info',
          partition: name,
          summary: `The ${countOf(assets.length, `${name} asset`)} are only ${countOf(groups, 'independent group')}${worth}.`,
          remedy: 'Quote intervals over groups, as `unseen score` does. More groups narrow them; more frames do not.',
          assets,
          figures: { assets: assets.length, groups, effective },
        },
      ];
    });
  },
};
