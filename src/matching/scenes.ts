import { groupBy, valueFor } from '../model/batches.js';
import { compareText } from '../model/order.js';
import { type Affine, compose, invert, isUnmoved, SYMMETRIES } from './affine.js';
import { connectedSets } from './connected-sets.js';
import type { Pair } from './match.js';
import { bestFirst, isAlike, isSameCopy, setsOf, spanningForest } from './pairs.js';
import { THRESHOLDS } from './thresholds.js';

/** Two members of a scene are confirmed as copies only if each shows this much of the other. */
const LEAST_SHARE = 0.85;

/** A picture that is cropped or partly covered may have lost what tells the members apart, so it gets an edge to this many. */
export const ORIGINALS_OF_A_PART = 2;

/** Beyond this many doubtful pairs, the scene itself is the thing to review. */
const MOST_DOUBTFUL_PAIRS = 200;

/** Pictures that resemble each other, directly or through others, and the pairs that say so. */
export interface Family {
  members: string[];
  pairs: Pair[];
}

export function familiesOf(pairs: readonly Pair[]): Family[] {
  const alike = pairs.filter(isAlike);
  const sets = setsOf(alike);
  const setOf = new Map(sets.flatMap((set) => set.map((key) => [key, set] as const)));
  return [...groupBy(alike, ({ a }) => setOf.get(a)!)].map(([set, within]) => ({
    members: set.sort(compareText),
    pairs: within,
  }));
}

/** Whether a family holds enough different pictures to be a scene. `known` lists copies that were found earlier. */
export function isScene({ members, pairs }: Family, known: readonly (readonly string[])[] = []): boolean {
  if (members.length < THRESHOLDS.scenePictures) return false;
  const copies = pairs.filter(isSameCopy).map(({ a, b }) => [a, b]);
  const isMember = new Set(members);
  const distinct = connectedSets([...members.map((key) => [key]), ...copies, ...known]);
  return distinct.filter((set) => isMember.has(set[0]!)).length >= THRESHOLDS.scenePictures;
}

/** The member to align the others with: the one that most of them match as they are, or failing that at all. */
export function anchorOf({ members, pairs }: Family): string {
  const votes = new Map<string, number>();
  for (const { a, b, matrix, shares } of pairs) {
    const vote = Math.min(...shares) * (isUnmoved(matrix) ? 4 : 1);
    for (const key of [a, b]) votes.set(key, valueFor(votes, key, () => 0) + Math.round(vote * 10));
  }
  return members.reduce((best, key) => ((votes.get(key) ?? 0) > (votes.get(best) ?? 0) ? key : best));
}

/** How the anchor lies on each member that the pairs lead to, by way of the best of them. */
export function alignmentsFrom(anchor: string, pairs: readonly Pair[]): Map<string, Affine> {
  const steps = spanningForest(pairs).flatMap(({ a, b, matrix }) => [
    { from: a, to: b, matrix },
    { from: b, to: a, matrix: invert(matrix) },
  ]);
  const stepsFrom = groupBy(steps, ({ from }) => from);
  const alignments = new Map([[anchor, SYMMETRIES[0]!]]);
  for (const [member, soFar] of alignments) {
    for (const { to, matrix } of stepsFrom.get(member) ?? []) {
      if (!alignments.has(to)) alignments.set(to, compose(soFar, matrix));
    }
  }
  return alignments;
}

/**
 * The copies in a scene in which the views show no difference. There nearly everything is alike, so the whole ones
 * still need a close look, and crops are left to a reviewer.
 */
export function copiesInScene(pairs: readonly Pair[]): Pair[] {
  const taken = new Map<string, number>();
  return bestFirst(pairs).flatMap((pair): Pair[] => {
    if (pair.kind !== 'COPY' || (pair.certainty !== 'SAME' && pair.certainty !== 'LOOK_CLOSER')) return [];
    if (Math.min(...pair.shares) >= LEAST_SHARE) return [pair.isSettled ? pair : { ...pair, certainty: 'LOOK_CLOSER' }];
    const crop = pair.shares[0] > pair.shares[1] ? pair.a : pair.b;
    taken.set(crop, (taken.get(crop) ?? 0) + 1);
    return taken.get(crop)! <= ORIGINALS_OF_A_PART ? [{ ...pair, certainty: 'UNCLEAR' }] : [];
  });
}

/** All the sure pairs of a scene, and the best of the rest. */
export function worthKeeping(pairs: readonly Pair[]): Pair[] {
  let doubtful = 0;
  return bestFirst(pairs).filter((pair) => isSameCopy(pair) || ++doubtful <= MOST_DOUBTFUL_PAIRS);
}
