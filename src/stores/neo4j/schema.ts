import { CATALOG_FORMAT_VERSION, newerFormatError } from '../../model/revision.js';
import { KEYS_PER_SCOPE, Scope } from './scope.js';
import type { Server } from './server.js';

/** Only what is made outside a lease needs a constraint. An index is quicker to write. */
const CONSTRAINTS = {
  database: '(n:Unseen) REQUIRE n.name',
  catalog: '(n:Catalog) REQUIRE n.name',
  lease: '(n:Lease) REQUIRE (n.catalog, n.name)',
  record: '(n:Record) REQUIRE (n.catalog, n.type, n.name)',
};

/** No indexed property ever changes, since an index scan can miss an entry that does. */
const INDEXES = {
  revision: '(n:Revision) ON (n.uid)',
  node: '(n:Node) ON (n.uid)',
  node_name: '(n:Node) ON (n.nameKey)',
  asset_sha256: '(n:Asset) ON (n.sha256Key)',
  asset_content: '(n:Asset) ON (n.contentKey)',
  version_sha256: '(n:AssetVersion) ON (n.sha256Key)',
  version_content: '(n:AssetVersion) ON (n.contentKey)',
  facet: '(n:Facet) ON (n.nameKey)',
  edge: '()-[r:SIMILAR_TO]-() ON (r.idKey)',
  edge_state: '()-[r:SIMILAR_TO]-() ON (r.status, r.kind, r.reviewed, r.idKey)',
  document_name: '(n:Document) ON (n.nameKey)',
  document_type: '(n:Document) ON (n.typeKey)',
  partition: '(n:Partition) ON (n.setKey)',
  grouping: '(n:Grouping) ON (n.nameKey)',
  group: '(n:Group) ON (n.uid)',
  group_id: '(n:Group) ON (n.idKey)',
  group_rank: '(n:GroupSize) ON (n.grouping, n.rank)',
};

/** Raised with each new index, which a database of an earlier release then gains as it is opened. */
const INDEXES_VERSION = 2;
/** A new index is filled from all that the database holds, which takes longer than the default five minutes allow. */
const LONGEST_INDEXING_SECONDS = 3_600;

/** Takes the next free range of keys as `base`. */
export const NEW_BASE = `MATCH (database:Unseen {name: 'unseen'}) SET database.scopes = database.scopes + 1
  WITH database.scopes * ${KEYS_PER_SCOPE} AS base`;

type Described = [base: string, formatVersion: number];
const DESCRIBED = '[toString(catalog.base), catalog.formatVersion]';

/** Finds the catalog, creating it and the database's indexes if need be, while other processes may do the same. */
export async function openScope(server: Server, name: string): Promise<Scope> {
  const [[indexesVersion = 0, known] = []] = await server.run<[number, Described | null]>(
    `MATCH (database:Unseen) RETURN [coalesce(database.indexesVersion, 1),
      head(COLLECT { MATCH (catalog:Catalog {name: $name}) RETURN ${DESCRIBED} })]`,
    { name },
  );
  if (known && known[1] > CATALOG_FORMAT_VERSION) throw newerFormatError(name, known[1]);
  if (indexesVersion < INDEXES_VERSION) await prepareDatabase(server);
  const [base] = known ?? (await createCatalog(server, name));
  return new Scope(server, name, BigInt(base));
}

async function createCatalog(server: Server, name: string): Promise<Described> {
  const [created] = await server.run<Described>(
    `${NEW_BASE} MERGE (catalog:Catalog {name: $name})
        ON CREATE SET catalog += {catalog: $name, base: base, formatVersion: ${CATALOG_FORMAT_VERSION}, head: [0, 0]}
        FOREACH (lease IN ['catalog', 'membership'] |
          MERGE (held:Lease {catalog: $name, name: lease}) ON CREATE SET held.turn = 0, held.expires = 0)
        RETURN ${DESCRIBED}`,
    { name },
  );
  return created!;
}

async function prepareDatabase(server: Server): Promise<void> {
  for (const [name, subject] of Object.entries(CONSTRAINTS)) {
    await server.run(`CREATE CONSTRAINT unseen_${name} IF NOT EXISTS FOR ${subject} IS UNIQUE`);
  }
  for (const [name, subject] of Object.entries(INDEXES)) {
    await server.run(`CREATE INDEX unseen_${name} IF NOT EXISTS FOR ${subject}`);
  }
  await server.run(`CALL db.awaitIndexes(${LONGEST_INDEXING_SECONDS})`);
  await server.run(`MERGE (database:Unseen {name: 'unseen'}) ON CREATE SET database.scopes = 0
    SET database.indexesVersion = ${INDEXES_VERSION}`);
}
