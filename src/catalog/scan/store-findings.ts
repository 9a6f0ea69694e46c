import { isDeepStrictEqual } from 'node:util';
import type { Asset, NodeNo } from '../../model/asset.js';
import { edgeId, type SimilarityEdge } from '../../model/edge.js';
import type { Link } from '../../model/link.js';
import { compareText } from '../../model/order.js';
import { REVIEW } from '../../model/review.js';
import type { Catalog } from '../core/catalog.js';
import { type Draft, writeRevision } from '../core/draft.js';
import { reviewedStatus, withReviews } from '../grouping/review.js';
import type { Findings, FoundScene } from './findings.js';
import { withScan } from './inspect-assets.js';
import { scenesOf } from './scene-links.js';

/** What one revision of a scan added. */
export interface Stored {
  revision: number;
  /** New or changed, with the status that they were stored with. */
  edges: SimilarityEdge[];
  /** The keys of scenes that gained members. */
  scenes: string[];
}

/**
 * Stores findings as one revision, leaving out what is there already, so that storing them twice changes nothing.
 * They were computed outside the lease: what concerns bytes that have since been replaced is dropped.
 */
export function storeFindings(catalog: Catalog, findings: Findings, signal?: AbortSignal): Promise<Stored> {
  return writeRevision(catalog, { action: 'scan', signal }, async (draft) => {
    const { graph, at } = draft.base;
    const nos = [...new Set([...findings.assets.map(({ no }) => no), ...findings.edges.flatMap(({ a, b }) => [a, b])])];
    const current = new Map((await graph.getAssets(at, nos)).map((asset) => [asset!.no, asset!]));
    const replaced = new Set(findings.assets.filter((asset) => !isSameContent(asset, current.get(asset.no)!)));
    const isCurrent = ({ id, a, b }: SimilarityEdge): boolean => id === edgeId(current.get(a)!, current.get(b)!);

    const edges = await putEdges(draft, findings.edges.filter(isCurrent));
    const scenes = await putScenes(draft, findings.scenes, new Set([...replaced].map(({ no }) => no)));
    await draft.changeAssets(
      findings.assets.flatMap((asset) => {
        const before = current.get(asset.no)!;
        const after = withScan(before, asset.scan, asset.contentHash);
        return replaced.has(asset) || isDeepStrictEqual(after, before) ? [] : [after];
      }),
    );
    return { edges, scenes };
  });
}

/** A record's content hash comes from ingest, and a picture's from the scan itself. */
function isSameContent(scanned: Asset, current: Asset): boolean {
  if (scanned.sha256 !== current.sha256 || scanned.bytes !== current.bytes) return false;
  return scanned.bytes !== undefined || scanned.contentHash === current.contentHash;
}

async function putEdges(draft: Draft, found: readonly SimilarityEdge[]): Promise<SimilarityEdge[]> {
  const edges = await withReviews(draft.base, found);
  const standing = await draft.base.graph.getEdges(
    draft.base.at,
    edges.map(({ id }) => id),
  );
  const changed = edges.filter((edge, i) => !isDeepStrictEqual(edge, standing[i]));
  await draft.putEdges(changed);
  return changed;
}

async function putScenes(draft: Draft, found: readonly FoundScene[], skipped: Set<NodeNo>): Promise<string[]> {
  const { graph, at } = draft.base;
  const keys = [...new Set(found.map(({ key }) => key))].sort(compareText);
  const existing = await graph.findNodes(at, 'scene', keys);
  const nos = existing.map((no) => no ?? draft.nextNodeNo());
  await draft.addEntities(
    keys.flatMap((key, i) => (existing[i] === undefined ? { no: nos[i]!, kind: 'scene', key } : [])),
  );
  const reviews = await graph.getDocuments(
    at,
    REVIEW,
    keys.map((key) => `scene:${key}`),
  );
  const scenes = new Map(keys.map((key, i) => [key, { no: nos[i]!, status: reviewedStatus(reviews[i]) ?? 'PENDING' }]));
  const joined = await scenesOf(
    draft.base,
    found.flatMap(({ members }) => members),
  );

  const links = new Map<string, Link>();
  const grown = new Set<string>();
  for (const { key, method, reason, members } of found) {
    const { no: to, status } = scenes.get(key)!;
    const origin = { type: 'SCAN', source: method } as const;
    for (const from of members) {
      if (skipped.has(from) || joined.get(from)?.some(({ no }) => no === to)) continue;
      links.set(`${from} ${to}`, { from, kind: 'scene', to, origin, status, detail: { reason } });
      grown.add(key);
    }
  }
  await draft.addLinks(links.values());

  const replaced = await graph.getEdges(
    at,
    found.flatMap(({ replaces = [] }) => replaces),
  );
  await draft.retireEdges(replaced.filter((edge): edge is SimilarityEdge => edge !== undefined && !edge.reviewed));
  return [...grown];
}
