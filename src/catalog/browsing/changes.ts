import type { NodeNo } from '../../model/asset.js';
import type { Revision } from '../../model/revision.js';
import type { View } from '../core/view.js';

/** After more revisions than this, working an answer out again is as quick as following them. */
const MOST_REVISIONS_FOLLOWED = 200;

/** What came after `since`, up to the view. Undefined where that is too much to follow, or `since` is later. */
export async function revisionsSince(
  { graph, at }: Pick<View, 'graph' | 'at'>,
  since: number,
): Promise<Revision[] | undefined> {
  if (at < since || at - since > MOST_REVISIONS_FOLLOWED) return undefined;
  return at === since ? [] : graph.listRevisions({ after: since, limit: at - since });
}

/** The nodes whose assets, links or edges these revisions changed. Undefined where they did not list them. */
export function touchedBy(revisions: readonly Revision[] | undefined): NodeNo[] | undefined {
  if (!revisions?.every(({ touched }) => touched)) return undefined;
  return [...new Set(revisions.flatMap(({ touched }) => touched!))];
}
