import { join } from 'node:path';
import type { Collection } from '../../model/collection.js';
import type { Annotation, AnnotationsDetail, Header } from './annotation.js';
import { parseJson } from './json.js';
import type { AnnotationStore } from './store.js';

/** A picture's annotations, with the absolute folder that their paths are relative to, and the picture's own. */
export type PlacedAnnotation = Annotation & { root: string; path: string };

/** One version of a collection's annotations. */
export interface CollectionAnnotations {
  headers: Header[];
  /** By the picture's path in the collection. */
  get(path: string): PlacedAnnotation | undefined;
}

export function setsOf({ formatDetail }: Pick<Collection, 'formatDetail'>): AnnotationsDetail {
  return (formatDetail as AnnotationsDetail | undefined) ?? [];
}

/** A collection's path as a set in this folder knows it, if it lies there. */
export function pathInSet(folder: string, path: string): string | undefined {
  if (folder === '') return path;
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

export function annotationsOf(store: AnnotationStore, collection: Collection): CollectionAnnotations {
  const sets = setsOf(collection).map(({ folder, digest }) => {
    const stored = store.getSet(collection.name, digest);
    return { folder, stored, root: join(collection.root, folder), header: parseJson<Header>(stored.header) };
  });
  return {
    headers: sets.map(({ header }) => header),
    get(wholePath) {
      for (const { folder, stored, root, header } of sets) {
        const path = pathInSet(folder, wholePath);
        const body = path === undefined ? undefined : stored.get(path);
        if (body !== undefined) return { ...header, record: parseJson(body), root, path } as PlacedAnnotation;
      }
      return undefined;
    },
  };
}
