import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { servicesFromEnvironment } from '../../src/stores/open-stores.js';
import { freePort } from './free-port.js';
import { startMavenNeo4j } from './maven-neo4j.js';
import { startQdrantFront } from './qdrant-front.js';
import type { Restartable } from './restartable.js';

const COMPOSE_FILE = fileURLToPath(new URL('../../docker-compose.yml', import.meta.url));
const DOCKER_ANSWER_MS = 10_000;

export interface RunningServices {
  /** Which servers these are, for test output and benchmark tables. */
  description: string;
  /** The variables to add to the environment so that Unseen uses them. */
  env: Record<string, string>;
  /** Ends what was started, and deletes its data. Servers that the environment named are left alone. */
  stop(): Promise<void>;
}

/**
 * The servers that the environment names; else new containers, where a Docker engine answers; else Neo4j from Maven
 * and the front over Qdrant's engine. Throws if they cannot be started.
 *
 * @param graphDir where to keep the graph from one start to the next, for which Neo4j always comes from Maven.
 */
async function startServices(graphDir?: string): Promise<RunningServices> {
  if (servicesFromEnvironment(process.env)) {
    return { description: 'the Neo4j and Qdrant servers that the environment names', env: {}, stop: async () => {} };
  }
  return graphDir ? startWithoutDocker(graphDir) : startOwnServices();
}

export interface OwnServices extends RunningServices {
  servers: Record<'neo4j' | 'qdrant', Restartable>;
}

/** New servers that nobody else uses, whatever the environment names. */
export function startOwnServices(): Promise<OwnServices> {
  const hasDocker = spawnSync('docker', ['info'], { stdio: 'ignore', timeout: DOCKER_ANSWER_MS }).status === 0;
  return hasDocker ? startContainers() : startWithoutDocker();
}

async function startContainers(): Promise<OwnServices> {
  const [boltPort, browserPort, qdrantPort] = (await Promise.all([freePort(), freePort(), freePort()])).map(String);
  const env = {
    UNSEEN_NEO4J_URL: `bolt://127.0.0.1:${boltPort}`,
    UNSEEN_NEO4J_USER: 'neo4j',
    UNSEEN_NEO4J_PASSWORD: randomUUID(),
    UNSEEN_QDRANT_URL: `http://127.0.0.1:${qdrantPort}`,
    UNSEEN_QDRANT_API_KEY: randomUUID(),
  };
  const ports = { UNSEEN_NEO4J_PORT: boltPort, UNSEEN_NEO4J_BROWSER_PORT: browserPort, UNSEEN_QDRANT_PORT: qdrantPort };
  // A project of its own, so that removing its volumes can never touch a real deployment's.
  const project = ['--file', COMPOSE_FILE, '--project-name', `unseen-test-${randomUUID()}`];
  const compose = (...args: string[]): void => {
    const options = { env: { ...process.env, ...env, ...ports } };
    execFileSync('docker', ['compose', ...project, ...args], { ...options, stdio: ['ignore', 2, 2] });
  };
  const stop = async (): Promise<void> => compose('down', '--volumes');
  try {
    compose('up', '--detach', '--wait');
  } catch (error) {
    await stop();
    throw error;
  }
  const container = (name: string): Restartable => ({
    kill: async () => compose('kill', name),
    start: async () => compose('up', '--detach', '--wait', name),
  });
  const servers = { neo4j: container('neo4j'), qdrant: container('qdrant') };
  return { description: 'Neo4j and Qdrant in containers, from docker-compose.yml', env, servers, stop };
}

async function startWithoutDocker(graphDir?: string): Promise<OwnServices> {
  const qdrant = await startQdrantFront();
  const neo4j = await startMavenNeo4j(graphDir).catch(async (error) => {
    await qdrant.stop();
    throw error;
  });
  return {
    description: "Neo4j Community from Maven, and Qdrant's engine (Edge) behind a test front, not a Qdrant server",
    env: {
      UNSEEN_NEO4J_URL: neo4j.url,
      UNSEEN_NEO4J_USER: 'neo4j',
      UNSEEN_NEO4J_PASSWORD: neo4j.password,
      UNSEEN_QDRANT_URL: qdrant.url,
    },
    servers: { neo4j, qdrant },
    async stop() {
      await Promise.all([neo4j.stop(), qdrant.stop()]);
    },
  };
}

/** Runs `work` with the services, and stops them afterwards. Its signal aborts when the user interrupts. */
export async function withServices<Result>(
  work: (services: RunningServices, signal: AbortSignal) => Promise<Result>,
  graphDir?: string,
): Promise<Result> {
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());
  const services = await startServices(graphDir);
  try {
    interruption.signal.throwIfAborted();
    return await work(services, interruption.signal);
  } finally {
    await services.stop();
  }
}
