import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Catalog } from '../../src/catalog/core/catalog.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { loadSplitContents } from '../../src/catalog/splits/contents.js';
import { writeManifest } from '../../src/catalog/splits/write-manifest.js';
import { aCatalog } from './catalogs.js';
import { aFile, scratchPath } from './scratch.js';

export type TableRow = Record<string, string | number>;

export function csvOf(rows: readonly TableRow[]) {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))].sort();
  return [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ''))]
    .map((cells) => `${cells}\n`)
    .join('');
}

/** Two records for each patient: `p0-0`, `p0-1`, `p1-0` and so on. */
export function patients(count: number, first = 0, factsOf: (patient: number) => TableRow = () => ({})): TableRow[] {
  return Array.from({ length: 2 * count }, (_, i) => {
    const patient = first + (i >> 1);
    return {
      id: `p${patient}-${i % 2}`,
      identity: `p${patient}`,
      label: patient % 2 ? 'ill' : 'well',
      ...factsOf(patient),
    };
  });
}

/** Ingests the rows as the whole of a collection. */
export function deliver(catalog: Catalog, rows: readonly TableRow[], collection = 'data') {
  return ingest(catalog, aFile('rows.csv', csvOf(rows)), { collection });
}

export async function aCatalogOf(rows: readonly TableRow[]) {
  const catalog = await aCatalog();
  await deliver(catalog, rows);
  return catalog;
}

/** Writes a split's manifest, and reads it back. */
export async function manifestOf(catalog: Catalog, name: string) {
  const dir = scratchPath();
  const header = await writeManifest(dir, await loadSplitContents(catalog, name));
  const text = readFileSync(join(dir, 'manifest.jsonl'), 'utf8');
  const lines: any[] = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const where: Record<string, string> = Object.fromEntries(
    lines.map((line) => [line.id, line.partition ?? `-${line.exclusion}`]),
  );
  const firstIn = (place: string) => lines.find(({ id }) => where[id] === place).id as string;
  return { dir, header, text, lines, where, firstIn };
}
