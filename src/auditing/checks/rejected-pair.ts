import { countOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { edgePairs } from '../evidence.js';

export const rejectedPair: Check = {
  name: 'rejected-pair',
  title: 'Rejected pairs that are still joined',
  method: 'Rejected edges whose two assets are in one group by another path.',
  run(subject) {
    const { snapshot, rootOf, groups } = subject.boundary;
    const rejected = snapshot.edges.filter(({ status }) => status === 'REJECTED');
    if (rejected.length === 0) return UNTESTED;
    const joined = rejected.filter(({ a, b }) => rootOf[a] === rootOf[b] && groups.has(rootOf[a]!));
    if (joined.length === 0) return [];
    return [
      {
        severity: 'warning',
        summary: `${countOf(joined.length, 'rejected pair')} ${verb(joined.length, 'is', 'are')} still in one group by another path.`,
        remedy: 'Run `unseen why A B` to see that path. If it is wrong too, reject or unlink one of its steps.',
        assets: joined.flatMap(({ a, b }) => [a, b]),
        pairs: edgePairs(subject, joined),
        figures: { edges: joined.length },
      },
    ];
  },
};
