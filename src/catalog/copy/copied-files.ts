import { annotationsOf } from '../../formats/annotations/collection-annotations.js';
import { AnnotationStore } from '../../formats/annotations/store.js';
import { COLLECTION } from '../../model/collection.js';
import { spaceId } from '../../model/embedding.js';
import { UserError } from '../../model/errors.js';
import { EmbeddingStore } from '../../stores/embedding-store.js';
import type { View } from '../core/view.js';
import { spacesAt } from '../similarity/spaces.js';

const REMEDY = 'To include them, copy from the catalog folder in which they were made.';

/**
 * Makes the files that were copied into `dir` agree with the revision that is being copied.
 * @returns a warning for each thing that it names and they lack. On the services, another machine's folder may have it.
 */
export async function settleCopiedFiles(view: View, dir: string): Promise<string[]> {
  return [...(await checkAnnotations(view, dir)), ...(await settleEmbeddings(view, dir))];
}

async function checkAnnotations({ catalog, graph, at }: View, dir: string): Promise<string[]> {
  const warnings: string[] = [];
  const store = await AnnotationStore.open(dir);
  try {
    for (const collection of await graph.listDocuments(at, COLLECTION)) {
      try {
        annotationsOf(store, collection);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        warnings.push(`The annotations of ${collection.name} are not in ${catalog.dir}. ${REMEDY}`);
      }
    }
  } finally {
    store.close();
  }
  return warnings;
}

async function settleEmbeddings(view: View, dir: string): Promise<string[]> {
  const warnings: string[] = [];
  const hasMoved = (await view.graph.getHead()).number > view.at;
  for (const space of await spacesAt(view)) {
    const store = new EmbeddingStore(dir, spaceId(space));
    try {
      if (store.count() === 0)
        warnings.push(`The vectors of ${spaceId(space)} are not in ${view.catalog.dir}. ${REMEDY}`);
      // A later revision may hold the edges of vectors that are marked as compared.
      if (hasMoved) store.setRelated(store.list('all'), false);
    } finally {
      store.close();
    }
  }
  return warnings;
}
