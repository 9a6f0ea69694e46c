// The floor for ingest on Neo4j: a generated table's graph in plain batched UNWIND writes, with no history, origins or
// checks. Plain JavaScript, so that no compiler is timed with it. Usage: bare-ingest.mjs TABLE.csv
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import neo4j from 'neo4j-driver';

const BATCH_SIZE = 10_000;
const ENTITY_TYPES = { identity: 'DEPICTS', session: 'IN_SESSION', recording: 'PART_OF' };

const { UNSEEN_NEO4J_URL: url, UNSEEN_NEO4J_USER: user = 'neo4j', UNSEEN_NEO4J_PASSWORD: password } = process.env;
const driver = neo4j.driver(url, password && neo4j.auth.basic(user, password), { telemetryDisabled: true });
const catalog = randomUUID();

async function write(cypher, all) {
  for (let start = 0; start < all.length; start += BATCH_SIZE) {
    await driver.executeQuery(`UNWIND $rows AS row ${cypher}`, { catalog, rows: all.slice(start, start + BATCH_SIZE) });
  }
}

function relate(type, rows) {
  return write(
    `MATCH (a:Bare {catalog: $catalog, id: row.from}) MATCH (b:Bare {catalog: $catalog, id: row.to})
      CREATE (a)-[:${type} {frame: toInteger(row.frame)}]->(b)`,
    rows,
  );
}

const [header, ...lines] = readFileSync(process.argv[2], 'utf8').trimEnd().split('\n');
const columns = header.split(',');
const rows = lines.map((line) => Object.fromEntries(line.split(',').map((cell, index) => [columns[index], cell])));

await driver.executeQuery('CREATE CONSTRAINT bare IF NOT EXISTS FOR (n:Bare) REQUIRE (n.catalog, n.id) IS UNIQUE');
await write(
  'CREATE (:Bare {catalog: $catalog, id: row.id, label: row.label})',
  rows.map(({ id, label }) => ({ id, label })),
);
for (const [kind, type] of Object.entries(ENTITY_TYPES)) {
  const known = rows.filter((row) => row[kind]);
  await write('CREATE (:Bare {catalog: $catalog, id: row})', [...new Set(known.map((row) => row[kind]))]);
  await relate(
    type,
    known.map((row) => ({ from: row.id, to: row[kind], frame: kind === 'recording' ? row.frame : undefined })),
  );
}
await relate(
  'DERIVED_FROM',
  rows.filter((row) => row.derived_from).map((row) => ({ from: row.id, to: row.derived_from })),
);
await driver.close();
