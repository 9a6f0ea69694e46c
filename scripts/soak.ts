// Kills commands at random points and checks what they leave: `npm run soak -- [--kills 100] [--seed 1]`.
// It uses the deployment that the environment names. After a failure its folder is kept.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { wholeNumber } from '../src/cli/arguments.js';
import { Drill } from './faults/drill.js';
import { killAtRandom } from './faults/kills.js';

const { values } = parseArgs({
  options: { kills: { type: 'string', default: '100' }, seed: { type: 'string', default: '1' } },
});
const [kills, seed] = [wholeNumber(values.kills), wholeNumber(values.seed)];
const dir = mkdtempSync(join(tmpdir(), 'unseen-soak-'));
console.error(`Working in ${dir}.`);
const tally = await killAtRandom(await Drill.prepare(dir), kills, seed);
rmSync(dir, { recursive: true });
const counts = Object.entries(tally).map(([step, count]) => `${step} ${count}`);
console.log(`Survived ${kills} kills with seed ${seed}: ${counts.join(', ')}.`);
