import { FEWEST_OVERSIZED_ASSETS, flagGroup, OVERSIZED_SHARE } from '../../grouping/flags.js';
import { groupId } from '../../model/group.js';
import { countOf, verb } from '../../model/phrases.js';
import { formatShare } from '../../model/share.js';
import type { Check } from '../check.js';
import { tableOf } from '../evidence.js';
import { groupSizes, membersOf } from '../group-sizes.js';

export const oversizedGroup: Check = {
  name: 'oversized-group',
  title: 'Oversized groups',
  method: `Groups of ${FEWEST_OVERSIZED_ASSETS} or more assets that hold over ${formatShare(OVERSIZED_SHARE)} of the split.`,
  run({ boundary }) {
    const total = boundary.placed.length;
    const sizes = groupSizes(boundary, boundary.placed);
    const roots: number[] = [];
    sizes.forEach((size, root) => {
      if (size > 1 && flagGroup({ size, diameter: 0 }, total).includes('OVERSIZED')) roots.push(root);
    });
    if (roots.length === 0) return [];
    roots.sort((a, b) => sizes[b]! - sizes[a]! || a - b);
    const largest = sizes[roots[0]!]!;
    return [
      {
        severity: 'warning',
        summary: `${countOf(roots.length, 'group')} ${verb(roots.length, 'is', 'are')} oversized: the largest holds ${countOf(largest, 'asset')}, ${formatShare(largest / total)} of the split.`,
        remedy:
          'See what holds it together with `unseen groups`. A wrong key or edge may have merged unrelated assets.',
        assets: membersOf(boundary, roots),
        table: tableOf(['group', 'oldest asset', 'assets', 'share'], roots, (root) => [
          groupId(boundary.asset(root).id),
          boundary.asset(root).id,
          sizes[root]!,
          formatShare(sizes[root]! / total),
        ]),
        figures: { groups: roots.length, largest },
      },
    ];
  },
};
