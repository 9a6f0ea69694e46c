import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Drill } from '../../../scripts/faults/drill.js';
import { type OwnServices, startOwnServices } from '../../../scripts/services/start-services.js';
import { scratchPath } from '../../support/scratch.js';

const SLOW_MS = 900_000;

let services: OwnServices;
let drill: Drill;
beforeAll(async () => {
  services = await startOwnServices();
  drill = await Drill.prepare(scratchPath(), { ...process.env, ...services.env });
}, SLOW_MS);
afterAll(() => services?.stop(), SLOW_MS);

describe.each([
  { name: 'Qdrant', key: 'qdrant', job: 'scan', atWrite: 8 },
  { name: 'Neo4j', key: 'neo4j', job: 'ingest', atWrite: 30 },
] as const)('$name crashing in the middle of $job', ({ name, key, job, atWrite }) => {
  it.each([
    ['is named while it is down, and the job can be run again', false],
    ['does not fail the job if it is back by the next request', true],
  ])(
    '%s',
    async (_, isBackAtOnce) => {
      const server = services.servers[key];
      const toPort = Number(new URL(services.env[`UNSEEN_${key.toUpperCase()}_URL`]!).port);
      let hasCrashed = false;
      const strike = async () => {
        await server.kill();
        hasCrashed = true;
        if (isBackAtOnce) await server.start();
      };

      await drill.run(async (step, run) => {
        if (step !== job) return undefined;
        const outcome = await run({ atWrite, toPort, strike });
        expect(hasCrashed).toBe(true);
        if (!isBackAtOnce) await server.start();
        expect(outcome).toMatchObject(
          isBackAtOnce
            ? { status: 0 }
            : { status: 2, code: 'STORE_UNAVAILABLE', stderr: expect.stringContaining(name) },
        );
        return outcome;
      }, 'scan');
    },
    SLOW_MS,
  );
});
