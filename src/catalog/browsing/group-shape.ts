import { flagGroup, type GroupFlag } from '../../grouping/flags.js';
import type { NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import type { View } from '../core/view.js';
import { type ExploredGroup, exploreGroups } from '../grouping/explore.js';
import { type BridgeHop, measureGroup } from '../grouping/group-detail.js';

export interface GroupShape extends ExploredGroup {
  diameter: number;
  /** The most even division first. */
  bridges: BridgeHop[];
}

/** Reads and measures the groups of these roots together. */
export async function shapesOf(view: View, claim: Claim, roots: readonly NodeNo[]): Promise<GroupShape[]> {
  const groups = new Map((await exploreGroups(view, claim, roots)).map((group) => [group.root, group]));
  return roots.map((root) => {
    const { diameter, bridges } = measureGroup(groups.get(root)!);
    return { ...groups.get(root)!, diameter: diameter.steps, bridges };
  });
}

export function flagsOf(shape: GroupShape, presentAssets: number): GroupFlag[] {
  return flagGroup(shape, presentAssets);
}
