import type { Asset } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { canonicalJson } from '../../model/canonical-json.js';
import type { Claim } from '../../model/claim.js';
import { compareText } from '../../model/order.js';
import { countOf, listOf } from '../../model/phrases.js';
import { type Split, splitId } from '../../model/split.js';
import type { View } from '../core/view.js';
import { claimsAt } from '../grouping/claims.js';
import type { ExploredGroup } from '../grouping/explore.js';
import { describeHops, hopAlong, type Step } from '../grouping/steps.js';
import { stepsBetween } from '../grouping/why.js';
import { splitsAt, splitVersionsAt } from './read-splits.js';

/** Something that is no longer as it was at the split's revision. */
export interface Change {
  kind: 'asset' | 'group' | 'leak' | 'review' | 'claim' | 'version';
  sentence: string;
  /** For a leak: the path to the other partition. */
  steps: Step[];
}

export interface ReviewedGroup extends ExploredGroup {
  reviews: Step[];
}

const MOST_REVIEW_CHANGES = 10;

const WATCHED_FACTS = {
  sha256: 'Its bytes have',
  annotationHash: 'Its annotations have',
  capturedAt: 'Its capture time has',
  license: 'Its licence has',
  consent: 'Its consent has',
} as const;

/** A group with the reviews at its members. */
export async function withReviewSteps(view: View, group: ExploredGroup): Promise<ReviewedGroup> {
  const members = group.assets.map(({ no }) => no);
  const [edges, sceneLinks] = await Promise.all([
    view.graph.getEdgesOf(view.at, members),
    view.graph.getLinks(view.at, { nodes: members, direction: 'out', kinds: ['scene'] }),
  ]);
  const scenes = new Map(sceneLinks.sort((a, b) => b.from - a.from || a.to - b.to).map((link) => [link.to, link]));
  const reviewed = edges.filter((edge) => edge.reviewed).sort((a, b) => compareText(a.id, b.id));
  const steps = await describeHops(view, [...reviewed, ...scenes.values()].map(hopAlong));
  return { ...group, reviews: steps.filter(({ review }) => review) };
}

export async function findChanges(
  now: View,
  split: Split,
  claim: Claim,
  asset: Asset,
  then: ReviewedGroup | undefined,
  group: ReviewedGroup,
): Promise<Change[]> {
  const was = then?.assets.find(({ no }) => no === asset.no);
  const latestClaim = (await claimsAt(now)).find(({ name }) => name === claim.name);
  return [
    ...(await groupChanges(now, split, claim, asset, then, group)),
    ...(was ? assetChanges(was, asset) : []).map((sentence) => change('asset', sentence)),
    ...reviewChanges(then?.reviews ?? [], group.reviews).map((sentence) => change('review', sentence)),
    ...(latestClaim && latestClaim.version !== claim.version
      ? [change('claim', `The claim "${claim.name}" is now at version ${latestClaim.version}.`)]
      : []),
    ...(await laterVersions(now, split, asset)),
  ];
}

function change(kind: Change['kind'], sentence: string, steps: Step[] = []): Change {
  return { kind, sentence, steps };
}

function assetChanges(was: Asset, is: Asset): string[] {
  const labelsOf = ({ labels = [] }: Asset): string => listOf(labels, 20) || 'none';
  return [
    ...(is.absent && !was.absent ? ['It has gone missing from its collection.'] : []),
    ...(canonicalJson(was.labels) === canonicalJson(is.labels)
      ? []
      : [`Its labels went from ${labelsOf(was)} to ${labelsOf(is)}.`]),
    ...Object.entries(WATCHED_FACTS)
      .filter(([fact]) => was[fact as keyof Asset] !== is[fact as keyof Asset])
      .map(([, subject]) => `${subject} changed.`),
  ];
}

async function groupChanges(
  now: View,
  split: Split,
  claim: Claim,
  asset: Asset,
  then: ExploredGroup | undefined,
  group: ExploredGroup,
): Promise<Change[]> {
  const onlyIn = (a: ExploredGroup | undefined, b: ExploredGroup | undefined): Asset[] => {
    const others = new Set(b?.nodes).add(asset.no);
    return a?.assets.filter(({ no }) => !others.has(no)) ?? [];
  };
  const [joined, left] = [onlyIn(group, then), onlyIn(then, group)];
  const [own = [], ...placements] = await now.graph.getPlacements(
    split.placementSet,
    [asset, ...joined].map(({ no }) => no),
  );
  const elsewhere = placements.flat().filter(({ partition }) => partition !== null && partition !== own[0]?.partition);
  const changes: Change[] = [];
  for (const [partition, [first]] of groupBy(elsewhere, (each) => each.partition)) {
    const other = joined.find(({ no }) => no === first!.asset)!;
    const isLeak = Boolean(own[0]?.partition);
    const sentence = `It now shares a group with ${other.id}, in ${partition}${isLeak ? ', so the split leaks' : ''}.`;
    changes.push(change(isLeak ? 'leak' : 'group', sentence, await stepsBetween(now, claim, asset.no, other.no)));
  }
  for (const [assets, what] of [
    [then ? joined : [], 'gained'],
    [left, 'lost'],
  ] as const) {
    const ids = assets.map(({ id }) => id);
    if (ids.length > 0)
      changes.push(change('group', `Its group has ${what} ${countOf(ids.length, 'asset')}: ${listOf(ids, 3)}.`));
  }
  return changes;
}

function reviewChanges(then: readonly Step[], now: readonly Step[]): string[] {
  const known = new Set(then.map(({ review }) => canonicalJson(review)));
  const fresh = now.filter(({ review }) => !known.has(canonicalJson(review)));
  const sentences = fresh.slice(0, MOST_REVIEW_CHANGES).map(({ sentence }) => `Reviewed since: ${sentence}`);
  if (fresh.length > sentences.length)
    sentences.push(`${countOf(fresh.length - sentences.length, 'more review')} came since.`);
  return sentences;
}

/** The later versions of this name, and the splits that extend it under another. */
async function laterVersions(now: View, split: Split, asset: Asset): Promise<Change[]> {
  const heirs = (await splitsAt(now)).filter(
    (each) => each.name !== split.name && each.extends && splitId(each.extends) === splitId(split),
  );
  const later = [
    ...(await splitVersionsAt(now, split.name)).filter(({ version }) => version > split.version),
    ...heirs,
  ];
  return Promise.all(
    later.map(async (version) => {
      const [[placement] = []] = await now.graph.getPlacements(version.placementSet, [asset.no]);
      const fate = placement?.partition
        ? `has it in ${placement.partition}`
        : `leaves it out (${placement?.exclusion ?? 'not covered'})`;
      return change('version', `The later version ${splitId(version)} ${fate}.`);
    }),
  );
}
