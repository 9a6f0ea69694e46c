import { LRUCache } from 'lru-cache';
import type { NodeNo } from '../../model/asset.js';
import { groupBy, valueFor } from '../../model/batches.js';
import { type Claim, statusUnder } from '../../model/claim.js';
import type { SimilarityEdge } from '../../model/edge.js';
import { type Entity, nodeId } from '../../model/entity.js';
import type { Group } from '../../model/group.js';
import type { Split } from '../../model/split.js';
import type { Catalog } from '../core/catalog.js';
import { allOf, edgePages, entityPages } from '../core/paging.js';
import { revisionsBetween, touchedBy } from '../core/touched.js';
import type { View } from '../core/view.js';
import { membershipAt } from '../grouping/membership.js';

/** Reviewers may be at work under several splits or claims at once. */
const MOST_QUEUES = 4;

/** Something that awaits a verdict, and the assets that it is about. */
export type Subject = { id: string; assets: NodeNo[] } & (
  | { edge: SimilarityEdge }
  | { scene: Entity; reason?: string }
);

/** All that the order of the queue depends on. */
export interface QueueFacts {
  at: number;
  subjects: Map<string, Subject>;
  /** For every subject's assets; undefined for one that is absent. */
  groups: Map<NodeNo, Group | undefined>;
  /** For each split, the partitions of those assets. */
  partitions: Map<NodeNo, string[]>[];
}

/** Per catalog, claim and splits: what was last asked for. */
const latest = new WeakMap<Catalog, LRUCache<string, QueueFacts>>();

/**
 * A reviewer asks for the queue after every verdict, and each verdict is a revision. So while only verdicts have
 * changed the catalog, only what they touched is read again. The result is the same as from a fresh read.
 */
export async function queueFactsAt(view: View, claim: Claim, splits: readonly Split[]): Promise<QueueFacts> {
  const key = JSON.stringify([claim, splits.map(({ placementSet }) => placementSet)]);
  const queues = latest.get(view.catalog) ?? new LRUCache<string, QueueFacts>({ max: MOST_QUEUES });
  latest.set(view.catalog, queues);
  const earlier = queues.get(key);
  if (earlier?.at === view.at) return earlier;
  const facts = (earlier && (await followReviews(view, claim, earlier))) ?? {
    at: view.at,
    subjects: new Map((await pendingSubjects(view, claim)).map((subject) => [subject.id, subject])),
    groups: new Map(),
    partitions: splits.map(() => new Map()),
  };
  await fillIn(view, claim, splits, facts);
  queues.set(key, facts);
  return facts;
}

function subjectOf(edge: SimilarityEdge): Subject {
  return { id: edge.id, assets: [edge.a, edge.b], edge };
}

async function pendingSubjects(view: View, claim: Claim): Promise<Subject[]> {
  const pending = await allOf(edgePages(view, { statuses: ['PENDING'] }));
  const maxScore = claim.copiesNeedReview ? undefined : claim.minCopyScore;
  const byRule =
    maxScore === 0
      ? []
      : await allOf(edgePages(view, { statuses: ['CONFIRMED'], kinds: ['COPY'], reviewed: false, maxScore }));
  const edges = [...pending, ...byRule].filter((edge) => statusUnder(claim, edge) === 'PENDING');

  const scenes = await allOf(entityPages(view, { kind: 'scene' }));
  const links = await view.graph.getLinks(view.at, {
    nodes: scenes.map(({ no }) => no),
    direction: 'in',
    kinds: ['scene'],
  });
  const linksTo = groupBy(
    links.filter(({ status }) => status === 'PENDING').sort((a, b) => a.from - b.from),
    ({ to }) => to,
  );
  return [
    ...edges.map(subjectOf),
    ...scenes.flatMap((scene): Subject[] => {
      const members = linksTo.get(scene.no);
      if (!members) return [];
      return [
        { id: nodeId(scene), assets: members.map(({ from }) => from), scene, reason: members[0]!.detail?.reason },
      ];
    }),
  ];
}

/** The earlier facts with what verdicts on edges have changed; nothing if anything else has happened. */
async function followReviews(view: View, claim: Claim, earlier: QueueFacts): Promise<QueueFacts | undefined> {
  const revisions = earlier.at < view.at ? await revisionsBetween(view.graph, earlier.at, view.at) : undefined;
  const decided = revisions?.every(({ action }) => action === 'review') ? touchedBy(revisions) : undefined;
  if (!decided) return undefined;
  const touched = [...decided];
  // A scene, or an asset whose earlier group is not known here.
  if (touched.some((no) => !earlier.groups.get(no))) return undefined;

  const subjects = new Map(earlier.subjects);
  for (const edge of await view.graph.getEdgesOf(view.at, touched)) {
    if (statusUnder(claim, edge) === 'PENDING') subjects.set(edge.id, subjectOf(edge));
    else subjects.delete(edge.id);
  }
  const staleRoots = new Set(touched.map((no) => earlier.groups.get(no)!.root));
  const stale: NodeNo[] = [];
  for (const [no, group] of earlier.groups) if (group && staleRoots.has(group.root)) stale.push(no);
  // Also for the ends of what was just decided, which an undo will ask about.
  const groups = new Map(earlier.groups);
  await readGroups(view, claim, stale, groups);
  return { at: view.at, subjects, groups, partitions: earlier.partitions };
}

async function readGroups(view: View, claim: Claim, nos: NodeNo[], into: QueueFacts['groups']): Promise<void> {
  const groups = await (await membershipAt(view, claim)).groupsOf(nos);
  for (const [i, no] of nos.entries()) into.set(no, groups[i]);
}

async function fillIn(view: View, claim: Claim, splits: readonly Split[], facts: QueueFacts): Promise<void> {
  const unknown = new Set<NodeNo>();
  for (const { assets } of facts.subjects.values()) for (const no of assets) if (!facts.groups.has(no)) unknown.add(no);
  if (unknown.size === 0) return;
  const nos = [...unknown];
  await readGroups(view, claim, nos, facts.groups);
  for (const [s, { placementSet }] of splits.entries()) {
    for (const [i, placements] of (await view.graph.getPlacements(placementSet, nos)).entries()) {
      valueFor(facts.partitions[s]!, nos[i]!, () => placements.flatMap(({ partition }) => partition ?? []));
    }
  }
}
