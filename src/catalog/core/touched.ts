import type { NodeNo } from '../../model/asset.js';
import type { Revision } from '../../model/revision.js';
import type { GraphReader } from '../../stores/graph-store.js';

/** Beyond either, one pass over the whole catalog is quicker than following each change. */
const MOST_REVISIONS_FOLLOWED = 1_000;
const MOST_NODES_FOLLOWED = 50_000;

/** The revisions after the lowest of these up to the highest, or undefined where they are too many to follow. */
export async function revisionsBetween(graph: GraphReader, ...ends: number[]): Promise<Revision[] | undefined> {
  const after = Math.min(...ends);
  const limit = Math.max(...ends) - after;
  if (limit > MOST_REVISIONS_FOLLOWED) return undefined;
  return limit === 0 ? [] : graph.listRevisions({ after, limit });
}

/** The nodes whose group may differ between two revisions, or undefined where they are too many to follow. */
export async function touchedBetween(graph: GraphReader, a: number, b: number): Promise<Set<NodeNo> | undefined> {
  return touchedBy(await revisionsBetween(graph, a, b));
}

/** The nodes whose assets, links or edges these revisions changed, or undefined where they are too many to follow. */
export function touchedBy(revisions: readonly Revision[] | undefined): Set<NodeNo> | undefined {
  if (!revisions) return undefined;
  const touched = new Set<NodeNo>();
  for (const revision of revisions) {
    if (!revision.touched || touched.size > MOST_NODES_FOLLOWED) return undefined;
    for (const no of revision.touched) touched.add(no);
  }
  return touched;
}
