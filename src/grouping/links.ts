import type { NodeNo } from '../model/asset.js';
import { STATUSES, type Status } from '../model/edge.js';
import type { LinkKind } from '../model/link.js';
import type { Snapshot } from '../model/snapshot.js';
import { UnionFind } from './union-find.js';

/** Calls `visit` with the ends of each link of one kind and status, in order of `from`. */
export function forEachLink(
  { links }: Snapshot,
  kind: LinkKind,
  status: Status,
  visit: (from: NodeNo, to: NodeNo) => void,
): void {
  const [kindNo, statusNo] = [links.kinds.indexOf(kind), STATUSES.indexOf(status)];
  if (kindNo < 0) return;
  for (let i = 0; i < links.from.length; i++) {
    if (links.kind[i] === kindNo && links.status[i] === statusNo) visit(links.from[i]!, links.to[i]!);
  }
}

/** By node number: where its links start. They end where the next node's start. */
export function linkStarts({ links, nodeCount }: Snapshot): Int32Array {
  const starts = new Int32Array(nodeCount + 1);
  for (let i = 0; i < links.from.length; i++) starts[links.from[i]! + 1]!++;
  for (let no = 0; no < nodeCount; no++) starts[no + 1]! += starts[no]!;
  return starts;
}

/** The nodes that same-as links make one. `find` gives the oldest of each. */
export function findAliases(snapshot: Snapshot): UnionFind {
  const aliases = new UnionFind(snapshot.nodeCount);
  forEachLink(snapshot, 'same_as', 'CONFIRMED', (from, to) => aliases.join(from, to));
  return aliases;
}
