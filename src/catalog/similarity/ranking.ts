import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { sumOf } from '../../model/counting.js';
import type { EdgeKind } from '../../model/edge.js';
import { compareGroups, type Group } from '../../model/group.js';
import { compareText } from '../../model/order.js';
import { comparePartitions } from '../../model/partition.js';
import type { Split } from '../../model/split.js';
import type { QueueFacts, Subject } from './queue-facts.js';

export type QueueKind = EdgeKind | 'SCENE';

export interface Ranked {
  kind: QueueKind;
  crosses: { split: string; partitions: string[] }[];
  subject: Subject;
  /** Present assets only. */
  assets: NodeNo[];
  groupOfEach: Group[];
  /** Distinct, largest first. */
  groups: Group[];
  /** Above 0 where it lies across a boundary that nothing else joins its assets across. */
  urgency: number;
  score: number;
  /** The assets that would join the largest group. */
  moved: number;
}

/** The queue in its order, and how many at its start would be a new leak. */
export interface Ranking {
  queue: Ranked[];
  crossing: number;
}

/** By the kinds asked for, so that a further page costs only its own items. */
const rankings = new WeakMap<QueueFacts, Map<string | undefined, Ranking>>();
const weighings = new WeakMap<Subject, Ranked>();

export function rankingOf(facts: QueueFacts, splits: readonly Split[], kinds?: readonly QueueKind[]): Ranking {
  const known = rankings.get(facts) ?? new Map<string | undefined, Ranking>();
  rankings.set(facts, known);
  return valueFor(known, kinds && [...new Set(kinds)].sort().join(), () => {
    const queue = kinds
      ? rankingOf(facts, splits).queue.filter(({ kind }) => kinds.includes(kind))
      : rank(facts, splits);
    return { queue, crossing: sumOf(queue, ({ urgency }) => Number(urgency > 0)) };
  });
}

function rank(facts: QueueFacts, splits: readonly Split[]): Ranked[] {
  // A group that a verdict touched was read again, so it is another object.
  const isCurrent = ({ assets, groupOfEach }: Ranked): boolean =>
    assets.every((no, i) => facts.groups.get(no) === groupOfEach[i]);
  const ranked: Ranked[] = [];
  for (const subject of facts.subjects.values()) {
    let weighed = weighings.get(subject);
    if (!weighed || !isCurrent(weighed)) {
      weighed = weigh(subject, facts, splits);
      weighings.set(subject, weighed);
    }
    if (weighed.assets.length > 1) ranked.push(weighed);
  }
  ranked.sort(
    (a, b) =>
      b.urgency - a.urgency ||
      b.moved - a.moved ||
      b.groups[0]!.size - a.groups[0]!.size ||
      b.score - a.score ||
      compareText(a.subject.id, b.subject.id),
  );
  // The facts after a verdict take over this order, and sorting what is nearly in order takes one pass.
  for (const { subject } of ranked) {
    facts.subjects.delete(subject.id);
    facts.subjects.set(subject.id, subject);
  }
  return ranked;
}

function weigh(subject: Subject, facts: QueueFacts, splits: readonly Split[]): Ranked {
  const { kind, score } = 'edge' in subject ? subject.edge : ({ kind: 'SCENE', score: 1 } as const);
  const assets = subject.assets.filter((no) => facts.groups.get(no));
  const groupOfEach = assets.map((no) => facts.groups.get(no)!);
  const groups = [...new Map(groupOfEach.map((group) => [group.root, group])).values()];
  groups.sort(compareGroups);
  const crosses = splits.flatMap(({ name }, s) => {
    const partitions = new Set(assets.flatMap((no) => facts.partitions[s]!.get(no)!));
    return partitions.size > 1 ? { split: name, partitions: [...partitions].sort(comparePartitions) } : [];
  });
  const moved = kind === 'CONTAINS' ? 0 : sizeOf(groups.slice(1));
  const urgency = crosses.length > 0 && groups.length > 1 ? 1 + Number(kind !== 'RELATED') : 0;
  return { subject, kind, score, assets, groupOfEach, groups, crosses, moved, urgency };
}

export function sizeOf(groups: readonly Group[]): number {
  return sumOf(groups, ({ size }) => size);
}
