import type { Audit } from '../../model/audit.js';
import type { Card } from '../../model/card.js';
import type { Claim } from '../../model/claim.js';
import type { Group } from '../../model/group.js';
import type { Revision } from '../../model/revision.js';
import { pinnedRevision, type Split, splitId } from '../../model/split.js';
import type { AuditOptions } from '../audit/audit.js';
import type { CardOptions } from '../audit/card.js';
import { touchedBy } from '../core/touched.js';
import type { View } from '../core/view.js';
import type { TaskArgs, TaskResult, Tasks } from '../jobs/tasks.js';
import type { Workshop } from '../jobs/workshop.js';
import type { SplitResult } from '../splits/create-split.js';
import type { SplitDiff } from '../splits/diff-splits.js';
import type { SplitOptions } from '../splits/split-options.js';
import { type GroupGraph, graphOf } from './group-graph.js';
import type { GroupShape } from './group-shape.js';
import { KeptAnswers } from './kept-answers.js';

/** A smaller group is read too quickly for its shape to be worth keeping. */
export const LARGE_GROUP = 500;

/** The questions that read a whole catalog or a large group. Each catalog, as one role sees it, needs its own. */
export class Answers {
  /** @param isAhead nobody is waiting yet, so its processes give way to all others. */
  constructor(
    private readonly workshop: Workshop,
    private readonly kept = new KeptAnswers(),
    private readonly isAhead = false,
  ) {}

  /** The same answers, for making them before they are asked for. */
  ahead(): Answers {
    return new Answers(this.workshop, this.kept, true);
  }

  audit(view: View, split: Split, options: AuditOptions = {}): Promise<Audit> {
    return this.#atRevision(view, 'auditSplit', splitId(split), { ...options, revision: view.at });
  }

  card(view: View, split: Split, options: CardOptions): Promise<Card> {
    return this.#atRevision(view, 'datasetCard', splitId(split), { ...options, revision: view.at });
  }

  preview(view: View, options: SplitOptions): Promise<SplitResult> {
    return this.#atRevision(view, 'previewSplit', { ...options, revision: view.at });
  }

  /** Two splits that each pin a revision differ in the same way for good. */
  diff(view: View, from: Split, to: Split): Promise<SplitDiff> {
    const sides = [from, to].map((split) => [splitId(split), split.placementSet, pinnedRevision(split)]);
    return this.kept.get(
      view,
      ['diff', sides],
      () => this.#run(view, 'diffSplits', splitId(from), splitId(to), { revision: view.at }),
      () => [from, to].every((split) => pinnedRevision(split) !== undefined),
    );
  }

  shape(view: View, claim: Claim, { root, size }: Group): Promise<GroupShape> {
    const work = { catalog: view.catalog, size, givesWay: this.isAhead };
    const read = (): Promise<GroupShape> => this.workshop.run(work, 'groupShape', claim, root, view.at);
    return this.kept.get(view, ['shape', claim, root], read, isUntouched);
  }

  async graph(view: View, claim: Claim, group: Group, limit: number, split?: Split): Promise<GroupGraph> {
    const shape = await this.shape(view, claim, group);
    return this.kept.get(
      view,
      ['graph', claim, group.root, limit, split?.placementSet],
      () => graphOf(view, shape, limit, split),
      (_, revisions) => isUntouched(shape, revisions),
    );
  }

  #atRevision<Name extends keyof Tasks>(view: View, name: Name, ...args: TaskArgs<Name>): Promise<TaskResult<Name>> {
    return this.kept.get(view, [name, args], () => this.#run(view, name, ...args));
  }

  #run<Name extends keyof Tasks>(view: View, name: Name, ...args: TaskArgs<Name>): Promise<TaskResult<Name>> {
    return this.workshop.run({ catalog: view.catalog, size: view.nodeCount, givesWay: this.isAhead }, name, ...args);
  }
}

function isUntouched({ nodes }: GroupShape, revisions: readonly Revision[]): boolean {
  const touched = touchedBy(revisions);
  return touched !== undefined && !nodes.some((no) => touched.has(no));
}
