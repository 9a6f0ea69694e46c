import type { Asset } from '../../model/asset.js';
import type { Head } from '../../model/revision.js';
import type { Lease } from '../graph-store.js';
import { propertyAt } from './asset-reads.js';
import { restoreAssets } from './asset-writes.js';
import { MATCH_SPAN } from './blocks.js';
import { parseRecords } from './columns.js';
import { ANY_LINK } from './link-types.js';
import { nodeSpans } from './node-spans.js';
import { inCatalog, type Scope } from './scope.js';

const NODES = `WITH $span AS span ${MATCH_SPAN}`;
const RELATIONSHIPS = `${NODES} WITH n MATCH (n)-[x:${ANY_LINK}|SIMILAR_TO]->() WHERE true`;

/**
 * Removes what was written above head, in bounded transactions, and can itself be cut short and run again.
 * It walks the whole catalog, which is rare, rather than have every write keep an index by revision.
 */
export async function undoAbove(scope: Scope, lease: Lease, { number: at }: Head): Promise<void> {
  const change = (match: string, action: string, span?: unknown): Promise<void> =>
    scope.drain(lease, `${match} WITH x LIMIT $limit ${action} RETURN count(*)`, { at, span });

  const newPartitions = `${inCatalog('Partition', 'setKey')} AND x.added > $at`;
  await change(`${newPartitions} WITH x AS partition MATCH (partition)<-[x]-()`, 'DELETE x');
  await change(newPartitions, 'DELETE x');
  await change(`${inCatalog('Document', 'nameKey')} AND x.added > $at`, 'DETACH DELETE x');
  await change(`${inCatalog('Document', 'nameKey')} AND x.retired > $at`, 'REMOVE x.retired');

  const spans = await nodeSpans(scope);
  for (const span of spans) {
    await change(`${RELATIONSHIPS} AND x.added > $at`, 'DELETE x', span);
    await change(`${RELATIONSHIPS} AND x.retired > $at`, 'REMOVE x.retired', span);
    const changed = await scope.list<string>(
      `${NODES} AND n.changed IS NOT NULL AND size([(n)-[:HAS_VERSION]->(v) WHERE v.added > $at | 1]) > 0
        RETURN collect(${propertyAt('record')})`,
      { at, span },
    );
    if (changed.length > 0) await scope.under(lease, (run) => restoreAssets(run, at, parseRecords<Asset>(changed)));
  }
  for (const span of spans) await change(`${NODES} AND n.added > $at WITH n AS x`, 'DETACH DELETE x', span);
}
