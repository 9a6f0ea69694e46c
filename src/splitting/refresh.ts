import { findComponents } from '../grouping/components.js';
import { UnionFind } from '../grouping/union-find.js';
import type { Claim } from '../model/claim.js';
import { UserError } from '../model/errors.js';
import { countOf, listOf } from '../model/phrases.js';
import type { Snapshot } from '../model/snapshot.js';
import { type Placement, type Split, splitId } from '../model/split.js';
import { coveredAssets } from './board.js';
import { permissionTest } from './constraints.js';
import { countPlacements } from './outcome.js';

export interface Refreshed extends Required<Pick<Split, 'partitions' | 'exclusions' | 'excludedAssets'>> {
  /** The very array that was given, if nothing has changed. */
  placements: readonly Placement[];
  warnings: string[];
}

/**
 * Brings a split's placements up to the snapshot, for freezing: groups as they are now, and assets that came since as
 * excluded. Nothing moves. A draft that places an asset which has since gone, or lost its permission, is refused.
 */
export function refreshPlacements(
  snapshot: Snapshot,
  split: Split & { claim: Claim },
  made: readonly Placement[],
): Refreshed {
  const { assets, nodeCount } = snapshot;
  const refusalOf = permissionTest(split.settings ?? {});
  const stale = made.filter(
    ({ asset, partition }) => partition !== null && (assets[asset]!.absent || refusalOf(assets[asset]!)),
  );
  if (stale.length > 0 && split.state === 'DRAFT') {
    throw new UserError(
      'STALE_SPLIT',
      `${splitId(split)} places ${countOf(stale.length, 'asset')} now missing or no longer permitted: ${listOf(stale.map(({ asset }) => assets[asset]!.id))}.`,
      'Make the split again.',
    );
  }

  const { rootOf } = findComponents(snapshot, split.claim);
  // No link says that two frames share a block, so there the groups that the split stored still hold.
  const blocks = new UnionFind(nodeCount);
  if (split.settings?.strategy === 'blocks')
    for (const { asset, group } of made) blocks.join(rootOf[asset]!, rootOf[group!]!);
  const groupOf = (asset: number): number => blocks.find(rootOf[asset]!);

  const isPlaced = new Uint8Array(nodeCount);
  for (const { asset } of made) isPlaced[asset] = 1;
  const exclusion = split.state === 'IMPORTED' ? 'unassigned' : 'not_added';
  const newcomers = coveredAssets(snapshot, split.collections).filter((no) => !isPlaced[no]);
  const isCurrent =
    newcomers.length === 0 && made.every(({ asset, group }) => group === groupOf(asset) && !assets[asset]!.absent);
  const placements = isCurrent
    ? made
    : [
        ...made.filter(({ asset }) => !assets[asset]!.absent),
        ...newcomers.map((asset) => ({ asset, partition: null, exclusion })),
      ]
        .map((placement) => ({ ...placement, group: groupOf(placement.asset) }))
        .sort((a, b) => a.asset - b.asset);

  const { partitions, exclusions } = countPlacements(placements, nodeCount);
  return {
    placements,
    partitions: partitions.map((counts) => ({
      ...split.partitions.find(({ name }) => name === counts.name),
      ...counts,
    })),
    exclusions,
    excludedAssets: exclusions.reduce((sum, each) => sum + each.assets, 0),
    warnings:
      newcomers.length > 0 ? [`Left out ${countOf(newcomers.length, 'asset')} that the split does not place.`] : [],
  };
}
