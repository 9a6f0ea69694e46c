import type { Hop } from '../../grouping/paths.js';
import type { NodeNo } from '../../model/asset.js';
import { bindsKind, bindsLink, type Claim, PRESET_CLAIMS } from '../../model/claim.js';
import type { EntityKind } from '../../model/entity.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { View } from '../core/view.js';
import { type Bond, type BondRule, bindingRule, isEdge, searchPath } from './bonds.js';
import { describeHops, type Step } from './steps.js';

/** A site or a crowd of pending edges can reach the whole catalog, and a hint is not worth reading all of it. */
const MOST_NODES_FOR_A_HINT = 20_000;

/** A path that does not bind now, and what would make it. */
export interface WouldJoin {
  /** The weakest preset under which it binds, if there is one. */
  claim?: string;
  /** The entity kinds that would have to bind. */
  kinds: EntityKind[];
  /** The edges that would have to be accepted. */
  edges: string[];
  sentence: string;
  steps: Step[];
}

export interface Hints {
  wouldJoin: WouldJoin[];
  /** False when a search for `wouldJoin` was cut short. */
  complete: boolean;
}

/** Loosens the claim one way at a time: each stricter preset, then any entity, and apart from those, pending evidence. */
export async function findHints(view: View, claim: Claim, a: NodeNo, b: NodeNo): Promise<Hints> {
  const binding = bindingRule(claim);
  const withKinds = (binds: (kind: EntityKind) => boolean): BondRule => ({
    edge: binding.edge,
    link: (link) =>
      binding.link(link) || (binds(link.kind) && bindsLink({ ...claim, binds: [link.kind] }, link.kind, link.status)),
  });
  const stricter = PRESET_CLAIMS.filter((preset) => preset.binds.some((kind) => !bindsKind(claim, kind)));
  const byKinds = [...stricter.map((preset) => withKinds((kind) => bindsKind(preset, kind))), withKinds(() => true)];
  const withPending: BondRule = {
    link: (link) =>
      binding.link(link) ||
      (link.status === 'PENDING' && bindsLink(claim, link.kind, 'CONFIRMED') && link.kind !== 'scene'),
    edge: ({ kind, status }) => kind !== 'CONTAINS' && status !== 'REJECTED',
  };

  const hints: Hints = { wouldJoin: [], complete: true };
  for (const rules of [byKinds, [withPending]]) {
    for (const rule of rules) {
      const path = await searchPath(view, a, b, rule, MOST_NODES_FOR_A_HINT);
      if (path === 'gave up') hints.complete = false;
      if (typeof path === 'string') continue;
      hints.wouldJoin.push(await describeHint(view, claim, path));
      break;
    }
  }
  return hints;
}

async function describeHint(view: View, claim: Claim, path: Hop<Bond>[]): Promise<WouldJoin> {
  const binding = bindingRule(claim);
  const bonds = path.map(({ via }) => via);
  const edges = bonds.filter(isEdge).flatMap((edge) => (binding.edge(edge) ? [] : edge.id));
  const loose = bonds.flatMap((bond) => (isEdge(bond) || binding.link(bond) ? [] : bond));
  const kinds = [
    ...new Set(loose.filter(({ kind, status }) => status === 'CONFIRMED' || kind === 'scene').map(({ kind }) => kind)),
  ];
  const steps = await describeHops(view, path);
  if (kinds.length === 0) {
    const needs = [
      ...(edges.length > 0 ? [`${edges.length === 1 ? 'edge' : 'edges'} ${listOf(edges)} were accepted`] : []),
      ...(loose.length > 0 ? [`${countOf(loose.length, 'doubtful link')} were confirmed with \`unseen link\``] : []),
    ];
    return { kinds, edges, steps, sentence: `They would be joined if ${listOf(needs)}.` };
  }
  const preset = PRESET_CLAIMS.find((each) => bonds.every((bond) => isEdge(bond) || bindingRule(each).link(bond)));
  const under = preset ? `the claim "${preset.name}"` : `a claim that binds ${listOf(kinds)}`;
  return {
    ...(preset && { claim: preset.name }),
    kinds,
    edges,
    steps,
    sentence: `They would be joined under ${under}.`,
  };
}
