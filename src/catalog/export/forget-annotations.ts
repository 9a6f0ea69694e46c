import { pathInSet, setsOf } from '../../formats/annotations/collection-annotations.js';
import { AnnotationStore } from '../../formats/annotations/store.js';
import { factsByCollection, type NodeNo } from '../../model/asset.js';
import { COLLECTION } from '../../model/collection.js';
import type { View } from '../core/view.js';

/**
 * Erases every version of these assets' annotations from the catalog's folder, and keeps a later ingest from storing
 * them again. It finds them by the paths in the assets' history, so call it before erasing those.
 */
export async function forgetAnnotations({ catalog, graph, at }: View, assets: readonly NodeNo[]): Promise<void> {
  const versions = (await graph.getAssetHistories(at, assets)).flat().map(({ value }) => value);
  const listings = versions.flatMap(factsByCollection);
  const names = [...new Set(listings.map(([collection]) => collection))];
  const histories = await graph.getDocumentHistories(at, COLLECTION, names);
  const folders = new Map(
    names.map((name, i) => [
      name,
      new Set(histories[i]!.flatMap(({ value }) => setsOf(value)).map(({ folder }) => folder)),
    ]),
  );
  const pictures = listings.flatMap(([collection, { path: wholePath }]) =>
    [...folders.get(collection)!].flatMap((folder) => {
      const path = wholePath === undefined ? undefined : pathInSet(folder, wholePath);
      return path === undefined ? [] : { collection, path };
    }),
  );
  if (pictures.length === 0) return;
  const store = await AnnotationStore.open(catalog.dir);
  try {
    store.forget(pictures);
  } finally {
    store.close();
  }
}
