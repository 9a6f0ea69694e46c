import type { Sketch } from '../../matching/fingerprint.js';
import { type Asset, hasFile } from '../../model/asset.js';
import { EDGE_KINDS, type EdgeKind } from '../../model/edge.js';
import type { JobOptions } from '../../model/progress.js';
import type { Catalog } from '../core/catalog.js';
import { allOf, assetPages } from '../core/paging.js';
import { type View, viewOf } from '../core/view.js';
import { chunksOf, type Findings } from './findings.js';
import { identicalEdges, identicalSetsOf } from './identical.js';
import { inspectAssets } from './inspect-assets.js';
import { matchPictures } from './match-pictures.js';
import { Pictures } from './pictures.js';
import { setPlaceholdersAside } from './placeholders.js';
import { RECIPE } from './recipe.js';
import { type Stored, storeFindings } from './store-findings.js';
import { matchVideos } from './video/match-videos.js';
import { Workers } from './workers.js';

export interface ScanOptions extends JobOptions {
  /** A picture with more pixels is listed as unchecked; 300 million by default. */
  maxPixels?: number;
  /** About how many assets are stored in each revision; by default 2,000, or more to make no more than 30. */
  assetsPerRevision?: number;
}

/** An asset whose pixels could not be compared. */
export interface UncheckedAsset {
  id: string;
  reason: string;
}

/** What one scan did. Earlier scans' edges and scenes are not counted. */
export interface ScanResult {
  revision: number;
  /** Assets that were looked at, the blank, unreadable and unchecked among them. */
  scanned: number;
  blank: number;
  /** Damaged, vanished or changed since they were ingested. */
  unreadable: UncheckedAsset[];
  /** Of a kind or size that is not decoded. They are still compared by their bytes. */
  unchecked: UncheckedAsset[];
  /** New edges by kind. */
  edges: Record<EdgeKind, number>;
  /** How many of those await a review. */
  pending: number;
  /** Scenes that are new or have new members. */
  scenes: number;
}

/** What storing this many leaves behind is collected at once, and does not add to the scan's peak memory. */
const ASSETS_PER_REVISION = 2_000;
const MOST_REVISIONS = 30;

/**
 * Fingerprints every unscanned asset and matches it against the whole catalog.
 *
 * An asset is marked as scanned in the revision that stores its edges, so a scan that was interrupted ends, when run
 * again, where it would have. With nothing to do it makes no revision and starts no thread.
 */
export async function scan(catalog: Catalog, options: ScanOptions = {}): Promise<ScanResult> {
  const { signal, onProgress } = options;
  const view = await viewOf(catalog);
  const unscanned = await allOf(assetPages(view, { unscannedBy: RECIPE }));
  if (unscanned.length === 0) return summarise(view.at, [], []);

  const findings = await setPlaceholdersAside(view, await find(view, unscanned, options));
  const { assetsPerRevision = Math.max(ASSETS_PER_REVISION, unscanned.length / MOST_REVISIONS) } = options;
  const stored: Stored[] = [];
  let done = 0;
  for (const chunk of chunksOf(findings, assetsPerRevision)) {
    signal?.throwIfAborted();
    stored.push(await storeFindings(catalog, chunk, signal));
    done += chunk.assets.length;
    onProgress?.({ stage: 'Storing edges', done, total: unscanned.length });
  }
  return summarise(stored.at(-1)!.revision, findings.assets, stored);
}

async function find(view: View, unscanned: readonly Asset[], options: ScanOptions): Promise<Findings> {
  const workers = new Workers({ catalogDir: view.catalog.dir, maxPixels: options.maxPixels }, options.signal);
  try {
    const sketches = new Map<string, Sketch>();
    const assets = await inspectAssets(view, unscanned, workers, options, sketches);
    const sets = await identicalSetsOf(view, assets);
    const pictures = new Pictures(view, workers, assets, sets, sketches);
    const { edges, scenes } = await matchPictures(pictures, options);
    const videoEdges = await matchVideos(pictures, assets, sets, options);
    return { assets, edges: [...sets.flatMap(identicalEdges), ...edges, ...videoEdges], scenes };
  } finally {
    await workers.close();
  }
}

function summarise(revision: number, assets: readonly Asset[], stored: readonly Stored[]): ScanResult {
  const files = assets.filter((asset) => hasFile(asset) && !asset.absent);
  const listed = (outcome: string): UncheckedAsset[] =>
    files.filter(({ scan }) => scan!.outcome === outcome).map(({ id, scan }) => ({ id, reason: scan!.reason ?? '' }));
  const edges = stored.flatMap((each) => each.edges);
  const countOfKind = (kind: EdgeKind): [EdgeKind, number] => [kind, edges.filter((edge) => edge.kind === kind).length];
  return {
    revision,
    scanned: assets.filter(({ absent }) => !absent).length,
    blank: listed('BLANK').length,
    unreadable: listed('UNREADABLE'),
    unchecked: listed('UNCHECKED'),
    edges: Object.fromEntries(EDGE_KINDS.map(countOfKind)) as Record<EdgeKind, number>,
    pending: edges.filter(({ status }) => status === 'PENDING').length,
    scenes: new Set(stored.flatMap((each) => each.scenes)).size,
  };
}
