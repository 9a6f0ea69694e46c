import { openVectorIndex } from '../../stores/open-stores.js';
import type { Catalog } from '../core/catalog.js';

/** Throws `STORE_UNAVAILABLE`, naming the service, unless every store answers. */
export async function checkStores(catalog: Catalog): Promise<void> {
  await catalog.graph.getHead();
  if (!catalog.location.services) return;
  await (await catalog.resource(openVectorIndex)).count({ name: 'readiness', dimensions: 1 });
}
