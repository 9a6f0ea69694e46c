import { flagGroup, type GroupFlag } from '../../grouping/flags.js';
import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import type { Claim } from '../../model/claim.js';
import { isAsset } from '../../model/entity.js';
import type { Split } from '../../model/split.js';
import { getNodes } from '../core/nodes.js';
import type { View } from '../core/view.js';
import { type Bond, endsOf, isEdge } from '../grouping/bonds.js';
import { type ExploredGroup, exploreGroups } from '../grouping/explore.js';
import { type BridgeHop, measureGroup } from '../grouping/group-detail.js';
import type { Membership } from '../grouping/membership-reader.js';
import { type NodeSummary, summariseNode } from '../grouping/steps.js';

export interface GroupShape extends ExploredGroup {
  diameter: number;
  /** The most even division first. */
  bridges: BridgeHop[];
}

/** A group as a drawing. */
export interface GroupGraph {
  nodes: (NodeSummary & { labels: string[]; partitions: string[]; sha256?: string; bytes?: number })[];
  /** One per joined pair. `from` and `to` are places in `nodes`. */
  bonds: { from: number; to: number; kind: string; edgeId?: string; isBridge: boolean }[];
  truncated: boolean;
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

/** The `limit` nodes nearest the group's oldest asset, so that what is drawn hangs together. */
export async function graphOf(view: View, shape: GroupShape, limit: number, split?: Split): Promise<GroupGraph> {
  const nos = nearest(shape, limit);
  const [nodes, placements] = await Promise.all([
    getNodes(view, nos),
    split && view.graph.getPlacements(split.placementSet, nos),
  ]);
  const placeOf = new Map(nos.map((no, place) => [no, place]));
  const pairOf = (bond: Bond): string => String(endsOf(bond).sort((a, b) => a - b));
  const bridges = new Set(shape.bridges.map(({ via }) => pairOf(via)));
  const bonds = new Map<string, GroupGraph['bonds'][number]>();
  for (const bond of shape.bonds) {
    const [from, to] = endsOf(bond).map((no) => placeOf.get(no));
    const pair = pairOf(bond);
    if (from === undefined || to === undefined || bonds.has(pair)) continue;
    const edgeId = isEdge(bond) ? bond.id : undefined;
    bonds.set(pair, { from, to, kind: bond.kind, edgeId, isBridge: bridges.has(pair) });
  }
  return {
    nodes: nos.map((no, place) => {
      const node = nodes.get(no)!;
      const { labels = [], sha256, bytes } = isAsset(node) ? node : {};
      const partitions = placements?.[place]?.flatMap(({ partition }) => partition ?? []) ?? [];
      return { ...summariseNode(node), labels, partitions, sha256, bytes };
    }),
    bonds: [...bonds.values()].sort((a, b) => a.from - b.from || a.to - b.to),
    truncated: nos.length < shape.nodes.length,
  };
}

function nearest({ root, bonds }: GroupShape, limit: number): NodeNo[] {
  const neighbours = new Map<NodeNo, NodeNo[]>();
  for (const [a, b] of bonds.map(endsOf)) {
    valueFor(neighbours, a, () => []).push(b);
    valueFor(neighbours, b, () => []).push(a);
  }
  const reached = new Set([root]);
  for (const no of reached) for (const next of neighbours.get(no)?.sort((a, b) => a - b) ?? []) reached.add(next);
  return [...reached].slice(0, limit);
}

/** How many groups have 1 asset, 2, 3 to 4, 5 to 8 and so on, up to the largest. */
export async function groupSizes(membership: Membership): Promise<{ min: number; max: number; groups: number }[]> {
  const bands = [];
  let atLeast = await membership.countGroups(1);
  for (let [min, max] = [1, 1]; atLeast > 0; [min, max] = [max + 1, max * 2]) {
    const larger = await membership.countGroups(max + 1);
    bands.push({ min, max, groups: atLeast - larger });
    atLeast = larger;
  }
  return bands;
}
