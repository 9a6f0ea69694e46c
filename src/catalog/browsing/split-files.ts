import { createReadStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MANIFEST_FILE, MANIFEST_HEADER_FILE } from '../../model/manifest.js';
import { exportPublic } from '../audit/public.js';
import type { Catalog } from '../core/catalog.js';
import { loadSplitContents } from '../splits/contents.js';
import { Manifest, manifestHeader } from '../splits/manifest.js';

/** The content of one file of a split's manifest or of its public export, in pieces. */
export async function* splitFile(
  catalog: Catalog,
  split: string,
  file: string,
  revision: number,
): AsyncGenerator<string | Buffer> {
  if (file === MANIFEST_FILE || file === MANIFEST_HEADER_FILE) {
    const contents = await loadSplitContents(catalog, split, { revision });
    if (file === MANIFEST_FILE) yield* new Manifest(contents).text();
    else yield `${JSON.stringify(await manifestHeader(contents), null, 2)}\n`;
    return;
  }
  const scratch = await mkdtemp(join(tmpdir(), 'unseen-'));
  try {
    const { out } = await exportPublic(catalog, split, { revision, out: join(scratch, 'public') });
    yield* createReadStream(join(out, file));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
