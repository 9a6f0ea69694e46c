import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { UserError } from '../../model/errors.js';
import { FORGOTTEN } from '../../model/forgotten.js';
import type { JobOptions } from '../../model/progress.js';
import { TOKEN } from '../../model/token.js';
import { copyKeptFiles, holdsKeptFiles, moveKeptFiles } from '../../stores/folder-copy.js';
import type { Lease } from '../../stores/graph-store.js';
import { openVectorIndex, type Services } from '../../stores/open-stores.js';
import { type Catalog, openCatalog } from '../core/catalog.js';
import { countAssets } from '../core/counts.js';
import { withLease } from '../core/lease.js';
import { type View, viewOf } from '../core/view.js';
import { settleCopiedFiles } from './copied-files.js';
import { History } from './history.js';

/** In the new catalog's folder until the copy is published. Files beside it are the leavings of an unfinished one. */
const STAGING = 'copying';

export interface CopyOptions extends JobOptions {
  /** The Neo4j and Qdrant to copy to. By default the copy is embedded, and so lies wholly in its folder. */
  services?: Services | null;
}

export interface CopyResult {
  dir: string;
  deployment: 'embedded' | 'services';
  /** The last revision copied: the source's latest as the copy began. */
  revision: number;
  assets: number;
  tokens: number;
  /** Names what the source's folder should hold and does not, so that the copy lacks it too. */
  warnings: string[];
}

/** What has been read from the source and waits in the staging folder. */
interface Staged {
  view: View;
  history: History;
  warnings: string[];
}

/**
 * Copies a catalog to a new one: every revision under its own number, the tokens, and the annotations, embeddings and
 * fingerprints. Media stay where they are, and jobs are left out. Others may write to the source meanwhile. The new
 * catalog is empty until all is there, and a copy that was cut short can be run again.
 */
export async function copyCatalog(source: Catalog, dir: string, options: CopyOptions = {}): Promise<CopyResult> {
  if ((await source.graph.getHead()).number === 0) {
    throw new UserError('NO_CATALOG', `Nothing has been ingested into ${source.dir}.`, 'Name another catalog to copy.');
  }
  const services = options.services ?? null;
  checkFolder(source, resolve(dir), services);
  const target = await openCatalog({ dir, services });
  try {
    // Asked before the lease too, so that a catalog in use is refused without waiting for its writer.
    await checkEmpty(target);
    return await withLease(target.graph, 'catalog', (lease) => fill(source, target, lease, options), options.signal);
  } finally {
    await target.close();
  }
}

function checkFolder(source: Catalog, dir: string, services: Services | null): void {
  const isInSource = [source.dir, realpathSync(source.dir)].some((own) => (dir + sep).startsWith(own + sep));
  if (isInSource) throw existsError(`${dir} is, or lies in, the folder of the catalog that is being copied.`);
  const holdsFiles = holdsKeptFiles(dir) && !existsSync(join(dir, STAGING));
  if (holdsFiles || (services && existsSync(join(dir, 'graph.sqlite')))) throw existsError(`${dir} holds a catalog.`);
}

async function checkEmpty({ graph, dir, location }: Catalog): Promise<void> {
  if ((await graph.getHead()).number === 0) return;
  throw existsError(location.services ? `Neo4j has a catalog with the name of ${dir}.` : `${dir} holds a catalog.`);
}

function existsError(message: string): UserError {
  return new UserError('CATALOG_EXISTS', message, 'A copy never overwrites. Give it a new folder, with a new name.');
}

async function fill(source: Catalog, target: Catalog, lease: Lease, options: JobOptions): Promise<CopyResult> {
  await checkEmpty(target);
  await target.graph.undoUnpublished(lease);
  const staging = join(target.dir, STAGING);
  try {
    const result = await transfer(source, target, lease, options);
    rmSync(staging, { recursive: true });
    return result;
  } catch (error) {
    // Emptied, since the disk may be full, and kept as the mark of an unfinished copy.
    rmSync(staging, { recursive: true, force: true });
    mkdirSync(staging);
    throw error;
  }
}

async function transfer(source: Catalog, target: Catalog, lease: Lease, options: JobOptions): Promise<CopyResult> {
  const staging = join(target.dir, STAGING);
  let staged = await stage(source, staging, options);
  if (await mayBeHalfErased(staged.view)) {
    staged = await withLease(source.graph, 'catalog', () => stage(source, staging, options), options.signal);
  }
  const { view, history, warnings } = staged;
  for (const { number } of history.revisions) {
    for (const changes of history.changesOf(number)) {
      options.signal?.throwIfAborted();
      await target.graph.write(lease, number, changes);
    }
    options.onProgress?.({ stage: 'Writing revisions', done: number, total: view.at });
  }
  // An index that a deleted catalog of this name left behind would pass for complete, and hide copies from a scan.
  await (await target.resource(openVectorIndex)).clear();
  const tokens = await copyTokens(source, target);
  const assets = await countAssets(view, { present: true });
  moveKeptFiles(staging, target.dir);
  await target.graph.publish(lease, history.revisions.at(-1)!, history.revisions.slice(0, -1));
  const deployment = target.location.services ? 'services' : 'embedded';
  return { dir: target.dir, deployment, revision: view.at, assets, tokens, warnings };
}

async function stage(source: Catalog, staging: string, options: JobOptions): Promise<Staged> {
  rmSync(staging, { recursive: true, force: true });
  const view = await viewOf(source);
  // After head is read: what a revision needs is in these files before it is published.
  await copyKeptFiles(source.dir, staging, options.signal);
  const warnings = await settleCopiedFiles(view, staging);
  const history = new History(join(staging, 'history'));
  await history.read(view, options);
  return { view, history, warnings };
}

/**
 * Only `forget` changes published revisions, between one revision that records it and one that closes it. Where that
 * may have overlapped the reading, it is done again with the writers waiting.
 */
async function mayBeHalfErased({ catalog, at }: View): Promise<boolean> {
  const { graph } = catalog;
  const { number: head } = await graph.getHead();
  const revisions = await graph.listRevisions({ limit: head });
  const last = revisions.findLast(({ action }) => action === 'forget')?.number;
  if (last === undefined) return false;
  return last > at || (await graph.getDocuments(at, FORGOTTEN, [String(last)]))[0] !== undefined;
}

async function copyTokens(source: Catalog, target: Catalog): Promise<number> {
  const tokens = await source.graph.listRecords(TOKEN);
  for (const { name, body } of tokens) {
    const standing = await target.graph.getRecord(TOKEN, name);
    const isFree = !standing || standing.body.sha256 === body.sha256;
    // One that an unfinished copy brought may have been revoked since, on either side.
    if (isFree && (await target.graph.putRecord(TOKEN, name, { ...standing?.body, ...body }, standing?.version ?? 0)))
      continue;
    throw existsError(`${target.dir} has another token for "${name}".`);
  }
  return tokens.length;
}
