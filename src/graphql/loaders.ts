import DataLoader from 'dataloader';
import { type Answers, LARGE_GROUP } from '../catalog/browsing/answers.js';
import { shapesOf } from '../catalog/browsing/group-shape.js';
import { reach } from '../catalog/browsing/reach.js';
import { countAssets } from '../catalog/core/counts.js';
import { findAssets, getNodes } from '../catalog/core/nodes.js';
import type { View } from '../catalog/core/view.js';
import { resolveClaim } from '../catalog/grouping/claims.js';
import { groupsOfAssets, membershipAt } from '../catalog/grouping/membership.js';
import { describeHops } from '../catalog/grouping/steps.js';
import type { Workshop } from '../catalog/jobs/workshop.js';
import { type SimilarOptions, similarTo } from '../catalog/similarity/similar.js';
import { resolveSplit, splitVersionsAt } from '../catalog/splits/read-splits.js';
import type { Asset, NodeNo } from '../model/asset.js';
import { groupBy, valueFor } from '../model/batches.js';
import type { Claim } from '../model/claim.js';
import { COLLECTION } from '../model/collection.js';
import type { SimilarityEdge } from '../model/edge.js';
import { type Entity, type GraphNode, parseEntityId } from '../model/entity.js';
import { compareLinks } from '../model/link.js';
import { REVIEW } from '../model/review.js';
import type { Deadline } from './deadline.js';
import type { GroupUnderClaim } from './types/group.js';

type NumberPage = { after?: NodeNo; limit: number };

export type Loaders = ReturnType<typeof createLoaders>;

/**
 * Every read that a list's items make goes through one of these, so that a page costs the same number of store calls
 * whatever its length. Make a set for each request: it remembers its answers, and reads one revision only.
 */
export function createLoaders(view: View, workshop: Workshop, answers: Answers, deadline: Deadline) {
  const { graph, at } = view;
  const loader = <Key, Value>(batch: (keys: readonly Key[]) => Promise<Value[]>): DataLoader<Key, Value> =>
    new DataLoader(async (keys) => {
      deadline.check();
      return batch(keys);
    });

  const smallShape = once((claim: Claim) => loader((roots: readonly NodeNo[]) => shapesOf(view, claim, roots)));

  return {
    asset: loader((nos: readonly NodeNo[]) => graph.getAssets(at, nos)),
    assetById: loader((ids: readonly string[]) => findAssets(view, ids)),
    entity: loader((nos: readonly NodeNo[]) => graph.getEntities(at, nos)),
    entityById: loader((ids: readonly string[]) => findEntities(view, ids)),
    node: loader(async (nos: readonly NodeNo[]): Promise<GraphNode[]> => {
      const nodes = await getNodes(view, nos);
      return nos.map((no) => nodes.get(no)!);
    }),
    assetVersions: loader((nos: readonly NodeNo[]) => graph.getAssetHistories(at, nos)),
    collection: loader((names: readonly string[]) => graph.getDocuments(at, COLLECTION, names)),
    edge: loader((ids: readonly string[]) => graph.getEdges(at, ids)),
    edgesOf: loader(async (assets: readonly NodeNo[]) => byEnd(assets, await graph.getEdgesOf(at, assets))),
    reviews: loader((subjects: readonly string[]) => graph.getDocumentHistories(at, REVIEW, subjects)),
    linksFrom: loader(async (nodes: readonly NodeNo[]) => {
      const links = await graph.getLinks(at, { nodes, direction: 'out' });
      const byStart = groupBy(links.sort(compareLinks), ({ from }) => from);
      return nodes.map((no) => byStart.get(no) ?? []);
    }),
    step: loader((hops: Parameters<typeof describeHops>[1]) => describeHops(view, hops)),
    reached: once((direction: 'out' | 'in') => loader((nos: readonly NodeNo[]) => reach(view, nos, direction))),
    linkedTo: once((page: NumberPage) => loader((nos: readonly NodeNo[]) => graph.listLinkedTo(at, nos, page))),
    group: once((claim: Claim) => loader((assets: readonly NodeNo[]) => groupsOfAssets(view, claim, assets))),
    shape: once(({ claim, ...group }: GroupUnderClaim) =>
      group.size < LARGE_GROUP ? smallShape(claim).load(group.root) : answers.shape(view, claim, group),
    ),
    members: once((claim: Claim, page: NumberPage) =>
      loader(async (roots: readonly NodeNo[]) => (await membershipAt(view, claim)).listMembers(roots, page)),
    ),
    placements: once((set: string) => loader((assets: readonly NodeNo[]) => graph.getPlacements(set, assets))),
    similar: once((options: SimilarOptions) => loader((assets: readonly Asset[]) => similarTo(view, assets, options))),
    /** A claim whose groups are about to be read: by name, or as a split holds it. */
    claim: once(async (named?: string | Claim) => {
      const claim = typeof named === 'object' ? named : await resolveClaim(view, named);
      await workshop.prepareGroups(view, claim);
      return claim;
    }),
    split: once((name: string) => resolveSplit(view, name)),
    splitVersions: loader((names: readonly string[]) => Promise.all(names.map((name) => splitVersionsAt(view, name)))),
    presentAssets: once(() => countAssets(view, { present: true })),
  };
}

/** Makes one value for each distinct list of arguments. */
function once<Args extends unknown[], Value>(make: (...args: Args) => Value): (...args: Args) => Value {
  const made = new Map<string, Value>();
  return (...args) => valueFor(made, JSON.stringify(args), () => make(...args));
}

async function findEntities({ graph, at }: View, ids: readonly string[]): Promise<(Entity | undefined)[]> {
  const refs = ids.map(parseEntityId);
  const found = new Map<unknown, Entity>();
  const readable = refs.filter((ref) => ref !== undefined);
  for (const [kind, ofKind] of groupBy(readable, (ref) => ref.kind)) {
    const keys = ofKind.map(({ key }) => key);
    for (const [i, no] of (await graph.findNodes(at, kind, keys)).entries()) {
      if (no !== undefined) found.set(ofKind[i], { no, ...ofKind[i]! });
    }
  }
  return refs.map((ref) => found.get(ref));
}

/** Each asset's edges, strongest first. */
function byEnd(assets: readonly NodeNo[], edges: SimilarityEdge[]): SimilarityEdge[][] {
  const lists = new Map(assets.map((no) => [no, [] as SimilarityEdge[]]));
  for (const edge of edges.sort((x, y) => y.score - x.score || x.a - y.a || x.b - y.b)) {
    lists.get(edge.a)?.push(edge);
    lists.get(edge.b)?.push(edge);
  }
  return [...lists.values()];
}
