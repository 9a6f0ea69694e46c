import { bindsEdge } from '../../model/claim.js';
import { type Check, UNTESTED } from '../check.js';
import { describeShares, edgePairs } from '../evidence.js';
import { familiesOf, familySharing } from '../families.js';
import { anyHas } from '../fields.js';
import { joined } from '../select.js';

export const copy: Check = {
  name: 'copy',
  title: 'Edited copies',
  method: 'COPY edges: two pictures were aligned and their pixels agree beyond doubt, or a reviewer accepted the pair.',
  run(subject) {
    const { boundary } = subject;
    const copies = boundary.snapshot.edges.filter((edge) => edge.kind === 'COPY' && bindsEdge(boundary.claim, edge));
    if (copies.length === 0) return anyHas(boundary, 'pixels') ? [] : UNTESTED;

    const identicalFamilies = familiesOf(boundary, 'identical');
    const pictures = boundary.spread((asset) => identicalFamilies.find(asset));
    const exposed = familySharing(boundary, 'copies').exposed.map((assets, partition) =>
      assets.filter((asset) => pictures.first[identicalFamilies.find(asset)] === partition),
    );
    const assets = joined(exposed);
    if (assets.length === 0) return [];
    const crossing = copies.filter(({ a, b }) =>
      pictures.separates(identicalFamilies.find(a), identicalFamilies.find(b)),
    );
    return [
      {
        severity: 'leak',
        summary: `An edited copy of an asset in an earlier partition: ${describeShares(boundary, exposed)}.`,
        remedy: 'Keep each picture and its copies on one side. If a pair is no copy, reject its edge.',
        assets,
        pairs: edgePairs(subject, crossing),
        figures: { edges: crossing.length },
      },
    ];
  },
};
