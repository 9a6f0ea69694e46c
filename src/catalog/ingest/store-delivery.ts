import { isDeepStrictEqual } from 'node:util';
import { COLLECTION, type Collection } from '../../model/collection.js';
import type { ReadNotes, Skipped } from '../../model/delivery.js';
import { asStored } from '../../model/document.js';
import type { Draft } from '../core/draft.js';
import { withoutForgotten } from '../forget/without-forgotten.js';
import { importPartitions } from './import-partitions.js';
import { findSharedKeys, keyWarnings, type SharedKeys } from './key-warnings.js';
import { writeLinkTargets } from './link-targets.js';
import { resolveNames } from './resolve-names.js';
import type { Staged } from './stage.js';
import { writeAssets } from './write-assets.js';
import { writeLinks } from './write-links.js';

/** What an ingest found and changed. */
export interface IngestReport {
  collection: string;
  format: string;
  /** How many assets were delivered, and how they differ from what the collection held. */
  assets: number;
  added: number;
  changed: number;
  missing: number;
  linksAdded: number;
  linksRetired: number;
  /** The dataset's own partitions, kept as a split named after the collection. */
  partitions: Record<string, number>;
  /** Field to column. */
  mapping: Record<string, string>;
  blankKeys: Record<string, number>;
  sharedKeys: SharedKeys[];
  skipped: Skipped[];
  warnings: string[];
}

export interface StagedDelivery {
  collection: Pick<Collection, 'name' | 'source' | 'root' | 'format' | 'options'>;
  staged: Staged;
  notes: ReadNotes;
  /** It is all of the collection. Otherwise it adds to the collection, and nothing goes missing. */
  isWhole: boolean;
  /** It carries a manifest of ours, whose keys are meant to meet those of the dataset that it was made from. */
  isExport?: boolean;
}

/** Writes the difference between a delivery and what the catalog holds, which is nothing when it comes a second time. */
export async function storeDelivery(draft: Draft, delivery: StagedDelivery): Promise<IngestReport> {
  const { isWhole } = delivery;
  const { name: collection, format, options } = delivery.collection;
  const [earlier] = await draft.base.graph.getDocuments(draft.base.at, COLLECTION, [collection]);

  await resolveNames(draft.base, collection, delivery.staged);
  const { staged, notes } = await withoutForgotten(draft.base, { ...delivery, ...delivery.collection });
  const assets = await writeAssets(draft, collection, staged, isWhole);
  const targets = await writeLinkTargets(draft, {
    collection,
    scope: options.scope ?? [],
    staged,
    nos: assets.nos,
  });
  const links = await writeLinks(draft, { collection, staged, assets, targets, isWhole });
  const earlierDigest = earlier?.partitionDigest;
  const imported = await importPartitions(draft, { collection, staged, nos: assets.nos, isWhole, earlierDigest });

  const { mapping, skipped, blankKeys, warnings, unusedKeys, formatDetail } = notes;
  const later = asStored<Collection>({
    ...delivery.collection,
    assets: isWhole ? staged.assets.length : (earlier?.assets ?? 0) + assets.added,
    skipped,
    blankKeys,
    warnings,
    ...(unusedKeys.length > 0 && { unusedKeys }),
    ...(targets.lookalikeNodes.length > 0 && { lookalikeKeys: targets.lookalikeNodes }),
    formatDetail,
    partitionDigest: imported.digest,
  });
  if (!isDeepStrictEqual(earlier, later)) await draft.putDocuments(COLLECTION, [[collection, later]]);

  const sharedKeys = delivery.isExport ? [] : await findSharedKeys(draft.base, targets, links);
  return {
    collection,
    format,
    assets: staged.assets.length,
    added: assets.added,
    changed: assets.changed,
    missing: assets.missing.length,
    linksAdded: links.added,
    linksRetired: links.retired,
    partitions: Object.fromEntries(imported.partitions.map(({ name, assets: size }) => [name, size])),
    mapping,
    blankKeys,
    sharedKeys,
    skipped,
    warnings: [...warnings, ...keyWarnings(assets, targets, links, sharedKeys)],
  };
}
