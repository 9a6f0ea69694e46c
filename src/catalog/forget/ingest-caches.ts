import { rmSync } from 'node:fs';
import { join } from 'node:path';

/** Deletes what ingests remember about files: checksums, metadata and thumbnails. The next ingest reads them again. */
export function eraseIngestCaches(catalogDir: string): void {
  for (const folder of ['digests', 'inference']) rmSync(join(catalogDir, folder), { recursive: true, force: true });
}
