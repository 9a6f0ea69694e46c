import { type Check, UNTESTED } from '../check.js';
import { describeShares, edgePairs } from '../evidence.js';
import { anyHas } from '../fields.js';
import { joined } from '../select.js';

export const contains: Check = {
  name: 'contains',
  title: 'Mosaics and overlapping tiles',
  method: 'Confirmed CONTAINS edges whose two groups reach different partitions.',
  decides: 'leak',
  run(subject) {
    const { boundary } = subject;
    const edges = boundary.containments;
    if (edges.length === 0) return anyHas(boundary, 'pixels') ? [] : UNTESTED;
    const exposed = boundary.exposedBy(edges);
    return [
      {
        severity: 'leak',
        summary: `Inside, around or overlapping a picture in an earlier partition: ${describeShares(boundary, exposed)}.`,
        remedy: 'Leave out the mosaic or one of the overlapping tiles, and augment only after splitting.',
        assets: joined(exposed),
        pairs: edgePairs(subject, edges),
        figures: { edges: edges.length },
      },
    ];
  },
};
