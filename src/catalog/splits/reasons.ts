import type { Asset, NodeNo } from '../../model/asset.js';
import { bindsLink, type Claim } from '../../model/claim.js';
import { ENTITY_KINDS, type GraphNode, isAsset, nodeId } from '../../model/entity.js';
import { type Placement, type Split, type SplitRef, splitId } from '../../model/split.js';
import { describeDecision } from '../../splitting/describe-decision.js';
import { getNodes } from '../core/nodes.js';
import { readingAhead } from '../core/read-ahead.js';
import { type View, viewOf } from '../core/view.js';
import { type BondRule, bindingRule, searchPath } from '../grouping/bonds.js';
import type { ExploredGroup } from '../grouping/explore.js';
import { describeHops, type Step } from '../grouping/steps.js';
import type { GroupOverTime } from './group-over-time.js';
import { findSplit } from './read-splits.js';

/** One link in the chain that put an asset where it is. */
export interface Reason {
  split: SplitRef;
  /** A code of `RULES` or `EXCLUSIONS`, or `imported`. */
  code: string;
  /** The asset or entity that decided it, if one did. */
  cause: string | null;
  sentence: string;
  /** The path from the asset to the cause; without a cause, to what holds its group together. */
  steps: Step[];
}

/** A crowd of pending edges can reach the whole catalog. */
const MOST_NODES_SEARCHED = 50_000;

/** The reason for a placement and, while that is only "as before", the reasons in the splits before it. */
export async function findReasons(
  now: View,
  split: Split,
  claim: Claim,
  placement: Placement,
  groupAt: GroupOverTime,
): Promise<Reason[]> {
  const view = await viewOf(now.catalog, split.state === 'IMPORTED' ? now.at : split.revision);
  // An asset that came between a draft and its freeze is known only from then.
  const known = readingAhead(placement.asset < view.nodeCount ? view : now);
  const group = await groupAt(known, claim);
  const asset = group!.assets.find(({ no }) => no === placement.asset)!;
  const cause =
    placement.cause === undefined ? undefined : (await getNodes(known, [placement.cause])).get(placement.cause);
  const earlier = await earlierPlacement(now, split, placement);
  const target = cause ?? (earlier ? undefined : await holderOf(known, group!, asset));
  const reason: Reason = {
    split: { name: split.name, version: split.version },
    code: placement.exclusion ?? placement.rule ?? 'imported',
    cause: cause ? nodeId(cause) : null,
    sentence: describeDecision({ split, placement, asset, cause, groupSize: group!.size }),
    steps: target ? await stepsTo(known, claim, asset.no, target) : [],
  };
  return [
    reason,
    ...(earlier ? await findReasons(now, earlier.split, earlier.split.claim ?? claim, earlier.placement, groupAt) : []),
  ];
}

async function earlierPlacement(
  now: View,
  latest: Split,
  { asset, rule }: Placement,
): Promise<{ split: Split; placement: Placement } | undefined> {
  let ref = rule === 'inherited' ? latest.extends : rule === 'kept' ? latest.from : undefined;
  while (ref) {
    const split: Split | undefined = await findSplit(now, splitId(ref));
    // A draft that this split was taken from may have been made again since, even under this split's own name.
    if (!split || split.revision > latest.revision || split.placementSet === latest.placementSet) return undefined;
    const [[placement] = []] = await now.graph.getPlacements(split.placementSet, [asset]);
    if (placement) return { split, placement };
    ref = split.extends;
  }
  return undefined;
}

/** The group's highest-ranking entity, else another of its assets. */
async function holderOf(view: View, { assets, nodes }: ExploredGroup, asset: Asset): Promise<GraphNode | undefined> {
  const isMember = new Set(assets.map(({ no }) => no));
  const entities = await view.graph.getEntities(
    view.at,
    nodes.filter((no) => !isMember.has(no)),
  );
  const ranked = ENTITY_KINDS.map((kind) => entities.find((entity) => entity?.kind === kind));
  return ranked.find((entity) => entity) ?? entities[0] ?? assets.find(({ no }) => no !== asset.no);
}

/** Along what binds where it can; else also along the pending evidence, or the link to a site, that decided it. */
async function stepsTo(view: View, claim: Claim, from: NodeNo, target: GraphNode): Promise<Step[]> {
  const binding = bindingRule(claim);
  const loose: BondRule = {
    edge: ({ status }) => status !== 'REJECTED',
    link: ({ kind, status }) =>
      status !== 'REJECTED' &&
      ((!isAsset(target) && kind === target.kind) || (kind !== 'scene' && bindsLink(claim, kind, 'CONFIRMED'))),
  };
  for (const [rule, mostNodes] of [
    [binding, undefined],
    [loose, MOST_NODES_SEARCHED],
  ] as const) {
    const path = await searchPath(view, from, target.no, rule, mostNodes);
    if (typeof path !== 'string') return describeHops(view, path);
  }
  return [];
}
