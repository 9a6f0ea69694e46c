import type { GraphStore } from '../graph-store.js';
import { assetReads } from './assets.js';
import { Connection } from './connection.js';
import { documentReads } from './documents.js';
import { edgeReads } from './edges.js';
import { entityReads } from './entities.js';
import { historyReads } from './history.js';
import { leases } from './leases.js';
import { linkReads } from './link-reads.js';
import { membershipReads, membershipWrites } from './membership.js';
import { openDatabase } from './open-database.js';
import { overwriting } from './overwrite.js';
import { placementReads } from './placements.js';
import { records } from './records.js';
import { revisions } from './revisions.js';
import { Terms } from './terms.js';
import { Transactions } from './transactions.js';

/** The embedded graph store: one SQLite file in the catalog's folder, which any number of processes may share. */
export async function openSqliteStore(dir: string): Promise<GraphStore> {
  const sql = new Connection(await openDatabase(dir));
  const tables = { sql, terms: new Terms(sql) };
  const transactions = new Transactions(tables);
  return {
    ...leases(tables, transactions),
    ...revisions(tables, transactions),
    ...overwriting(tables, transactions),
    ...records(tables, transactions),
    ...assetReads(tables),
    ...entityReads(tables),
    ...linkReads(tables),
    ...edgeReads(tables),
    ...documentReads(tables),
    ...placementReads(tables),
    ...historyReads(tables),
    ...membershipReads(tables),
    ...membershipWrites(tables, transactions),
    async close() {
      try {
        transactions.commit();
      } finally {
        sql.database.close();
      }
    },
  };
}
