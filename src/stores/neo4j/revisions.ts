import { batchesOf } from '../../model/batches.js';
import type { Head, Revision } from '../../model/revision.js';
import type { GraphStore } from '../graph-store.js';
import { writeChanges } from './changes.js';
import { parseRecords } from './columns.js';
import { MATCH_CATALOG, type Scope } from './scope.js';
import type { Run } from './server.js';
import { undoAbove } from './undo.js';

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
    write: (lease, revision, changes) => writeChanges(scope, lease, BigInt(revision), changes),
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
