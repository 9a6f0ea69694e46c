import { groupBy } from '../../model/batches.js';
import type { Entity, EntityKind } from '../../model/entity.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { View } from '../core/view.js';
import type { LinkTargets } from './link-targets.js';
import type { WrittenAssets } from './write-assets.js';
import type { WrittenLinks } from './write-links.js';

/** Keys of one kind that join this collection to others for the first time. */
export interface SharedKeys {
  kind: EntityKind;
  count: number;
  examples: string[];
}

const MOST_EXAMPLES = 3;

export async function findSharedKeys(base: View, targets: LinkTargets, links: WrittenLinks): Promise<SharedKeys[]> {
  const candidates = targets.knownEntities.filter(({ no }) => !links.earlierTargets.has(no));
  if (candidates.length === 0) return [];
  const members = await base.graph.listLinkedTo(
    base.at,
    candidates.map(({ no }) => no),
    { limit: 1 },
  );
  const shared: Entity[] = candidates.filter((_, i) => members[i]!.length > 0);
  return Array.from(
    groupBy(shared, ({ kind }) => kind),
    ([kind, entities]) => ({
      kind,
      count: entities.length,
      examples: entities.slice(0, MOST_EXAMPLES).map(({ key }) => key),
    }),
  );
}

/** Warnings about what the delivery's IDs and keys have joined, or failed to. */
export function keyWarnings(
  assets: WrittenAssets,
  targets: LinkTargets,
  links: WrittenLinks,
  sharedKeys: readonly SharedKeys[],
): string[] {
  const warnings = sharedKeys.map(
    ({ kind, count, examples }) =>
      `${countOf(count, `${kind} key joins`, `${kind} keys join`)} this collection to another, such as ${listOf(examples)}. ` +
      `If the same key means something else there, ingest again with --scope ${kind}.`,
  );
  for (const [other, count] of assets.sharedWith) {
    warnings.push(
      `${countOf(count, 'ID is', 'IDs are')} also in the collection ${other}. An ID names one asset, so their facts were merged.`,
    );
  }
  for (const [kind, pairs] of targets.lookalikes) {
    if (!pairs[0]) continue;
    warnings.push(
      `${countOf(pairs.length, `${kind} key differs`, `${kind} keys differ`)} from another only in case, as a number or by listing it, such as ` +
        `${listOf(pairs[0].map((key) => JSON.stringify(key)))}. Keys are text, so they join nothing: spell them alike if they mean the same, and write a list as ["a", "b"].`,
    );
  }
  const derivedFrom = targets.awaited.map(({ id }) => id);
  if (derivedFrom.length > 0) {
    warnings.push(
      `${countOf(derivedFrom.length, 'asset is', 'assets are')} named but not in the catalog: ${listOf(derivedFrom, MOST_EXAMPLES)}. ` +
        'Each joins the assets that name it, and is filled in if it arrives.',
    );
  }
  const sessionsOf = groupBy(
    links.betweenEntities.filter(({ kind }) => kind === 'session'),
    ({ from }) => from,
  );
  const inSeveral = [...sessionsOf.values()].filter((sessions) => sessions.length > 1);
  if (inSeveral[0]) {
    const [{ origin, row }] = inSeveral[0] as [(typeof links.betweenEntities)[number]];
    warnings.push(
      `${countOf(inSeveral.length, 'recording is', 'recordings are')} in more than one session, which joins those sessions ` +
        `(see ${origin.source}${row === undefined ? '' : `, row ${row}`}). If recordings are numbered within each session, give each a key of its own.`,
    );
  }
  return warnings;
}
