import type { Hop } from '../../grouping/paths.js';
import type { Absence, NodeNo } from '../../model/asset.js';
import type { SimilarityEdge } from '../../model/edge.js';
import { type GraphNode, isAsset, nodeId } from '../../model/entity.js';
import { isInferred, type Link } from '../../model/link.js';
import { REVIEW, type Review } from '../../model/review.js';
import { getNodes } from '../core/nodes.js';
import type { View } from '../core/view.js';
import { type Bond, endsOf, isEdge } from './bonds.js';
import { describeEdge, describeLink } from './sentences.js';

/** An asset or entity as a path names it. */
export interface NodeSummary {
  /** An asset's ID, or `kind:key`. */
  id: string;
  /** `asset`, or the entity's kind. */
  kind: string;
  absent?: Absence;
}

/** A link with its ends as IDs. */
export type LinkEvidence = Omit<Link, 'from' | 'to'> & { from: string; to: string; inferred: boolean };

/** An edge with its ends as IDs. */
export type EdgeEvidence = Omit<SimilarityEdge, 'a' | 'b'> & { a: string; b: string };

/** One step of a path. It rests on a link or on an edge, never both. */
export interface Step {
  from: NodeSummary;
  to: NodeSummary;
  link?: LinkEvidence;
  edge?: EdgeEvidence;
  /** The standing review of the edge or scene. */
  review?: Review;
  sentence: string;
}

export function summariseNode(node: GraphNode): NodeSummary {
  if (!isAsset(node)) return { id: nodeId(node), kind: node.kind };
  return node.absent ? { id: node.id, kind: 'asset', absent: node.absent } : { id: node.id, kind: 'asset' };
}

/** A bond as a hop in its own direction. */
export function hopAlong(via: Bond): Hop<Bond> {
  const [from, to] = endsOf(via);
  return { from, to, via };
}

/** Gives each hop its IDs, evidence, origin and sentence, in a fixed number of reads. */
export async function describeHops(view: View, hops: readonly Hop<Bond>[]): Promise<Step[]> {
  const nodes = await getNodes(
    view,
    hops.flatMap(({ from, to }) => [from, to]),
  );
  const node = (no: NodeNo): GraphNode => nodes.get(no)!;
  const subjectOf = (bond: Bond): string | undefined => {
    if (isEdge(bond)) return bond.reviewed && bond.id;
    return bond.kind === 'scene' ? nodeId(node(bond.to)) : undefined;
  };
  const subjects = [...new Set(hops.flatMap(({ via }) => subjectOf(via) ?? []))];
  const found = subjects.length === 0 ? [] : await view.graph.getDocuments(view.at, REVIEW, subjects);
  const reviews = new Map<string | undefined, Review>();
  for (const review of found) if (review && review.verdict !== 'undo') reviews.set(review.subject, review);

  return hops.map(({ from, to, via }) => {
    const review = reviews.get(subjectOf(via));
    const [first, second] = endsOf(via).map(node) as [GraphNode, GraphNode];
    const step = { from: summariseNode(node(from)), to: summariseNode(node(to)), ...(review && { review }) };
    if (isEdge(via)) {
      const edge = { ...via, a: nodeId(first), b: nodeId(second) };
      return { ...step, edge, sentence: describeEdge(via, first, second, review) };
    }
    const link = { ...via, from: nodeId(first), to: nodeId(second), inferred: isInferred(via.origin) };
    return { ...step, link, sentence: describeLink(via, first, second, review) };
  });
}
