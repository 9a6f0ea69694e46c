import type { NodeNo } from '../model/asset.js';
import type { Boundary } from './boundary.js';

/** By root: how many of the assets are in that group. */
export function groupSizes({ snapshot, rootOf }: Boundary, assets: Iterable<NodeNo>): Int32Array {
  const sizes = new Int32Array(snapshot.nodeCount);
  for (const asset of assets) sizes[rootOf[asset]!]!++;
  return sizes;
}

/** The placed assets of these groups. */
export function membersOf({ placed, rootOf }: Boundary, roots: readonly NodeNo[]): Int32Array {
  const wanted = new Set(roots);
  return placed.filter((asset) => wanted.has(rootOf[asset]!));
}
