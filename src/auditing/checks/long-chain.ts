import { buildAdjacency } from '../../grouping/adjacency.js';
import { forEachBond } from '../../grouping/components.js';
import { diameterFinder } from '../../grouping/diameter.js';
import { LONG_CHAIN_STEPS } from '../../grouping/flags.js';
import { groupId } from '../../model/group.js';
import { countOf, verb } from '../../model/phrases.js';
import type { Check } from '../check.js';
import { tableOf } from '../evidence.js';
import { membersOf } from '../group-sizes.js';

export const longChain: Check = {
  name: 'long-chain',
  title: 'Long chains',
  method: `Groups in which two assets are ${LONG_CHAIN_STEPS} or more links and edges apart.`,
  run({ boundary }) {
    const { snapshot, claim, rootOf, groups } = boundary;
    const adjacency = buildAdjacency(snapshot.nodeCount, (visit) => forEachBond(snapshot, claim, visit));
    // A path's inner nodes have two bonds or more, which rules out nearly every group without a search.
    const innerNodes = new Int32Array(snapshot.nodeCount);
    for (let node = 0; node < snapshot.nodeCount; node++) {
      if (rootOf[node]! >= 0 && adjacency.starts[node + 1]! - adjacency.starts[node]! > 1) innerNodes[rootOf[node]!]!++;
    }
    const diameterOf = diameterFinder(adjacency, (node) => snapshot.assets[node] !== undefined);
    const chains: { root: number; steps: number }[] = [];
    innerNodes.forEach((count, root) => {
      if (count < LONG_CHAIN_STEPS - 1 || !groups.has(root)) return;
      const { steps } = diameterOf(root);
      if (steps >= LONG_CHAIN_STEPS) chains.push({ root, steps });
    });
    if (chains.length === 0) return [];
    chains.sort((a, b) => b.steps - a.steps || a.root - b.root);
    return [
      {
        severity: 'warning',
        summary: `${countOf(chains.length, 'group')} ${verb(chains.length, 'is a long chain', 'are long chains')}, with assets up to ${chains[0]!.steps} steps apart.`,
        remedy: 'The ends of a chain may have nothing in common. Review its bridges, which `unseen groups` shows.',
        assets: membersOf(
          boundary,
          chains.map(({ root }) => root),
        ),
        table: tableOf(['group', 'oldest asset', 'steps'], chains, ({ root, steps }) => [
          groupId(boundary.asset(root).id),
          boundary.asset(root).id,
          steps,
        ]),
        figures: { groups: chains.length, mostSteps: chains[0]!.steps },
      },
    ];
  },
};
