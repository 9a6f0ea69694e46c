import { UserError } from '../../model/errors.js';
import type { GraphReader } from '../../stores/graph-store.js';
import type { Catalog } from './catalog.js';

/** A catalog as of one published revision. Everything read through one view agrees, whatever is written meanwhile. */
export interface View {
  catalog: Catalog;
  graph: GraphReader;
  at: number;
  nodeCount: number;
}

export interface ReadAt {
  /** Read the catalog as it stood at this revision; by default, the latest. */
  revision?: number;
}

export async function viewOf(catalog: Catalog, revision?: number): Promise<View> {
  const { graph } = catalog;
  const head = await graph.getHead();
  if (revision === undefined || revision === head.number) {
    return { catalog, graph, at: head.number, nodeCount: head.nodeCount };
  }
  if (!Number.isInteger(revision) || revision < 0 || revision > head.number) {
    throw new UserError('UNKNOWN_REVISION', `There is no revision ${revision}.`, `Name one from 0 to ${head.number}.`);
  }
  const [past] = revision === 0 ? [] : await graph.listRevisions({ after: revision - 1, limit: 1 });
  return { catalog, graph, at: revision, nodeCount: past?.nodeCount ?? 0 };
}
