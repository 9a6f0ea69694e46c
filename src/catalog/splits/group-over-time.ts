import { isDeepStrictEqual } from 'node:util';
import type { NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import { touchedBetween } from '../core/touched.js';
import type { View } from '../core/view.js';
import { type ExploredGroup, exploreGroups } from '../grouping/explore.js';

/** One asset's group as of a view, or undefined if the asset came after it. */
export type GroupOverTime = (view: View, claim: Claim) => Promise<ExploredGroup | undefined>;

/** The asset's group as someone has read it already. */
export interface KnownGroup {
  at: number;
  claim: Claim;
  group: ExploredGroup;
}

/** An explanation looks at a group as it was split, as it was frozen and as it is. It is read again only if it changed. */
export function groupOverTime(asset: NodeNo, known?: KnownGroup): GroupOverTime {
  let last = known;
  return async (view, claim) => {
    if (asset >= view.nodeCount) return undefined;
    if (last && isDeepStrictEqual(last.claim, claim)) {
      const touched = await touchedBetween(view.graph, last.at, view.at);
      if (touched && !last.group.nodes.some((no) => touched.has(no))) return last.group;
    }
    last = { at: view.at, claim, group: (await exploreGroups(view, claim, [asset]))[0]! };
    return last.group;
  };
}
