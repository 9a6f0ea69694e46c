import { groupBy } from '../../model/batches.js';
import { countOf, listOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';

export const unseededRuns: Check = {
  name: 'unseeded-runs',
  title: 'Runs compared without a seed',
  method: 'Two or more recorded runs that were scored, where one has no seed on record.',
  run({ uses }) {
    // Without a run's name, the fit and the evaluation of one model still belong together.
    const runs = [...groupBy(uses, ({ run, what }) => run ?? what)]
      .filter(([, own]) => own.some(({ action }) => action === 'evaluate' || action === 'select'))
      .map(([name, own]) => ({ name, seed: own.find(({ seed }) => seed !== undefined)?.seed }));
    if (runs.length < 2) return UNTESTED;
    const unseeded = runs.filter(({ seed }) => seed === undefined).map(({ name }) => `"${name}"`);
    if (unseeded.length === 0) return [];
    return [
      {
        severity: 'warning',
        summary: `Of ${countOf(runs.length, 'run')} compared, ${listOf(unseeded, 3)} ${verb(unseeded.length, 'has', 'have')} no seed on record.`,
        remedy: 'The difference between them may be chance. Fix and record the seed, and repeat over several.',
        table: tableOf(['run', 'seed'], runs, ({ name, seed }) => [name, seed ?? 'none']),
        figures: { runs: runs.length, unseeded: unseeded.length },
      },
    ];
  },
};
