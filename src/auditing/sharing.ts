import type { NodeNo } from '../model/asset.js';

/** An asset in one partition, which is given by its place in their order. */
export interface Seat {
  asset: NodeNo;
  partition: number;
}

/** The assets of one partition that have a key. `asset` is the oldest of them. */
export interface Side extends Seat {
  count: number;
}

/** A group, entity or picture with assets in several partitions. */
export interface SharedKey {
  key: NodeNo;
  /** In the partitions' order. */
  sides: Side[];
}

export interface Sharing {
  /** Those with the most assets outside their first partition come first. */
  shared: SharedKey[];
  /** By partition: its assets that have a key in common with an earlier one. */
  exposed: NodeNo[][];
}

/** Calls `visit` once with each key of the asset. Keys are node numbers. */
export type KeysOf = (asset: NodeNo, visit: (key: NodeNo) => void) => void;

/** Finds the keys that occur in more than one partition, in time linear in the assets' keys. */
export function findSharing(nodeCount: number, members: readonly Int32Array[], keysOf: KeysOf): Sharing {
  // Most keys never cross, so a key's first side stays in flat arrays until a second one turns up.
  const firstPartition = new Int32Array(nodeCount);
  const firstAsset = new Int32Array(nodeCount);
  const firstCount = new Int32Array(nodeCount);
  const sidesOf = new Map<NodeNo, Side[]>();

  const exposed = members.map((assets, partition) => {
    const found: NodeNo[] = [];
    let asset = 0;
    const visit = (key: NodeNo): void => {
      if (firstCount[key] === 0) {
        firstPartition[key] = partition;
        firstAsset[key] = asset;
      }
      if (firstPartition[key] === partition) {
        firstCount[key]!++;
        return;
      }
      let sides = sidesOf.get(key);
      if (!sides) {
        sides = [{ asset: firstAsset[key]!, partition: firstPartition[key]!, count: firstCount[key]! }];
        sidesOf.set(key, sides);
      }
      const latest = sides[sides.length - 1]!;
      if (latest.partition === partition) latest.count++;
      else sides.push({ asset, partition, count: 1 });
      if (found[found.length - 1] !== asset) found.push(asset);
    };
    for (asset of assets) keysOf(asset, visit);
    return found;
  });

  const shared = Array.from(sidesOf, ([key, sides]) => ({
    key,
    sides,
    later: sides.reduce((sum, { count }) => sum + count, -sides[0]!.count),
  }));
  return { shared: shared.sort((a, b) => b.later - a.later || a.key - b.key), exposed };
}
