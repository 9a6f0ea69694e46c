import { STATUSES } from '../../model/edge.js';
import { countOf, formatCount } from '../../model/phrases.js';
import type { Check } from '../check.js';

export const provenance: Check = {
  name: 'provenance',
  title: 'Provenance',
  method:
    'Assets with no confirmed link to a parent, source, recording, session, identity, site, device or contributor.',
  run({ boundary }) {
    const { links, nodeCount } = boundary.snapshot;
    const [scene, confirmed] = [links.kinds.indexOf('scene'), STATUSES.indexOf('CONFIRMED')];
    const isLinked = new Uint8Array(nodeCount);
    for (let i = 0; i < links.from.length; i++) {
      if (links.kind[i] !== scene && links.status[i] === confirmed) isLinked[links.from[i]!] = 1;
    }
    const assets = boundary.placed.filter((asset) => !isLinked[asset]);
    if (assets.length === 0) return [];
    return [
      {
        severity: 'limitation',
        summary: `Nothing says where ${formatCount(assets.length)} of ${countOf(boundary.placed.length, 'asset')} came from.`,
        remedy: 'Give their source, recording or contributor with --table or --pattern.',
        assets,
      },
    ];
  },
};
