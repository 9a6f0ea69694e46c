import { forEachLink } from '../../grouping/links.js';
import { UnionFind } from '../../grouping/union-find.js';
import { bindsLink } from '../../model/claim.js';
import { nodeId } from '../../model/entity.js';
import { countOf } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { describeShares, sharedPairs } from '../evidence.js';
import { joined } from '../select.js';

export const doubtfulLink: Check = {
  name: 'doubtful-link',
  title: 'Doubtful lineage',
  method: 'Links guessed from names or metadata, too uncertain to bind, that would join two partitions if confirmed.',
  run({ boundary }) {
    const { snapshot, rootOf, claim } = boundary;
    const ifConfirmed = new UnionFind(snapshot.nodeCount);
    const targets: number[] = [];
    // An entity that nothing is bound to has no group yet, and stands for itself.
    const groupOf = (node: number): number => (rootOf[node]! < 0 ? node : rootOf[node]!);
    for (const kind of snapshot.links.kinds) {
      if (kind === 'scene' || !bindsLink(claim, kind, 'CONFIRMED')) continue;
      forEachLink(snapshot, kind, 'PENDING', (from, to) => {
        if (ifConfirmed.join(groupOf(from), groupOf(to))) targets.push(to);
      });
    }
    if (targets.length === 0) return UNTESTED;
    const { shared, exposed } = boundary.sharing((asset, visit) => {
      if (boundary.groups.first[rootOf[asset]!] === boundary.own.first[asset]) visit(ifConfirmed.find(rootOf[asset]!));
    });
    const targetOf = new Map(targets.map((target) => [ifConfirmed.find(groupOf(target)), target]));
    const crossing = shared.filter(({ key }) => targetOf.has(key));
    if (crossing.length === 0) return [];
    const atStake = exposed.map((assets) => assets.filter((asset) => targetOf.has(ifConfirmed.find(rootOf[asset]!))));
    const nameOf = (node: number): string => nodeId((snapshot.assets[node] ?? snapshot.entities[node])!);
    return [
      {
        severity: 'warning',
        summary: `Names or metadata suggest ${countOf(crossing.length, 'relation')} across a boundary, with ${describeShares(boundary, atStake)} at stake.`,
        remedy:
          'Run `unseen lineage` on an asset to see the guess. Confirm it with `link` or --pattern, or `unlink` it.',
        assets: joined(atStake),
        pairs: sharedPairs(boundary, crossing, ({ key }) => `may be tied through ${nameOf(targetOf.get(key)!)}`),
        figures: { relations: crossing.length },
      },
    ];
  },
};
