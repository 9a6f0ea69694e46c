import type { NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import { type GraphNode, isAsset, nodeId } from '../../model/entity.js';
import { countOf } from '../../model/phrases.js';
import type { Catalog } from '../core/catalog.js';
import { type NodeName, resolveNodes } from '../core/nodes.js';
import { readingAhead } from '../core/read-ahead.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import { bindingRule, searchPath } from './bonds.js';
import { resolveClaim } from './claims.js';
import { groupIdsOfAssets } from './membership.js';
import { describeHops, hopAlong, type Step } from './steps.js';
import { findHints, type Hints } from './would-join.js';

export interface WhyOptions extends ReadAt {
  claim?: string;
}

export interface Explanation extends Hints {
  a: string;
  b: string;
  claim: string;
  revision: number;
  sameGroup: boolean;
  /** Null for an entity or an absent asset. */
  groupOfA: string | null;
  groupOfB: string | null;
  sentence: string;
  /** A shortest path from `a` to `b`; empty when they are in different groups. */
  steps: Step[];
  /** An edge between these very two that joins nothing under any claim: a rejected one, or `CONTAINS`. */
  other: Step[];
}

/** Explains why two assets share a group or, if they do not, what would join them. It reads only around the two. */
export async function why(catalog: Catalog, a: NodeName, b: NodeName, options: WhyOptions = {}): Promise<Explanation> {
  const view = readingAhead(await viewOf(catalog, options.revision));
  const [claim, [first, second]] = await Promise.all([resolveClaim(view, options.claim), resolveNodes(view, [a, b])]);
  return explain(view, claim, first!, second!);
}

/** The steps of a shortest binding path, or undefined if the two are in different groups. */
export async function stepsBetween(view: View, claim: Claim, a: NodeNo, b: NodeNo): Promise<Step[] | undefined> {
  const path = await searchPath(view, a, b, bindingRule(claim));
  return typeof path === 'string' ? undefined : describeHops(view, path);
}

export async function explain(view: View, claim: Claim, a: GraphNode, b: GraphNode): Promise<Explanation> {
  const [steps, [groupOfA = null, groupOfB = null], other] = await Promise.all([
    stepsBetween(view, claim, a.no, b.no),
    groupIdsOfNodes(view, claim, [a, b]),
    otherEvidence(view, a.no, b.no),
  ]);
  const pair = `${nodeId(a)} and ${nodeId(b)}`;
  const common = { a: nodeId(a), b: nodeId(b), claim: claim.name, revision: view.at, groupOfA, groupOfB, other };
  if (steps) {
    const group = groupOfA ?? groupOfB;
    const sentence = `${pair} are in the same group${group ? ` (${group})` : ''} under the claim "${claim.name}", ${countOf(steps.length, 'step')} apart.`;
    return { ...common, sameGroup: true, sentence, steps, wouldJoin: [], complete: true };
  }
  const sentence = `${pair} are in different groups under the claim "${claim.name}".`;
  return { ...common, sameGroup: false, sentence, steps: [], ...(await findHints(view, claim, a.no, b.no)) };
}

async function groupIdsOfNodes(view: View, claim: Claim, nodes: readonly GraphNode[]): Promise<(string | undefined)[]> {
  const ids = nodes.filter(isAsset).map(({ id }) => id);
  const groups = await groupIdsOfAssets(view, claim, ids);
  return nodes.map((node) => (isAsset(node) ? groups[ids.indexOf(node.id)] : undefined));
}

async function otherEvidence(view: View, a: NodeNo, b: NodeNo): Promise<Step[]> {
  const edges = (await view.graph.getEdgesOf(view.at, [a])).filter(
    (edge) => (edge.a === a ? edge.b : edge.a) === b && (edge.status === 'REJECTED' || edge.kind === 'CONTAINS'),
  );
  return describeHops(view, edges.map(hopAlong));
}
