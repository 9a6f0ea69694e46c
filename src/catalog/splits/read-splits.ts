import { UserError } from '../../model/errors.js';
import { listOf } from '../../model/phrases.js';
import { SPLIT, type Split, splitId } from '../../model/split.js';
import type { Catalog } from '../core/catalog.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';

/** The latest version of every split, by name. */
export function splitsAt({ graph, at }: View): Promise<Split[]> {
  return graph.listDocuments(at, SPLIT);
}

/** A split's versions, oldest first, each as it last stood. Empty for an unknown name. */
export async function splitVersionsAt({ graph, at }: View, name: string): Promise<Split[]> {
  const [history = []] = await graph.getDocumentHistories(at, SPLIT, [name]);
  return [...new Map(history.map(({ value }) => [value.version, value])).values()].sort(
    (a, b) => a.version - b.version,
  );
}

/** The latest version of `name`, or one version as `name@2`. */
export async function findSplit(view: View, name: string): Promise<Split | undefined> {
  const [latest] = await view.graph.getDocuments(view.at, SPLIT, [name]);
  const [, plainName, version] = /^(.+)@(\d+)$/s.exec(name) ?? [];
  if (latest || plainName === undefined) return latest;
  return (await splitVersionsAt(view, plainName)).find((split) => split.version === Number(version));
}

/** As `findSplit`, with a refusal that lists the known splits. */
export async function resolveSplit(view: View, name: string): Promise<Split> {
  const split = await findSplit(view, name);
  if (split) return split;
  const known = (await splitsAt(view)).map(splitId);
  throw new UserError(
    'UNKNOWN_SPLIT',
    `There is no split named "${name}".`,
    `${known.length > 0 ? `The latest versions are ${listOf(known, 20)}. ` : ''}Make one with \`unseen split NAME\`.`,
  );
}

export async function getSplit(catalog: Catalog, name: string, { revision }: ReadAt = {}): Promise<Split> {
  return resolveSplit(await viewOf(catalog, revision), name);
}

export async function listSplits(catalog: Catalog, { revision }: ReadAt = {}): Promise<Split[]> {
  return splitsAt(await viewOf(catalog, revision));
}

export async function listSplitVersions(catalog: Catalog, name: string, { revision }: ReadAt = {}): Promise<Split[]> {
  const view = await viewOf(catalog, revision);
  return splitVersionsAt(view, (await resolveSplit(view, name)).name);
}
