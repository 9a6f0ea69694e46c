import { COLLECTION } from '../../model/collection.js';
import type { View } from './view.js';

/** By collection: the folder that its assets' paths are relative to. */
export async function collectionRoots({ graph, at }: View): Promise<Map<string, string>> {
  return new Map((await graph.listDocuments(at, COLLECTION)).map(({ name, root }) => [name, root]));
}
