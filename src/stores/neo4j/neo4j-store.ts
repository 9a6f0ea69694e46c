import { basename } from 'node:path';
import type { GraphStore } from '../graph-store.js';
import type { Services } from '../store-location.js';
import { assetReads } from './asset-reads.js';
import { documentReads } from './documents.js';
import { edgeReads } from './edges.js';
import { entityReads } from './entities.js';
import { historyReads } from './history.js';
import { inChunks } from './in-chunks.js';
import { leases } from './leases.js';
import { linkReads } from './link-reads.js';
import { membershipReads } from './membership-reads.js';
import { membershipWrites } from './membership-writes.js';
import { neighbourhoodReads } from './neighbourhood.js';
import { overwriting } from './overwrite.js';
import { placementReads } from './placements.js';
import { records } from './records.js';
import { revisions } from './revisions.js';
import { openScope } from './schema.js';
import { Server } from './server.js';

/** The graph store on Neo4j. The folder's name names the catalog, one of any number in the database. */
export async function openNeo4jStore(dir: string, connection: Services['neo4j']): Promise<GraphStore> {
  const server = new Server(connection);
  const scope = await openScope(server, basename(dir)).catch(async (error) => {
    await server.close();
    throw error;
  });
  const store: GraphStore = {
    ...leases(scope),
    ...revisions(scope),
    ...overwriting(scope),
    ...records(scope),
    ...assetReads(scope),
    ...entityReads(scope),
    ...linkReads(scope),
    ...edgeReads(scope),
    ...neighbourhoodReads(scope),
    ...documentReads(scope),
    ...placementReads(scope),
    ...historyReads(scope),
    ...membershipReads(scope),
    ...membershipWrites(scope),
    close: () => server.close(),
  };
  return { ...store, ...inChunks(store) };
}
