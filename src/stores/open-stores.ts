import { UserError } from '../model/errors.js';
import type { GraphStore } from './graph-store.js';
import type { Services, StoreLocation } from './store-location.js';
import type { VectorIndex } from './vector-index.js';

export type { Services, StoreLocation };

export function servicesFromEnvironment(env: NodeJS.ProcessEnv): Services | null {
  const { UNSEEN_NEO4J_URL: neo4jUrl, UNSEEN_QDRANT_URL: qdrantUrl } = env;
  if (!neo4jUrl && !qdrantUrl) return null;
  if (!neo4jUrl || !qdrantUrl) {
    throw new UserError(
      'INCOMPLETE_SERVICES',
      `${neo4jUrl ? 'UNSEEN_QDRANT_URL' : 'UNSEEN_NEO4J_URL'} is not set, but the other service's URL is.`,
      'Set both to use Neo4j and Qdrant, or neither to use the embedded stores.',
    );
  }
  return {
    neo4j: {
      url: neo4jUrl,
      user: env.UNSEEN_NEO4J_USER,
      password: env.UNSEEN_NEO4J_PASSWORD,
      database: env.UNSEEN_NEO4J_DATABASE || undefined,
    },
    qdrant: {
      url: qdrantUrl,
      apiKey: env.UNSEEN_QDRANT_API_KEY,
      shards: countIn(env, 'UNSEEN_QDRANT_SHARDS'),
      replicas: countIn(env, 'UNSEEN_QDRANT_REPLICAS'),
    },
  };
}

function countIn(env: NodeJS.ProcessEnv, name: string): number | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  if (/^[1-9]\d{0,3}$/.test(text)) return Number(text);
  throw new UserError(
    'INVALID_SETTING',
    `${name} is "${text}".`,
    'Set it to a whole number from 1, or leave it unset.',
  );
}

/** Each driver is loaded only when it is chosen, which keeps the CLI quick to start. */
export async function openGraphStore({ dir, services }: StoreLocation): Promise<GraphStore> {
  if (services) return (await import('./neo4j/neo4j-store.js')).openNeo4jStore(dir, services.neo4j);
  return (await import('./sqlite/sqlite-store.js')).openSqliteStore(dir);
}

/** Use it through `catalog.resource(openVectorIndex)`, which opens it once and closes it with the catalog. */
export async function openVectorIndex({ dir, services }: StoreLocation): Promise<VectorIndex> {
  if (services) return (await import('./qdrant/qdrant-index.js')).openQdrantIndex(dir, services.qdrant);
  return (await import('./embedded-vectors/embedded-index.js')).openEmbeddedIndex(dir);
}
