import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { type GraphNode, isAsset } from '../../model/entity.js';
import type { Split } from '../../model/split.js';
import type { View } from '../core/view.js';
import { type Bond, endsOf, isEdge } from '../grouping/bonds.js';
import { type NodeSummary, summariseNode } from '../grouping/steps.js';
import type { GroupShape } from './group-shape.js';

export const MOST_DRAWN_NODES = 25_000;

/** A group as a drawing. */
export interface GroupGraph {
  nodes: (NodeSummary & { labels: string[]; partitions: string[]; sha256?: string; bytes?: number })[];
  /** One per joined pair. `from` and `to` are places in `nodes`. */
  bonds: { from: number; to: number; kind: string; edgeId?: string; isBridge: boolean }[];
  truncated: boolean;
}

/** The `limit` nodes nearest the group's oldest asset, so that what is drawn hangs together. */
export async function graphOf(view: View, shape: GroupShape, limit: number, split?: Split): Promise<GroupGraph> {
  const nos = nearest(shape, limit);
  const nodes = new Map<NodeNo, GraphNode>(shape.assets.map((asset) => [asset.no, asset]));
  const others = nos.filter((no) => !nodes.has(no));
  const [entities, placements] = await Promise.all([
    view.graph.getEntities(view.at, others),
    split && view.graph.getPlacements(split.placementSet, nos),
  ]);
  for (const entity of entities) nodes.set(entity!.no, entity!);
  const placeOf = new Map(nos.map((no, place) => [no, place]));
  const pairOf = (bond: Bond): number => Math.min(...endsOf(bond)) * view.nodeCount + Math.max(...endsOf(bond));
  const bridges = new Set(shape.bridges.map(({ via }) => pairOf(via)));
  const bonds = new Map<number, GroupGraph['bonds'][number]>();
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
