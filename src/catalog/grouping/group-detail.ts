import { buildAdjacency } from '../../grouping/adjacency.js';
import { weakPointFinder } from '../../grouping/bridges.js';
import { type Diameter, diameterFinder } from '../../grouping/diameter.js';
import { flagGroup } from '../../grouping/flags.js';
import type { Hop } from '../../grouping/paths.js';
import type { NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import { UserError } from '../../model/errors.js';
import { groupId, isGroupId } from '../../model/group.js';
import type { Catalog } from '../core/catalog.js';
import { countAssets } from '../core/counts.js';
import { type NodeName, resolveNode, textOf } from '../core/nodes.js';
import { readingAhead } from '../core/read-ahead.js';
import { type View, viewOf } from '../core/view.js';
import { type Bond, endsOf } from './bonds.js';
import { resolveClaim } from './claims.js';
import { type ExploredGroup, exploreGroups } from './explore.js';
import type { GroupOptions, GroupSummary } from './groups.js';
import { membershipAt } from './membership.js';
import { describeHops, type Step } from './steps.js';

const MOST_BRIDGES_DESCRIBED = 20;

/** A bond that alone holds two parts of a group together, with the present assets on each side. */
export type BridgeHop = Hop<Bond> & { assetsAtFrom: number; assetsAtTo: number };

export interface GroupDetail extends GroupSummary {
  claim: string;
  revision: number;
  /** The bridges that divide it most evenly: where to look first for a wrong link. */
  weakest: (Step & { assetsAtFrom: number; assetsAtTo: number })[];
}

/** One group, named by its ID or by any asset or entity in it. It reads only that group. */
export async function describeGroup(
  catalog: Catalog,
  name: NodeName,
  options: GroupOptions = {},
): Promise<GroupDetail> {
  const view = readingAhead(await viewOf(catalog, options.revision));
  const claim = await resolveClaim(view, options.claim);
  const [group] = await exploreGroups(view, claim, [await findSeed(view, claim, name)]);
  if (!group) {
    throw new UserError(
      'UNKNOWN_GROUP',
      `${textOf(name)} binds no assets under the claim "${claim.name}".`,
      'Name an asset.',
    );
  }
  const { diameter, bridges } = measureGroup(group);
  const weakest = bridges.slice(0, MOST_BRIDGES_DESCRIBED);
  const steps = await describeHops(view, weakest);
  const shape = { size: group.size, diameter: diameter.steps };
  return {
    id: groupId(group.assets[0]!.id),
    assets: group.assets.filter(({ absent }) => !absent).map(({ id }) => id),
    ...shape,
    bridges: bridges.length,
    flags: flagGroup(shape, await countAssets(view, { present: true })),
    claim: claim.name,
    revision: view.at,
    weakest: weakest.map(({ assetsAtFrom, assetsAtTo }, i) => ({ ...steps[i]!, assetsAtFrom, assetsAtTo })),
  };
}

/** The group's diameter, and its bridges with the most even division first. */
export function measureGroup({ nodes, assets, bonds }: ExploredGroup): { diameter: Diameter; bridges: BridgeHop[] } {
  const indexOf = new Map(nodes.map((no, index) => [no, index]));
  const present = new Set(assets.filter(({ absent }) => !absent).map(({ no }) => indexOf.get(no)));
  const counts = (index: number): boolean => present.has(index);
  const pairs = bonds.map((bond) => endsOf(bond).map((no) => indexOf.get(no)!) as [number, number]);
  const adjacency = buildAdjacency(nodes.length, (visit) => {
    for (const [a, b] of pairs) visit(a, b);
  });
  const pairKey = (a: number, b: number): number => Math.min(a, b) * nodes.length + Math.max(a, b);
  const bondOf = new Map(pairs.map(([a, b], i) => [pairKey(a, b), bonds[i]!]));
  const bridges = weakPointFinder(
    adjacency,
    counts,
  )(0).bridges.map(({ a, b, assetsWithA, assetsWithB }) => ({
    from: nodes[a]!,
    to: nodes[b]!,
    via: bondOf.get(pairKey(a, b))!,
    assetsAtFrom: assetsWithA,
    assetsAtTo: assetsWithB,
  }));
  return { diameter: diameterFinder(adjacency, counts)(0), bridges };
}

async function findSeed(view: View, claim: Claim, name: NodeName): Promise<NodeNo> {
  const [group] = isGroupId(textOf(name)) ? await (await membershipAt(view, claim)).findGroups([textOf(name)]) : [];
  return group?.root ?? (await resolveNode(view, name)).no;
}
