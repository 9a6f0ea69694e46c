import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Drill } from '../../../scripts/faults/drill.js';
import { type OwnServices, startOwnServices } from '../../../scripts/services/start-services.js';
import { scratchPath } from '../../support/scratch.js';

const SLOW_MS = 900_000;

describe('a server that crashes in the middle of a job', () => {
  let services: OwnServices;
  let drill: Drill;
  beforeAll(async () => {
    services = await startOwnServices();
    drill = await Drill.prepare(scratchPath(), { ...process.env, ...services.env });
  }, SLOW_MS);
  afterAll(() => services?.stop(), SLOW_MS);

  it.each([
    ['Neo4j', 'neo4j', 'ingest', 0.8],
    ['Qdrant', 'qdrant', 'scan', 0.5],
  ] as const)(
    'is named while it is down, and the job can be run again: %s',
    async (name, key, struck, share) => {
      const server = services.servers[key];
      await drill.run(async (step, run, { writes }) => {
        if (step !== struck) return undefined;
        const outcome = await run({ atWrite: Math.round(writes * share), strike: server.kill });
        await server.start();
        expect(outcome).toMatchObject({ status: 2, code: 'STORE_UNAVAILABLE', stderr: expect.stringContaining(name) });
        return outcome;
      }, 'scan');
    },
    SLOW_MS,
  );

  it.each([
    ['Neo4j', 'neo4j', 0.9],
    ['Qdrant', 'qdrant', 0.5],
  ] as const)(
    'does not fail a scan if it is back by the next request: %s',
    async (_, key, share) => {
      const server = services.servers[key];
      await drill.run(async (step, run, { writes }) => {
        if (step !== 'scan') return undefined;
        const outcome = await run({
          atWrite: Math.round(writes * share),
          strike: () => server.kill().then(server.start),
        });
        expect(outcome).toMatchObject({ status: 0 });
        return outcome;
      }, 'scan');
    },
    SLOW_MS,
  );
});
