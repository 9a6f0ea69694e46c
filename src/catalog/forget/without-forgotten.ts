import type { Collection } from '../../model/collection.js';
import type { ReadNotes } from '../../model/delivery.js';
import { FORGOTTEN } from '../../model/forgotten.js';
import { countOf } from '../../model/phrases.js';
import { findKeyer } from '../core/secret.js';
import type { View } from '../core/view.js';
import { targetOf } from '../ingest/link-targets.js';
import { type Staged, type StagedAsset, type StagedLink, stageAssets } from '../ingest/stage.js';
import { aliasOf, contentDigests } from './digests.js';
import { eraseIngestCaches } from './ingest-caches.js';
import { mentionTest, NO_NAME, withoutMentions } from './mentions.js';

interface Delivered extends Pick<Collection, 'name' | 'options'> {
  staged: Staged;
  notes: ReadNotes;
}

/**
 * A delivery without the rows that were forgotten: by ID, by content, or as a picture of a forgotten identity. The
 * links of the other rows to anything forgotten lead to its anonymous node, so that groups hold.
 */
export async function withoutForgotten(view: View, delivered: Delivered): Promise<Pick<Delivered, 'staged' | 'notes'>> {
  const keyer = await findKeyer(view);
  const erasures = keyer ? await view.graph.listDocuments(view.at, FORGOTTEN) : [];
  if (!keyer || erasures.length === 0) return delivered;
  const { name: collection, options, staged } = delivered;
  const barred = new Set(erasures.flatMap((each) => each.barred));
  const renamed = new Set(erasures.flatMap((each) => each.renamed));
  const assetAlias = (key: string): string => aliasOf(keyer, { kind: 'asset', key });
  const barredKeys: string[] = [];

  const isBarred = ({ id, facts, links = [] }: StagedAsset): boolean => {
    const keys = links
      .filter(({ pending }) => !pending)
      .map((link) => targetOf(link, collection, options.scope ?? []))
      .filter((target) => target.kind !== 'asset' && barred.has(aliasOf(keyer, target)));
    for (const { key } of keys) barredKeys.push(key);
    return keys.length > 0 || [assetAlias(id), ...contentDigests(keyer, facts)].some((digest) => barred.has(digest));
  };
  const dropped = new Set(staged.assets.filter(isBarred));
  for (const { id } of dropped) renamed.add(assetAlias(id));

  const redirect = (link: StagedLink): StagedLink => {
    const target = targetOf(link, collection, options.scope ?? []);
    // A parent whose file has been deleted is still named by its path.
    const spellings = [
      aliasOf(keyer, target),
      ...(target.kind === 'asset' ? [assetAlias(`${collection}/${target.key}`)] : []),
    ];
    const alias = spellings.find((each) => renamed.has(each));
    if (alias === undefined) return link;
    const { reason, ...detail } = link.detail ?? {};
    return { ...link, target: alias, detail: Object.keys(detail).length > 0 ? detail : undefined };
  };
  const kept = staged.assets.filter((row) => !dropped.has(row));
  for (const row of kept) row.links &&= row.links.map(redirect);
  if (dropped.size === 0) return delivered;

  eraseIngestCaches(view.catalog.dir);
  const names = Array.from(dropped, ({ id, facts }) => ({ id, path: facts.path }));
  const notes = withoutMentions(delivered.notes, mentionTest(names, barredKeys));
  // Whoever trains on the dataset as it lies still uses them, so an audit of it cannot be clean.
  const reason = `the dataset still holds ${countOf(dropped.size, 'forgotten asset')}, which the catalog leaves out`;
  notes.skipped.push({ path: NO_NAME, reason, unread: true });
  return { staged: stageAssets(kept, collection), notes };
}
