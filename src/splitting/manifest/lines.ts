import type { Asset } from '../../model/asset.js';
import { groupBy, valueFor } from '../../model/batches.js';
import { canonicalJson } from '../../model/canonical-json.js';
import type { Link } from '../../model/link.js';
import type { ManifestLine } from '../../model/manifest.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { Digested } from './checksums.js';
import { quote, quoteAll } from './json-text.js';
import { lineageWriter } from './lineage.js';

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

/** The fields of an entry's line that checksums and comparisons read. */
export function factsOf(
  { asset, partition, alsoIn, exclusion }: SplitEntry,
  file?: string,
): Digested & { exclusion: string | null } {
  const { id, sha256 = null, labels = [], labelCounts, annotationHash } = asset;
  const contentHash = sha256 === null ? asset.contentHash : undefined;
  return {
    id,
    partition,
    alsoIn,
    exclusion: exclusion ?? null,
    sha256,
    contentHash,
    labels,
    labelCounts,
    annotationHash,
    file,
  };
}

/**
 * Prepares to write entries as the JSON of `ManifestLine`s. Call the result once for each entry, in order.
 *
 * Frozen splits record checksums of this text, so within a format version not one byte of it may change. It is built
 * directly because that is three times as fast as stringifying objects.
 *
 * @param detailed the links that have a position, operation or region.
 */
export function lineWriter(
  snapshot: Snapshot,
  entries: readonly SplitEntry[],
  detailed: readonly Link[],
): (entry: SplitEntry, file?: string) => string {
  const hasLine = new Uint8Array(snapshot.nodeCount);
  for (const { asset } of entries) hasLine[asset.no] = 1;
  const contained = groupBy(
    snapshot.edges.filter(
      ({ kind, status, a, b }) => kind === 'CONTAINS' && status === 'CONFIRMED' && hasLine[a] && hasLine[b],
    ),
    ({ a }) => a,
  );
  const commonBytes = findCommonBytes(entries);
  const lineageOf = lineageWriter(snapshot, hasLine, detailed);

  return ({ asset, group, partition, alsoIn, exclusion, rule }, file) => {
    let text = `{"id":${quote(asset.id)},"group":"${group}","partition":${quote(partition)},"exclusion":${quote(exclusion)}`;
    text += `,"sha256":${quote(asset.sha256)},"labels":${quoteAll(asset.labels ?? [])}`;
    if (alsoIn) text += `,"alsoIn":${quoteAll(alsoIn)}`;
    text += `${field('rule', rule)},"type":"${asset.type}","collection":${quote(asset.collection)}${field('path', asset.path)}`;
    if (asset.labelCounts) text += `,"labelCounts":${canonicalJson(asset.labelCounts)}`;
    text += field('annotationHash', asset.annotationHash);
    if (asset.sha256 === undefined) text += field('contentHash', asset.contentHash);
    else if (commonBytes.has(asset.sha256)) text += ',"commonBytes":true';
    if (asset.augmented) text += ',"augmented":true';
    text += field('capturedAt', asset.capturedAt) + field('labelledAt', asset.labelledAt);
    text += field('license', asset.license) + field('consent', asset.consent);
    const links = lineageOf(asset.no);
    if (links) text += `,"links":[${links}]`;
    const held = contained.get(asset.no)?.map(({ b }) => snapshot.assets[b]!.id);
    if (held) text += `,"contains":${quoteAll(held.sort())}`;
    return `${text}${field('file', file)}}`;
  };
}

function field(name: keyof ManifestLine, value: string | undefined): string {
  return value === undefined ? '' : `,"${name}":${quote(value)}`;
}

/** The checksums that the scan has seen in several groups, and left apart. */
function findCommonBytes(entries: readonly SplitEntry[]): Set<string> {
  const groupOf = new Map<string, string>();
  const common = new Set<string>();
  for (const { asset, group } of entries) {
    if (asset.sha256 && asset.scan && valueFor(groupOf, asset.sha256, () => group) !== group) common.add(asset.sha256);
  }
  return common;
}
