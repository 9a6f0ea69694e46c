import { batchesOf } from '../../model/batches.js';
import { groupId } from '../../model/group.js';
import type { GraphStore, Overwrites } from '../graph-store.js';
import { overwriteAssets } from './asset-writes.js';
import { overwriteDocuments } from './documents.js';
import { nameOffset } from './entities.js';
import { ANY_LINK } from './link-types.js';
import { matchNode, offsetOf, type Scope } from './scope.js';
import type { Run } from './server.js';

const NODES_PER_TRANSACTION = 2_000;

export function overwriting(scope: Scope): Pick<GraphStore, 'overwrite'> {
  return {
    // Entities go last: until then, an erasure that was cut short can be asked for again by their names.
    async overwrite(lease, { assets, entities, documents }) {
      await scope.under(lease, (run) => overwriteDocuments(run, documents));
      for (const batch of batchesOf(assets, NODES_PER_TRANSACTION)) {
        await scope.under(lease, async (run) => {
          await overwriteAssets(run, batch);
          await renameGroups(run, batch);
          await dropReasons(
            run,
            batch.map(({ value }) => value.no),
          );
        });
      }
      for (const batch of batchesOf(entities, NODES_PER_TRANSACTION)) {
        await scope.under(lease, async (run) => {
          await dropReasons(
            run,
            batch.map(({ no }) => no),
          );
          await run(
            `UNWIND $rows AS row ${matchNode('n', 'row.no')} SET n.key = row.key, n.nameKey = $base + toInteger(row.offset)`,
            { rows: batch.map(({ no, kind, key }) => ({ no, key, offset: nameOffset(kind, key) })) },
          );
        });
      }
    },
  };
}

async function renameGroups(run: Run, assets: Overwrites['assets']): Promise<void> {
  await run(
    `MATCH (cache:Grouping {catalog: $catalog}) UNWIND $rows AS row
      MATCH (g:Group {uid: cache.base + toInteger(row.no)}) USING INDEX g:Group(uid)
      SET g.id = row.id, g.idKey = cache.base + toInteger(row.offset)`,
    { rows: assets.map(({ value: { no, id } }) => ({ no, id: groupId(id), offset: offsetOf(groupId(id)) })) },
  );
}

async function dropReasons(run: Run, nos: readonly number[]): Promise<void> {
  await run(`UNWIND $nos AS no ${matchNode('n', 'no')} WITH n MATCH (n)-[link:${ANY_LINK}]-() REMOVE link.reason`, {
    nos,
  });
}
