import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { DeliveredRow, Delivery } from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { compareText } from '../../model/order.js';
import type { JobOptions } from '../../model/progress.js';
import { DigestCache } from '../../stores/digest-cache.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { viewOf } from '../core/view.js';
import { hashFiles } from './hash-files.js';
import { inferLineage } from './infer-lineage.js';
import { type IngestOptions, type IngestPlan, planIngest, refuseOtherSource } from './plan-ingest.js';
import { readParts } from './read-parts.js';
import { stageAssets } from './stage.js';
import { type IngestReport, storeDelivery } from './store-delivery.js';

export type IngestResult = IngestReport & { revision: number };

/**
 * Adds a folder, dataset or table to the catalog as one collection, or brings that collection up to date. Several
 * paths make one collection, which must then be named. It is one revision: all of it is seen, or none, and ingesting
 * the same thing again changes nothing.
 */
export async function ingest(
  catalog: Catalog,
  path: string | readonly string[],
  options: IngestOptions = {},
): Promise<IngestResult> {
  const plan = await planIngest(await viewOf(catalog), typeof path === 'string' ? [path] : path, options);
  const { checkPath } = catalog;
  for (const each of [...plan.paths, plan.options.table]) if (each !== undefined) checkPath?.(each);
  const delivery = await readParts(plan, catalog);
  const { root, format, notes } = delivery;
  const rows = await collectRows(delivery, options);
  if (rows.length === 0) throw nothingFoundError(plan, delivery);
  if (checkPath) filesNamedBy(rows, root).forEach(checkPath);
  const damaged = await hashFiles(rows, { root, notes, cache: new DigestCache(catalog.dir, plan.name) }, options);
  const place = { catalogDir: catalog.dir, collection: plan.name, checkPath };
  await inferLineage(rows, delivery, { ...options, ...plan.options, ...place });
  const staged = stageAssets(rows, plan.name);

  const collection = { name: plan.name, source: plan.source, root, format, options: plan.options };
  const result = await writeRevision(
    catalog,
    { action: `ingest ${plan.name}`, signal: options.signal },
    async (draft) => {
      // Another writer may have taken the name while the files were being read.
      if (options.collection === undefined) await refuseOtherSource(draft.base, plan);
      return storeDelivery(draft, { collection, staged, notes, isWhole: true, isExport: delivery.lineageComplete });
    },
  );
  return { ...result, skipped: [...result.skipped, ...damaged].sort((a, b) => compareText(a.path, b.path)) };
}

async function collectRows(delivery: Delivery, { onProgress, signal }: JobOptions): Promise<DeliveredRow[]> {
  const rows: DeliveredRow[] = [];
  for await (const batch of delivery.rows) {
    signal?.throwIfAborted();
    for (const row of batch) rows.push(row);
    onProgress?.({ stage: 'Reading rows', done: rows.length });
  }
  return rows;
}

/** Also those that a check kept the reader from finding, which would otherwise pass for records without pixels. */
function filesNamedBy(rows: readonly DeliveredRow[], root: string): string[] {
  return rows.flatMap(({ facts: { path } }) => (path === undefined ? [] : resolve(root, path))).filter(existsSync);
}

/** An empty folder is far more often a wrong path or a drive that is not mounted than a dataset that was emptied. */
function nothingFoundError({ source }: IngestPlan, { notes }: Delivery): UserError {
  const [first] = notes.skipped;
  return new UserError(
    'NOTHING_FOUND',
    `${source} holds no pictures, videos or rows${first ? ` (${first.path}: ${first.reason})` : ''}.`,
    'Check the path. Nothing was changed.',
  );
}
