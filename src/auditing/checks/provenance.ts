import { STATUSES } from '../../model/edge.js';
import type { Check } from '../check.js';
import { someOf } from '../evidence.js';
import { select } from '../select.js';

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
    const assets = select(boundary.placed, (asset) => !isLinked[asset]);
    if (assets.length === 0) return [];
    return [
      {
        severity: 'limitation',
        summary: `The origin of ${someOf(boundary, assets)} is unknown.`,
        remedy: 'Give their source, recording or contributor with --table or --pattern.',
        assets,
      },
    ];
  },
};
