import { countOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { describeShares, edgePairs } from '../evidence.js';
import { anyHas } from '../fields.js';
import { joined } from '../select.js';

export const pendingCopy: Check = {
  name: 'pending-copy',
  title: 'Possible copies awaiting review',
  method: 'Pending COPY and CONTAINS edges whose two groups reach different partitions.',
  decides: 'unresolved',
  run(subject) {
    const { boundary } = subject;
    const edges = boundary.pendingCopies;
    if (edges.length === 0) return anyHas(boundary, 'pixels') ? [] : UNTESTED;
    const exposed = boundary.exposedBy(edges);
    return [
      {
        severity: 'unresolved',
        summary: `${countOf(edges.length, 'possible copy', 'possible copies')} across a boundary ${verb(edges.length, 'awaits', 'await')} review, with ${describeShares(boundary, exposed)} at stake.`,
        remedy: 'Accept or reject each pair, or make a new split, which keeps such pairs together.',
        assets: joined(exposed),
        pairs: edgePairs(subject, edges),
        figures: { edges: edges.length },
      },
    ];
  },
};
