import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import type { View } from '../core/view.js';

/**
 * For each start, the nodes that confirmed links lead to from it (`out`: all that it comes from or is in) or lead from
 * (`in`: all that is in it or derived from it), ascending. Same-as links lead both ways. The store is read once a
 * level, however many starts there are.
 */
export async function reach(
  { graph, at }: View,
  starts: readonly NodeNo[],
  direction: 'out' | 'in',
): Promise<NodeNo[][]> {
  const next = new Map<NodeNo, NodeNo[]>();
  const read = new Set(starts);
  for (let nodes = [...read]; nodes.length > 0; ) {
    const [onward, aliases] = await Promise.all([
      graph.getLinks(at, { nodes, direction }),
      graph.getLinks(at, { nodes, direction: direction === 'out' ? 'in' : 'out', kinds: ['same_as'] }),
    ]);
    nodes = [];
    for (const [links, isForward] of [
      [onward, direction === 'out'],
      [aliases, direction === 'in'],
    ] as const) {
      for (const { from, to, status } of links) {
        if (status !== 'CONFIRMED') continue;
        const [near, far] = isForward ? [from, to] : [to, from];
        valueFor(next, near, () => []).push(far);
        if (!read.has(far)) nodes.push(far);
        read.add(far);
      }
    }
  }
  return starts.map((start) => {
    const reached = new Set([start]);
    for (const node of reached) for (const far of next.get(node) ?? []) reached.add(far);
    reached.delete(start);
    return [...reached].sort((a, b) => a - b);
  });
}
