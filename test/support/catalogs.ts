import { afterEach } from '@jest/globals';
import { type Catalog, openCatalog } from '../../src/catalog/core/catalog.js';
import { scratchPath } from './scratch.js';

const opened: Catalog[] = [];
afterEach(async () => {
  for (const catalog of opened.splice(0)) await catalog.close();
});

/** A catalog that is closed after the test: embedded under `npm test`, on the servers under `npm run test:services`. */
export async function aCatalog(dir = scratchPath(), services?: null) {
  const catalog = await openCatalog({ dir, services });
  opened.push(catalog);
  return catalog;
}
