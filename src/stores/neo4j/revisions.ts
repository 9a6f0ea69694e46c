import { batchesOf } from '../../model/batches.js';
import type { Head, Revision } from '../../model/revision.js';
import type { Changes, GraphStore } from '../graph-store.js';
import { changeAssets, createAssets } from './asset-writes.js';
import { parseRecords } from './columns.js';
import { putDocuments } from './documents.js';
import { putEdges, retireEdges } from './edges.js';
import { createEntities } from './entities.js';
import { createLinks, retireLinks } from './link-writes.js';
import { createPlacements } from './placements.js';
import type { Scope } from './scope.js';
import type { Run } from './server.js';
import { undoAbove } from './undo.js';

const MATCH_CATALOG = 'MATCH (catalog:Catalog {name: $catalog})';
const REVISIONS_PER_TRANSACTION = 200;

export function revisions(
  scope: Scope,
): Pick<GraphStore, 'getHead' | 'listRevisions' | 'undoUnpublished' | 'write' | 'publish'> {
  const getHead = async (): Promise<Head> => {
    const [head] = await scope.run<[number, number]>(`${MATCH_CATALOG} WHERE catalog.base = $base RETURN catalog.head`);
    const [number, nodeCount] = head ?? scope.refuseAsGone();
    return { number, nodeCount };
  };
  return {
    getHead,
    async listRevisions({ after = 0, limit }) {
      const query = `${MATCH_CATALOG} UNWIND range($after + 1, catalog.head[0]) AS number WITH number LIMIT $limit
        MATCH (revision:Revision {uid: $base + number}) USING INDEX revision:Revision(uid)
        WITH revision ORDER BY number RETURN collect(revision.record)`;
      return parseRecords(await scope.list(query, { after: BigInt(after), limit: BigInt(limit) }));
    },
    async undoUnpublished(lease) {
      const [hasDraft] = await scope.under(lease, (run) => run(`${MATCH_CATALOG} RETURN catalog.hasDraft`));
      if (!hasDraft) return;
      await undoAbove(scope, lease, await getHead());
      await scope.under(lease, (run) => run(`${MATCH_CATALOG} SET catalog.hasDraft = false`));
    },
    write: (lease, revision, changes) => scope.under(lease, (run) => apply(run, BigInt(revision), changes)),
    async publish(lease, revision, earlier = []) {
      // Neo4j shows a commit piece by piece, so head moves in a later one than the revisions that it names.
      for (const batch of batchesOf([...earlier, revision], REVISIONS_PER_TRANSACTION)) {
        await scope.under(lease, (run) => saveRevisions(run, batch));
      }
      const head = [BigInt(revision.number), BigInt(revision.nodeCount)];
      await scope.under(lease, (run) =>
        run(`${MATCH_CATALOG} SET catalog += {head: $head, hasDraft: false}`, { head }),
      );
    },
  };
}

async function saveRevisions(run: Run, revisions: readonly Revision[]): Promise<void> {
  const rows = revisions.map((revision) => {
    const { number, at, action } = revision;
    return { number: BigInt(number), at, action, record: JSON.stringify(revision) };
  });
  await run(
    `UNWIND $rows AS row MERGE (revision:Revision {uid: $base + row.number})
      SET revision += row, revision.catalog = $catalog`,
    { rows },
  );
}

async function apply(run: Run, revision: bigint, changes: Changes): Promise<void> {
  await run(`${MATCH_CATALOG} WHERE NOT coalesce(catalog.hasDraft, false) SET catalog.hasDraft = true`);
  if (changes.newEntities?.length) await createEntities(run, revision, changes.newEntities);
  if (changes.newAssets?.length) await createAssets(run, revision, changes.newAssets);
  if (changes.changedAssets?.length) await changeAssets(run, revision, changes.changedAssets);
  if (changes.retiredLinks?.length) await retireLinks(run, revision, changes.retiredLinks);
  if (changes.newLinks?.length) await createLinks(run, revision, changes.newLinks);
  if (changes.retiredEdges?.length) await retireEdges(run, revision, changes.retiredEdges);
  if (changes.edges?.length) await putEdges(run, revision, changes.edges);
  // Before documents, so that a split finds its partitions.
  if (changes.placements?.items.length) await createPlacements(run, revision, changes.placements);
  if (changes.documents?.length) await putDocuments(run, revision, changes.documents);
}
