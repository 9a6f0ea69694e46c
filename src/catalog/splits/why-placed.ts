import type { Asset, NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import { groupId } from '../../model/group.js';
import { listOf } from '../../model/phrases.js';
import { pinnedRevision, type Split, splitId } from '../../model/split.js';
import type { Catalog } from '../core/catalog.js';
import { type NodeName, resolveAsset } from '../core/nodes.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import { resolveClaim } from '../grouping/claims.js';
import type { Step } from '../grouping/steps.js';
import { type Change, findChanges, type ReviewedGroup, withReviewSteps } from './changes-since.js';
import { groupOverTime, type KnownGroup } from './group-over-time.js';
import { resolveSplit } from './read-splits.js';
import { findReasons, type Reason } from './reasons.js';

export interface PlacementExplanation {
  asset: string;
  split: Pick<Split, 'name' | 'version' | 'state' | 'weakerClaim' | 'redacted'>;
  /** The revision that the split pins. All but `changes` is as of then. */
  revision: number;
  claim: Claim;
  /** Null if it is excluded, or not in the split. */
  partition: string | null;
  exclusion: string | null;
  /** Its group's ID in this split. Null if it is not in the split. */
  group: string | null;
  sentence: string;
  /** What decided it, from this version back to the first. */
  reasons: Reason[];
  /** The reviewed edges and scenes at its group, rejected ones included. */
  reviews: Step[];
  changes: Change[];
}

const MOST_REVIEWS = 50;

/** Explains where a split puts an asset, as things stood then, and what has changed since. It reads only its group. */
export async function whyPlaced(
  catalog: Catalog,
  assetName: NodeName,
  splitName: string,
  { revision }: ReadAt = {},
): Promise<PlacementExplanation> {
  return explainPlacement(await viewOf(catalog, revision), assetName, splitName);
}

/** @param findKnown gives the asset's group where a server has kept that, which saves reading a large one. */
export async function explainPlacement(
  now: View,
  assetName: NodeName,
  splitName: string,
  findKnown?: (asset: NodeNo, claim: Claim) => Promise<KnownGroup | undefined>,
): Promise<PlacementExplanation> {
  const [split, asset] = await Promise.all([resolveSplit(now, splitName), resolveAsset(now, assetName)]);
  const view = await viewOf(now.catalog, pinnedRevision(split) ?? now.at);
  const claim = split.claim ?? (await resolveClaim(view));
  const groupAt = groupOverTime(asset.no, await findKnown?.(asset.no, claim));
  const reviewedAt = async (when: View): Promise<ReviewedGroup | undefined> => {
    const group = await groupAt(when, claim);
    return group && withReviewSteps(when, group);
  };
  const [[placements = []], then] = await Promise.all([
    view.graph.getPlacements(split.placementSet, [asset.no]),
    reviewedAt(view),
  ]);
  const [placement] = placements;
  const [root] = placement ? await view.graph.getAssets(view.at, [placement.group ?? then!.root]) : [];
  const { name, version, state, weakerClaim, redacted } = split;
  const partitions = placements.flatMap(({ partition }) => partition ?? []);
  return {
    asset: asset.id,
    split: { name, version, state, ...(weakerClaim && { weakerClaim }), ...(redacted && { redacted }) },
    revision: view.at,
    claim,
    partition: placement?.partition ?? null,
    exclusion: placement?.exclusion ?? null,
    group: root ? groupId(root.id) : null,
    sentence: placement
      ? sentenceOfPlaced(asset, split, partitions)
      : sentenceOfAbsent(asset, split, then !== undefined),
    reasons: placement ? await findReasons(now, split, claim, placement, groupAt) : [],
    reviews: then?.reviews.slice(0, MOST_REVIEWS) ?? [],
    changes: view.at === now.at ? [] : await findChanges(now, split, claim, asset, then, (await reviewedAt(now))!),
  };
}

function sentenceOfPlaced({ id }: Asset, split: Split, partitions: readonly string[]): string {
  const where = partitions.length > 0 ? `in ${listOf(partitions)} of` : 'left out of';
  return `${id} is ${where} the ${split.state.toLowerCase()} split ${splitId(split)}.`;
}

function sentenceOfAbsent({ id }: Asset, split: Split, wasKnown: boolean): string {
  const cause = wasKnown
    ? `it was not among the assets of ${listOf(split.collections)} that it covers`
    : 'it was ingested later';
  return `${id} is not in the split ${splitId(split)}: ${cause}.`;
}
