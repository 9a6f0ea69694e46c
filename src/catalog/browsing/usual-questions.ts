import type { Split } from '../../model/split.js';
import type { View } from '../core/view.js';
import { resolveClaim } from '../grouping/claims.js';
import { membershipAt } from '../grouping/membership.js';
import type { Workshop } from '../jobs/workshop.js';
import { calibrationAt } from '../similarity/calibration.js';
import { reviewQueueAt } from '../similarity/queue.js';
import { splitsAt } from '../splits/read-splits.js';
import { type Answers, LARGE_GROUP } from './answers.js';
import { MOST_DRAWN_NODES } from './group-graph.js';
import { previousSplit } from './previous-split.js';

const MOST_SPLITS = 3;
const MOST_GROUPS = 3;

export type Question = () => Promise<unknown>;

/**
 * What the web app's views ask as they open and would have to wait for, the most needed first. It covers the split that
 * the app opens with and the newest others.
 *
 * @param mayPreview whether the viewer's role allows a preview of a split.
 */
export async function* usualQuestions(
  view: View,
  { answers, workshop, mayPreview }: { answers: Answers; workshop: Workshop; mayPreview: boolean },
): AsyncGenerator<Question> {
  const all = await splitsAt(view);
  const first: Split | undefined = all.find(({ state }) => state === 'IMPORTED') ?? all[0];
  const others = all.filter((split) => split !== first).sort((a, b) => b.revision - a.revision);
  const splits = first ? [first, ...others].slice(0, MOST_SPLITS) : [];
  const claim = await resolveClaim(view, first?.claim?.name);
  await workshop.prepareGroups(view, claim);

  yield () => reviewQueueAt(view, { claim: claim.name, split: first?.name, limit: 0 });
  yield () => calibrationAt(view);
  for (const split of splits) yield () => answers.audit(view, split);
  for (const group of await (await membershipAt(view, claim)).listGroups(LARGE_GROUP, { limit: MOST_GROUPS })) {
    yield () => answers.graph(view, claim, group, MOST_DRAWN_NODES, first);
  }
  if (mayPreview) yield () => answers.preview(view, { all: true });
  for (const split of splits) {
    const previous = await previousSplit(view, split);
    if (previous) yield () => answers.diff(view, previous, split);
  }
}
