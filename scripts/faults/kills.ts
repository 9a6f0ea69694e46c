import { seededRandom } from '../../src/model/random.js';
import { type Drill, STEPS, type Step } from './drill.js';

/** The rest strike after a random time, which also finds a command inside a commit or its worker threads. */
const SHARE_AT_A_WRITE = 0.75;

/**
 * Kills commands at random points, until so many have died.
 * @returns how many died in each step.
 */
export async function killAtRandom(drill: Drill, kills: number, seed: number): Promise<Record<Step, number>> {
  const random = seededRandom(seed);
  const tally = Object.fromEntries(STEPS.map((step) => [step, 0])) as Record<Step, number>;
  let left = kills;
  while (left > 0) {
    await drill.run(async (step, run, { writes, durationMs }) => {
      if (left === 0) return undefined;
      // The first half of the time goes on starting up.
      const when =
        random() < SHARE_AT_A_WRITE
          ? { atWrite: 1 + Math.floor(random() * writes) }
          : { afterMs: (durationMs * (1 + random())) / 2 };
      const outcome = await run({ ...when, strike: (command) => command.kill('SIGKILL') });
      if (outcome.status) throw new Error(`${step} failed by itself: ${outcome.stderr}`);
      if (outcome.status === null) [left, tally[step]] = [left - 1, tally[step] + 1];
      return outcome;
    });
  }
  return tally;
}
