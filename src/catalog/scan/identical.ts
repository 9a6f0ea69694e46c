import { connectedSets } from '../../matching/connected-sets.js';
import { type Asset, hasFile } from '../../model/asset.js';
import { batchesOf, groupBy } from '../../model/batches.js';
import { edgeId, type SimilarityEdge } from '../../model/edge.js';
import { assetPages } from '../core/paging.js';
import type { View } from '../core/view.js';
import { SAME_BYTES, SAME_CONTENT } from './methods.js';
import { RECIPE } from './recipe.js';

const HASHES_PER_QUERY = 1_000;

/**
 * Sorts assets into sets with the same bytes or content, each completed from the catalog and ordered oldest first.
 * The given version of an asset wins over the stored one.
 */
export async function identicalSetsOf(view: View, given: readonly Asset[]): Promise<Asset[][]> {
  const byNo = new Map(given.map((asset) => [asset.no, asset]));
  // Content first: a record that only declares a checksum hangs on to a picture found by its pixels.
  for (const [field, filter] of [
    ['contentHash', 'contentHashes'],
    ['sha256', 'sha256s'],
  ] as const) {
    const hashes = new Set<string>();
    for (const asset of byNo.values()) if (asset[field] !== undefined) hashes.add(asset[field]);
    for await (const page of assetsWith(view, filter, hashes)) {
      for (const asset of page) if (!byNo.has(asset.no)) byNo.set(asset.no, asset);
    }
  }
  const assets = [...byNo.values()];
  const sharing = (field: 'sha256' | 'contentHash'): Asset[][] => [
    ...groupBy(assets, (asset) => asset[field] ?? asset.no).values(),
  ];
  return connectedSets([...sharing('sha256'), ...sharing('contentHash')]).map((set) => set.sort((a, b) => a.no - b.no));
}

/** The assets that have any of these hashes, a page at a time. */
export async function* assetsWith(
  view: View,
  filter: 'sha256s' | 'contentHashes',
  hashes: Iterable<string>,
): AsyncGenerator<Asset[]> {
  for (const batch of batchesOf(hashes, HASHES_PER_QUERY)) yield* assetPages(view, { [filter]: batch });
}

/** A star around the set's oldest asset. Blank pictures and empty files are alike by accident, and get none. */
export function identicalEdges(set: readonly Asset[]): SimilarityEdge[] {
  if (set.some((asset) => asset.scan?.outcome === 'BLANK' || asset.bytes === 0)) return [];
  const [hub, ...others] = set as [Asset, ...Asset[]];
  return others.map((other) => ({
    id: edgeId(hub, other),
    a: hub.no,
    b: other.no,
    kind: 'IDENTICAL',
    status: 'CONFIRMED',
    score: 1,
    version: RECIPE,
    ...evidenceFor(hub, other),
  }));
}

function evidenceFor(a: Asset, b: Asset): Pick<SimilarityEdge, 'method' | 'evidence'> {
  if (a.sha256 !== undefined && a.sha256 === b.sha256) {
    return { method: SAME_BYTES, evidence: hasFile(a) && hasFile(b) ? 'same bytes' : 'same declared checksum' };
  }
  return { method: SAME_CONTENT, evidence: hasFile(a) || hasFile(b) ? 'same pixels' : 'same content' };
}
