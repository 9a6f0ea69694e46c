import type { Boundary } from '../../auditing/boundary.js';
import { publicPartition, publishAudit } from '../../auditing/publish.js';
import type { Audit } from '../../model/audit.js';
import type { Catalog } from '../core/catalog.js';
import { type Keyer, keyerOf } from '../core/secret.js';
import { type AuditOptions, examineSplit } from './audit.js';
import { type FilesResult, writeFiles } from './write-files.js';

/** An audit reduced to totals and keyed IDs, which stay the same from one publication of a catalog to the next. */
export async function publicAudit(catalog: Catalog, audit: Audit): Promise<Audit> {
  const key = await keyerOf(catalog);
  return publishAudit(audit, (id) => key('public', id));
}

/**
 * Writes a split for publishing: `assets.jsonl`, with each asset's keyed ID, keyed group and partition, from which
 * anyone can check that no group crosses, and the public form of its audit as `audit.json`.
 */
export function exportPublic(
  catalog: Catalog,
  splitName: string,
  options: AuditOptions & { out: string },
): Promise<FilesResult> {
  return writeFiles(catalog, options.out, async () => {
    const { audit, boundary } = await examineSplit(catalog, splitName, options);
    const lines = assetLines(boundary, await keyerOf(catalog));
    const auditText = JSON.stringify(await publicAudit(catalog, audit), null, 2);
    return { assets: lines.length, files: { 'assets.jsonl': lines, 'audit.json': [auditText] } };
  });
}

/** Sorted by keyed ID, so that the order tells nothing. */
function assetLines(boundary: Boundary, key: Keyer): string[] {
  const line = (asset: number, partition: string | null): string =>
    JSON.stringify({
      id: key('public', boundary.asset(asset).id),
      group: key('public group', boundary.asset(boundary.rootOf[asset]!).id),
      partition,
    });
  const placed = boundary.partitions.flatMap((name, i) => {
    const partition = publicPartition(name, boundary.partitions);
    return Array.from(boundary.members[i]!, (asset) => line(asset, partition));
  });
  return placed.concat(Array.from(boundary.excluded, (asset) => line(asset, null))).sort();
}
