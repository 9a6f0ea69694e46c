import { publicPartition, publishAudit } from '../../auditing/publish.js';
import type { Audit } from '../../model/audit.js';
import type { Catalog } from '../core/catalog.js';
import { keyerOf } from '../core/secret.js';
import { type AuditOptions, examineSplit } from './audit.js';

/** An audit reduced to totals and keyed IDs, which stay the same from one publication of a catalog to the next. */
export async function publicAudit(catalog: Catalog, audit: Audit): Promise<Audit> {
  const key = await keyerOf(catalog);
  return publishAudit(audit, (id) => key('public', id));
}

/**
 * The files of a public export, by name and as lines: `assets.jsonl`, with each asset's keyed ID, keyed group and
 * partition, from which anyone can check that no group crosses, and `audit.json`.
 */
export async function publicFiles(
  catalog: Catalog,
  splitName: string,
  options: AuditOptions = {},
): Promise<Record<string, string[]>> {
  const { audit, boundary } = await examineSplit(catalog, splitName, options);
  const key = await keyerOf(catalog);
  const line = (asset: number, partition: string | null): string =>
    JSON.stringify({
      id: key('public', boundary.asset(asset).id),
      // A line break is in no ID, so a group's key tells nothing of which asset is its oldest.
      group: key('public', `\n${boundary.asset(boundary.rootOf[asset]!).id}`),
      partition,
    });
  const placed = boundary.partitions.flatMap((name, i) => {
    const partition = publicPartition(name, boundary.partitions);
    return Array.from(boundary.members[i]!, (asset) => line(asset, partition));
  });
  return {
    'assets.jsonl': placed.concat(Array.from(boundary.excluded, (asset) => line(asset, null))).sort(),
    'audit.json': [JSON.stringify(await publicAudit(catalog, audit), null, 2)],
  };
}
