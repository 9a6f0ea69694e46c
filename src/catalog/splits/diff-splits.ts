import { join } from 'node:path';
import { readManifestHeader, readManifestLines } from '../../formats/manifest-files.js';
import { MANIFEST_FILE } from '../../model/manifest.js';
import { splitId } from '../../model/split.js';
import { type Comparable, type Differences, findDifferences } from '../../splitting/manifest/diff.js';
import { factsOf } from '../../splitting/manifest/lines.js';
import type { Catalog } from '../core/catalog.js';
import { allOf } from '../core/paging.js';
import type { ReadAt } from '../core/view.js';
import { loadSplitContents } from './contents.js';

/** A split as `name` or `name@2`, or an export's folder. A server must never build a folder from a request. */
export type DiffSide = string | { dir: string };

export interface SplitDiff extends Differences {
  /** Each side as `name@version`. */
  from: string;
  to: string;
}

interface Side {
  id: string;
  lines: Comparable[];
}

/** What changed from one version or export to another, each as of the revision that it pins. */
export async function diffSplits(
  catalog: Catalog,
  from: DiffSide,
  to: DiffSide,
  options: ReadAt = {},
): Promise<SplitDiff> {
  const read = (side: DiffSide): Promise<Side> =>
    typeof side === 'string' ? readSplit(catalog, side, options) : readExport(side.dir);
  return compare(await read(from), await read(to));
}

/** As `diffSplits` for two exports, which needs no catalog. */
export async function diffExports(from: string, to: string): Promise<SplitDiff> {
  return compare(await readExport(from), await readExport(to));
}

function compare(from: Side, to: Side): SplitDiff {
  return { from: from.id, to: to.id, ...findDifferences(from.lines, to.lines) };
}

async function readSplit(catalog: Catalog, name: string, options: ReadAt): Promise<Side> {
  const { split, entries } = await loadSplitContents(catalog, name, options);
  return { id: splitId(split), lines: entries.map((entry) => factsOf(entry)) };
}

async function readExport(dir: string): Promise<Side> {
  const { split } = await readManifestHeader(dir);
  return { id: splitId(split), lines: await allOf(readManifestLines(join(dir, MANIFEST_FILE))) };
}
