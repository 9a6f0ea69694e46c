import { UnionFind } from '../grouping/union-find.js';
import type { NodeNo } from '../model/asset.js';
import { valueFor } from '../model/batches.js';
import { bindsEdge } from '../model/claim.js';
import type { Boundary } from './boundary.js';
import type { Seat, Sharing } from './sharing.js';

/** Assets that are one picture. `identical`: the same bytes or pixels. `copies`: also through confirmed edges. */
export type Likeness = 'identical' | 'copies';

/** The sets of assets that are one picture, each named by its oldest member. */
export function familiesOf(boundary: Boundary, likeness: Likeness): UnionFind {
  return boundary.once(`families ${likeness}`, () => {
    const families = new UnionFind(boundary.snapshot.nodeCount);
    for (const edge of boundary.snapshot.edges) {
      const counts = edge.kind === 'IDENTICAL' || (likeness === 'copies' && edge.kind === 'COPY');
      if (counts && bindsEdge(boundary.claim, edge)) families.join(edge.a, edge.b);
    }
    return families;
  });
}

/** The pictures that occur in several partitions. */
export function familySharing(boundary: Boundary, likeness: Likeness): Sharing {
  const families = familiesOf(boundary, likeness);
  return boundary.once(`sharing ${likeness}`, () => boundary.sharing((asset, visit) => visit(families.find(asset))));
}

/** The placed members of each family that has more than one, oldest first. */
export function repeatedPictures(boundary: Boundary, likeness: Likeness): Map<NodeNo, NodeNo[]> {
  return boundary.once(`repeated ${likeness}`, () => {
    const families = familiesOf(boundary, likeness);
    const repeated = new Map<NodeNo, NodeNo[]>();
    for (const asset of boundary.placed) {
      const oldest = families.find(asset);
      if (oldest === asset) continue;
      valueFor(repeated, oldest, () => (boundary.own.has(oldest) ? [oldest] : [])).push(asset);
    }
    return repeated;
  });
}

/** Where an asset's very picture is placed: itself first, then one identical file for each other partition. */
export function twinsOf(boundary: Boundary, asset: NodeNo): Seat[] {
  const family = repeatedPictures(boundary, 'identical').get(familiesOf(boundary, 'identical').find(asset)) ?? [];
  const seats = new Map<number, Seat>();
  for (const twin of [asset, ...family].filter((each) => boundary.own.has(each))) {
    for (const partition of [boundary.own.first[twin]!, boundary.own.last[twin]!]) {
      if (!seats.has(partition)) seats.set(partition, { asset: twin, partition });
    }
  }
  return [...seats.values()];
}
