import { forEachLink } from '../../grouping/links.js';
import { UnionFind } from '../../grouping/union-find.js';
import { type Check, UNTESTED } from '../check.js';
import { describeShares, sharedPairs } from '../evidence.js';
import { joined } from '../select.js';

export const derivative: Check = {
  name: 'derivative',
  title: 'Derivatives of one original',
  method: 'Chains of derived-from links, also through originals that are not in the dataset.',
  run({ boundary }) {
    const { snapshot } = boundary;
    if (!snapshot.links.kinds.includes('derived_from')) return UNTESTED;
    const lines = new UnionFind(snapshot.nodeCount);
    const isDerived = new Uint8Array(snapshot.nodeCount);
    forEachLink(snapshot, 'derived_from', 'CONFIRMED', (from, to) => {
      lines.join(from, to);
      isDerived[from] = isDerived[to] = 1;
    });
    const { shared, exposed } = boundary.sharing((asset, visit) => {
      if (isDerived[asset]) visit(lines.find(asset));
    });
    if (shared.length === 0) return [];
    return [
      {
        severity: 'leak',
        summary: `Tied by derivation to an asset in an earlier partition: ${describeShares(boundary, exposed)}.`,
        remedy: 'Split the originals first, and crop or augment afterwards.',
        assets: joined(exposed),
        pairs: sharedPairs(boundary, shared, () => 'one derives from the other, or both from one original'),
        figures: { originals: shared.length },
      },
    ];
  },
};
