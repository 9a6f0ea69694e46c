import { beforeAll, describe, expect, it } from '@jest/globals';
import { Drill } from '../../../scripts/faults/drill.js';
import { killAtRandom } from '../../../scripts/faults/kills.js';
import { scratchPath } from '../../support/scratch.js';

const SLOW_MS = 300_000;

// The drill checks the catalog after every step, runs the step again, and compares with an undisturbed run.
describe('ingest, scan, review, split, freeze and export', () => {
  let drill: Drill;
  beforeAll(async () => {
    drill = await Drill.prepare(scratchPath());
  }, SLOW_MS);

  it(
    'leave nothing half made when they are killed',
    async () => {
      const tally = await killAtRandom(drill, 6, 3);

      expect(Object.values(tally).reduce((sum, kills) => sum + kills)).toBe(6);
    },
    SLOW_MS,
  );

  it(
    'blame the disk when files can grow no more',
    async () => {
      const limitsKib = { ingest: 48, scan: 48, review: 32, split: 48, freeze: 32, export: 2 };
      const refusals: string[] = [];

      await drill.run(async (step, run) => {
        const outcome = await run({ mostFileKib: limitsKib[step] });
        if (outcome.status !== 0) refusals.push(`${step} ${outcome.status} ${outcome.code}`);
        return outcome;
      });

      // On the services, the graph is on another disk.
      expect(refusals.map((refusal) => refusal.split(' ')[0])).toEqual(expect.arrayContaining(['ingest', 'export']));
      expect(refusals.filter((refusal) => !/ 2 (DISK_FULL|STORE_UNAVAILABLE|SYSTEM_ERROR)$/.test(refusal))).toEqual([]);
    },
    SLOW_MS,
  );

  it(
    'end as one run does when two writers run each at once',
    async () => {
      await drill.run(async (step, run) => {
        const outcomes = (await Promise.all([run({}), run({})])).map(({ status, code }) => code ?? status).sort();
        expect([step, outcomes]).toEqual([step, step === 'export' ? [0, 'OUT_EXISTS'] : [0, 0]]);
        return undefined;
      });
    },
    SLOW_MS,
  );
});
