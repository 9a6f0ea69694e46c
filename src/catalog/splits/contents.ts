import { findComponents } from '../../grouping/components.js';
import type { NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import { groupId } from '../../model/group.js';
import { compareText } from '../../model/order.js';
import type { Snapshot } from '../../model/snapshot.js';
import { type Placement, pinnedRevision, type Split } from '../../model/split.js';
import type { SplitEntry } from '../../splitting/manifest/lines.js';
import { graphOfSplit } from '../../splitting/split-graph.js';
import type { Catalog } from '../core/catalog.js';
import { loadPlacements, loadSnapshot } from '../core/snapshot.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import { resolveClaim } from '../grouping/claims.js';
import { resolveSplit } from './read-splits.js';

/** A split with all its assets, as of the revision that it pins. */
export interface SplitContents {
  split: Split;
  view: View;
  snapshot: Snapshot;
  /** For an imported split, the default claim. */
  claim: Claim;
  /** Sorted by ID. */
  entries: SplitEntry[];
}

/** Loads a split for exporting or comparing. `name` may be `name@2`. */
export async function loadSplitContents(
  catalog: Catalog,
  name: string,
  { revision }: ReadAt = {},
): Promise<SplitContents> {
  const now = await viewOf(catalog, revision);
  const split = await resolveSplit(now, name);
  const view = await viewOf(catalog, pinnedRevision(split) ?? now.at);
  const [snapshot, placements] = await Promise.all([loadSnapshot(view), loadPlacements(view, split.placementSet)]);
  return contentsOf(view, split, graphOfSplit(snapshot, split), placements);
}

export async function contentsOf(
  view: View,
  split: Split,
  snapshot: Snapshot,
  placements: readonly Placement[],
): Promise<SplitContents> {
  const claim = split.claim ?? (await resolveClaim(view));
  const rootOf = split.claim ? undefined : findComponents(snapshot, claim).rootOf;
  const groupIds = new Array<string | undefined>(snapshot.nodeCount).fill(undefined);
  const idOfGroup = (root: NodeNo): string => (groupIds[root] ??= groupId(snapshot.assets[root]!.id));
  const entries: SplitEntry[] = [];
  for (const { asset: no, partition, group, exclusion, rule } of placements) {
    const [asset, last] = [snapshot.assets[no]!, entries.at(-1)];
    if (last?.asset === asset) last.alsoIn = [...(last.alsoIn ?? []), partition!];
    else if (!asset.absent)
      entries.push({ asset, group: idOfGroup(group ?? rootOf![no]!), partition, exclusion, rule });
  }
  return { split, view, snapshot, claim, entries: entries.sort((a, b) => compareText(a.asset.id, b.asset.id)) };
}
