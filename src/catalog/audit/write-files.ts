import { resolve } from 'node:path';
import { COLLECTION } from '../../model/collection.js';
import type { Catalog } from '../core/catalog.js';
import { viewOf } from '../core/view.js';
import { checkOut, writeWhole } from '../export/staging.js';

/** An export that holds no dataset. */
export interface FilesResult {
  /** Absolute. */
  out: string;
  files: string[];
  assets: number;
}

/** Checks the folder, lets `make` give the files as lines, and writes them whole or not at all. */
export async function writeFiles(
  catalog: Catalog,
  out: string,
  make: () => Promise<{ assets: number; files: Record<string, string[]> }>,
): Promise<FilesResult> {
  const { graph, at } = await viewOf(catalog);
  checkOut(out, (await graph.listDocuments(at, COLLECTION)).map(({ source }) => source).filter(Boolean));
  const { assets, files } = await make();
  await writeWhole(resolve(out), async (target) => {
    for (const [name, lines] of Object.entries(files)) target.writeLines(name, lines);
  });
  return { out: resolve(out), files: Object.keys(files), assets };
}
