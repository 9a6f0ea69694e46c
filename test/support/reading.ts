import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportSplit } from '../../src/catalog/export/export-split.js';
import type { ExportOptions } from '../../src/catalog/export/index.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { createSplit } from '../../src/catalog/splits/create-split.js';
import type { SplitOptions } from '../../src/catalog/splits/split-options.js';
import { listExportFiles } from '../../src/formats/manifest-files.js';
import { readDataset } from '../../src/formats/read-dataset.js';
import type { ReadOptions } from '../../src/model/delivery.js';
import { aCatalog } from './catalogs.js';
import type { Files } from './datasets.js';
import { aFolder, scratchPath } from './scratch.js';

/** All that a reader makes of a path. `places` gives each file's partitions, joined by `+`. */
export async function readAll(path: string, options: ReadOptions = {}) {
  const { format, notes, rows: batches } = await readDataset(path, options, { catalogDir: scratchPath() });
  const rows = [];
  for await (const batch of batches) rows.push(...batch);
  const places: Record<string, string> = {};
  for (const { facts, partition = '' } of rows)
    places[facts.path!] = [places[facts.path!] ?? [], partition].flat().sort().join('+');
  const byPath = new Map(rows.map((row) => [row.facts.path, row]));
  return { format, notes, rows, places, row: (file: string) => byPath.get(file)! };
}

/** An export's folder, to look into. */
export function opened(out: string) {
  const text = (path: string) => readFileSync(join(out, path), 'utf8');
  const jsonLines = (path: string) =>
    text(path)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { out, files: listExportFiles(out), text, json: (path: string) => JSON.parse(text(path)), jsonLines };
}

/** A catalog that holds the files as the collection `data`, and with `split` also a split named `fresh`. */
export async function ingested(files: Files, split?: SplitOptions) {
  const [catalog, root] = [await aCatalog(), aFolder(files)];
  await ingest(catalog, root);
  if (split) await createSplit(catalog, 'fresh', split);
  const write = async (
    format: ExportOptions['format'],
    options: Partial<ExportOptions> = {},
    name = split ? 'fresh' : 'data',
  ) => {
    const result = await exportSplit(catalog, name, { format, out: join(scratchPath(), 'export'), ...options });
    return { ...result, ...opened(result.out) };
  };
  return { catalog, root, write };
}
