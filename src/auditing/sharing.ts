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
  /** Its assets outside the first of them. */
  later: number;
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
  const shared: SharedKey[] = [];
  const placeInShared = new Int32Array(nodeCount).fill(-1);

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
      if (placeInShared[key] === -1) {
        const first = { asset: firstAsset[key]!, partition: firstPartition[key]!, count: firstCount[key]! };
        placeInShared[key] = shared.push({ key, sides: [first, { asset, partition, count: 0 }], later: 0 }) - 1;
      }
      const entry = shared[placeInShared[key]!]!;
      const { sides } = entry;
      entry.later++;
      const latest = sides[sides.length - 1]!;
      if (latest.partition === partition) latest.count++;
      else sides.push({ asset, partition, count: 1 });
      if (found[found.length - 1] !== asset) found.push(asset);
    };
    for (asset of assets) keysOf(asset, visit);
    return found;
  });

  return { shared: shared.sort((a, b) => b.later - a.later || a.key - b.key), exposed };
}
