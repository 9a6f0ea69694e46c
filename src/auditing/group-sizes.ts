import type { NodeNo } from '../model/asset.js';
import type { Boundary } from './boundary.js';
import { select } from './select.js';

/** By root: how many of the assets are in that group. */
export function groupSizes({ snapshot, rootOf }: Boundary, assets: Iterable<NodeNo>): Int32Array {
  const sizes = new Int32Array(snapshot.nodeCount);
  for (const asset of assets) sizes[rootOf[asset]!]!++;
  return sizes;
}

/** The placed assets of these groups. */
export function membersOf({ placed, rootOf }: Boundary, roots: readonly NodeNo[]): NodeNo[] {
  const wanted = new Set(roots);
  return select(placed, (asset) => wanted.has(rootOf[asset]!));
}
