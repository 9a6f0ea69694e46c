// Writes test/fixtures/format-N: a small catalog of made-up data, its pictures, and the manifest of its frozen split.
// Run it only for a format that is not yet released. A released one's fixture must never change.
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { openCatalog } from '../src/catalog/core/catalog.js';
import { CATALOG_FORMAT_VERSION } from '../src/model/revision.js';
import { writeStudyHistory } from '../test/support/study-history.js';

const FIXTURE = fileURLToPath(new URL(`../test/fixtures/format-${CATALOG_FORMAT_VERSION}`, import.meta.url));

/** The catalog records where its pictures were, so the place is the same on every machine. */
const WORKSHOP = '/tmp/unseen-format-fixture';

mkdirSync(WORKSHOP);
try {
  const catalog = await openCatalog({ dir: join(WORKSHOP, 'catalog'), services: null });
  await writeStudyHistory(catalog, WORKSHOP);
  await catalog.close();
  // Free pages may hold a lease, which names this machine.
  new Database(join(catalog.dir, 'graph.sqlite')).exec('VACUUM').close();
  for (const cache of ['.gitignore', 'digests', 'fingerprints', 'inference', 'index']) {
    rmSync(join(catalog.dir, cache), { recursive: true, force: true });
  }
  rmSync(FIXTURE, { recursive: true, force: true });
  cpSync(WORKSHOP, FIXTURE, { recursive: true });
} finally {
  rmSync(WORKSHOP, { recursive: true });
}
