import { groupId } from '../../model/group.js';
import { countOf, verb } from '../../model/phrases.js';
import type { Check } from '../check.js';
import { describeShares, sharedPairs, sharedTable } from '../evidence.js';
import { joined } from '../select.js';

export const sharedGroup: Check = {
  name: 'shared-group',
  title: 'Groups on both sides',
  method: 'Connected components of all links and confirmed edges that the claim binds, through the whole catalog.',
  decides: 'leak',
  run({ boundary }) {
    const { shared, exposed } = boundary.groupSharing;
    if (shared.length === 0) return [];
    const idOf = (root: number): string => groupId(boundary.asset(root).id);
    return [
      {
        severity: 'leak',
        summary: `${countOf(shared.length, 'group')} ${verb(shared.length, 'crosses', 'cross')} a boundary, exposing ${describeShares(boundary, exposed)}.`,
        remedy: 'Repair the split or make a new one, so that each group lies in one partition.',
        assets: joined(exposed),
        pairs: sharedPairs(boundary, shared, ({ key }) => `both in group ${idOf(key)}`),
        table: sharedTable(boundary, 'group', shared, idOf),
        figures: { groups: shared.length },
      },
    ];
  },
};
