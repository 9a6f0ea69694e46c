// The floor for questions on Neo4j: the same graph with no history, claim or checks, and each index key known beforehand.
import { basename } from 'node:path';
import neo4j from 'neo4j-driver';
import { nameOffset } from '../../../src/stores/neo4j/entities.js';
import type { Services } from '../../../src/stores/store-location.js';

export const BARE_MEMBERSHIP = `UNWIND $keys AS key MATCH (asset:Node {nameKey: key})-[:MEMBER_OF]->(group)
  OPTIONAL MATCH (asset)-[:PLACED_IN]->(partition) RETURN asset.id, group.id, partition.name`;

export const BARE_WHY = `MATCH (a:Node {nameKey: $keys[0]}), (b:Node {nameKey: $keys[1]})
  RETURN shortestPath((a)-[:DERIVED_FROM|DEPICTS|IN_SESSION|PART_OF*]-(b))`;

export interface BareCypher {
  /** Works out the keys, and gives the query to time. */
  prepare(cypher: string, ids: readonly string[]): () => Promise<void>;
  close(): Promise<void>;
}

export async function openBareCypher(
  dir: string,
  { neo4j: { url, user = 'neo4j', password } }: Services,
): Promise<BareCypher> {
  const driver = neo4j.driver(url, password ? neo4j.auth.basic(user, password) : undefined, {
    telemetryDisabled: true,
  });
  const session = driver.session();
  const found = await session.run('MATCH (c:Catalog {name: $name}) RETURN c.base', { name: basename(dir) });
  const base = found.records[0]!.get(0);
  return {
    prepare(cypher, ids) {
      const keys = ids.map((id) => base.add(nameOffset('asset', id)));
      return async () => {
        const { records } = await session.run(cypher, { keys });
        if (!records.some((record) => record.get(0))) throw new Error('The bare query found nothing.');
      };
    },
    close: () => driver.close(),
  };
}
