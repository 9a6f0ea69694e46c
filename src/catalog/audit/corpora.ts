import { basename } from 'node:path';
import type { Boundary } from '../../auditing/boundary.js';
import type { Corpus } from '../../auditing/check.js';
import { COLLECTION } from '../../model/collection.js';
import { UserError } from '../../model/errors.js';
import { listOf } from '../../model/phrases.js';
import type { Split } from '../../model/split.js';
import type { View } from '../core/view.js';

export interface CorpusOptions {
  /** Other collections of the catalog that a model may have seen. */
  against?: readonly string[];
  /** Files that list such a corpus by checksum or fingerprint. They are read, so a server must vet the paths. */
  inventories?: readonly string[];
}

export async function loadCorpora(
  view: View,
  split: Split,
  _boundary: Boundary,
  { against = [], inventories = [] }: CorpusOptions,
): Promise<Corpus[]> {
  const corpora: Corpus[] = [];
  for (const collection of against) {
    await checkOutside(view, split, collection);
    corpora.push({ collection });
  }
  for (const file of inventories) {
    const { hashes } = await (await import('../../formats/inventory.js')).readInventory(file);
    corpora.push({ inventory: basename(file), hashes, lookAlikes: [] });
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
