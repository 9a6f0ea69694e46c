import { basename } from 'node:path';
import type { Boundary } from '../../auditing/boundary.js';
import type { Corpus } from '../../auditing/check.js';
import { COLLECTION } from '../../model/collection.js';
import { UserError } from '../../model/errors.js';
import { listOf } from '../../model/phrases.js';
import type { JobOptions } from '../../model/progress.js';
import type { Split } from '../../model/split.js';
import type { View } from '../core/view.js';
import { type PortableHashOf, portableHashes } from '../scan/pixel-hashes.js';

export interface CorpusOptions extends JobOptions {
  /** Other collections of the catalog that a model may have seen. */
  against?: readonly string[];
  /** Files that list such a corpus by checksum or fingerprint. They are read, so a server must vet the paths. */
  inventories?: readonly string[];
}

export async function loadCorpora(
  view: View,
  split: Split,
  boundary: Boundary,
  { against = [], inventories = [], onProgress, signal }: CorpusOptions,
): Promise<Corpus[]> {
  const corpora: Corpus[] = [];
  for (const collection of against) {
    await checkOutside(view, split, collection);
    corpora.push({ collection });
  }
  if (inventories.length === 0) return corpora;
  const assets = boundary.snapshot.assets.filter((asset) => asset !== undefined);
  const evaluated = boundary.evaluations.flatMap((each) => Array.from(each.assets, (no) => boundary.asset(no)));
  // Only once an inventory has been read, so that a bad one is refused before any picture is decoded.
  let hashOf: PortableHashOf | undefined;
  for (const file of inventories) {
    const { hashes, fingerprints } = await (await import('../../formats/inventory.js')).readInventory(file);
    const { findLookAlikes } = await import('./look-alikes.js');
    const alike =
      fingerprints.length > 0 ? await findLookAlikes(view, evaluated, fingerprints, { onProgress, signal }) : [];
    hashOf ??= await portableHashes(view, assets, { onProgress, signal });
    const listed = assets.filter((asset) => hashes.has(asset.sha256!) || hashes.has(hashOf!(asset)!));
    corpora.push({
      inventory: basename(file),
      listed: new Set(listed.map(({ no }) => no)),
      lookAlikes: alike.map(({ no }) => no),
    });
  }
  return corpora;
}

async function checkOutside({ graph, at }: View, split: Split, name: string): Promise<void> {
  const known = (await graph.listDocuments(at, COLLECTION)).map((collection) => collection.name);
  const outside = known.filter((each) => !split.collections.includes(each));
  if (outside.includes(name)) return;
  throw new UserError(
    'UNKNOWN_CORPUS',
    known.includes(name)
      ? `The collection "${name}" is part of the split, not outside it.`
      : `There is no collection or inventory file named "${name}".`,
    `Ingest the corpus first, or give the path of its inventory.${outside.length > 0 ? ` The other collections are ${listOf(outside)}.` : ''}`,
  );
}
