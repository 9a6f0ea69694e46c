import type { Asset, NodeNo } from '../../model/asset.js';
import { groupBy, valueFor } from '../../model/batches.js';
import { STATUSES } from '../../model/edge.js';
import { nodeId } from '../../model/entity.js';
import type { Link } from '../../model/link.js';
import type { ManifestLine, ManifestLink } from '../../model/manifest.js';
import { compareText } from '../../model/order.js';
import type { Snapshot } from '../../model/snapshot.js';

/** One asset of a split, with where the split puts it. */
export interface SplitEntry {
  asset: Asset;
  /** The ID of its group in this split. */
  group: string;
  partition: string | null;
  /** Further partitions that an imported split gives it. */
  alsoIn?: string[];
  exclusion?: string;
  rule?: string;
}

const [PENDING, REJECTED] = [STATUSES.indexOf('PENDING'), STATUSES.indexOf('REJECTED')];

/**
 * Prepares to turn entries into manifest lines. Call the result once for each entry, in order: lineage that starts
 * at no line's asset is written on the first line that reaches it, which keeps the manifest linear in the graph.
 *
 * @param detailed the links that have a position, operation or region.
 */
export function lineMaker(
  snapshot: Snapshot,
  entries: readonly SplitEntry[],
  detailed: readonly Link[],
): (entry: SplitEntry, file?: string) => ManifestLine {
  const { nodeCount, assets, entities, links, edges } = snapshot;
  const isTold = new Uint8Array(nodeCount);
  for (const { asset } of entries) isTold[asset.no] = 1;
  const contained = groupBy(
    edges.filter(({ kind, status, a, b }) => kind === 'CONTAINS' && status === 'CONFIRMED' && isTold[a] && isTold[b]),
    ({ a }) => a,
  );
  const commonBytes = findCommonBytes(entries);
  const details = groupBy(detailed, ({ from }) => from);
  const firstLink = new Int32Array(nodeCount + 1);
  for (const from of links.from) firstLink[from + 1]!++;
  for (let no = 0; no < nodeCount; no++) firstLink[no + 1]! += firstLink[no]!;
  const nameOf = (no: NodeNo): string => nodeId(assets[no] ?? entities[no]!);

  const linksOf = (asset: NodeNo): ManifestLink[] | undefined => {
    const told: ManifestLink[] = [];
    const reached = [asset];
    for (const node of reached) {
      for (let i = firstLink[node]!; i < firstLink[node + 1]!; i++) {
        if (links.status[i] === REJECTED) continue;
        const [kind, to] = [links.kinds[links.kind[i]!]!, links.to[i]!];
        const link: ManifestLink = { from: node === asset ? undefined : nameOf(node), kind, to: nameOf(to) };
        if (links.status[i] === PENDING) link.pending = true;
        const detail = details.get(node)?.find((each) => each.to === to && each.kind === kind)?.detail;
        if (detail) {
          const { operation, region, frame, start, end } = detail;
          Object.assign(link, { operation, region, frame, start, end });
        }
        told.push(link);
        if (!isTold[to]) reached.push(to);
        isTold[to] = 1;
      }
    }
    // Two collections may each declare one relation.
    const distinct = told.sort(compareLinks).filter((link, i) => i === 0 || compareLinks(link, told[i - 1]!) !== 0);
    return distinct.length > 0 ? distinct : undefined;
  };

  return ({ asset, group, partition, alsoIn, exclusion, rule }, file) => ({
    id: asset.id,
    group,
    partition,
    exclusion: exclusion ?? null,
    sha256: asset.sha256 ?? null,
    labels: asset.labels ?? [],
    alsoIn,
    rule,
    type: asset.type,
    collection: asset.collection,
    path: asset.path,
    labelCounts:
      asset.labelCounts && Object.fromEntries(Object.entries(asset.labelCounts).sort(([a], [b]) => compareText(a, b))),
    annotationHash: asset.annotationHash,
    contentHash: asset.sha256 === undefined ? asset.contentHash : undefined,
    commonBytes: commonBytes.has(asset.sha256) || undefined,
    augmented: asset.augmented,
    capturedAt: asset.capturedAt,
    labelledAt: asset.labelledAt,
    license: asset.license,
    consent: asset.consent,
    links: linksOf(asset.no),
    contains: contained
      .get(asset.no)
      ?.map(({ b }) => nameOf(b))
      .sort(),
    file,
  });
}

/** The checksums that the scan has seen in several groups, and left apart. */
function findCommonBytes(entries: readonly SplitEntry[]): Set<string | undefined> {
  const groupOf = new Map<string, string>();
  const common = new Set<string | undefined>();
  for (const { asset, group } of entries) {
    if (asset.sha256 && asset.scan && valueFor(groupOf, asset.sha256, () => group) !== group) common.add(asset.sha256);
  }
  return common;
}

function compareLinks(a: ManifestLink, b: ManifestLink): number {
  return (
    compareText(a.from ?? '', b.from ?? '') ||
    compareText(a.kind, b.kind) ||
    compareText(a.to, b.to) ||
    Number(a.pending ?? false) - Number(b.pending ?? false)
  );
}
