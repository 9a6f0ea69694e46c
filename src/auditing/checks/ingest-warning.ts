import { countOf } from '../../model/phrases.js';
import type { Check, Observation } from '../check.js';

const MOST_WARNINGS = 20;

export const ingestWarning: Check = {
  name: 'ingest-warning',
  title: 'Doubts from reading the dataset',
  method: 'What the last ingest warned of, such as a column that looks like an unmapped key, and blank keys.',
  run: ({ collections }) =>
    collections.flatMap(({ warnings, blankKeys }) => [
      ...warnings.slice(0, MOST_WARNINGS).map(
        (summary): Observation => ({
          severity: 'warning',
          summary,
          remedy: 'Lineage that was not read cannot be audited. Settle this and ingest again.',
        }),
      ),
      ...Object.entries(blankKeys).map(
        ([field, rows]): Observation => ({
          severity: 'info',
          summary: `The ${field} is blank in ${countOf(rows, 'row')}, and joins nothing there.`,
          remedy: 'Fill in the keys that are known.',
          figures: { rows },
        }),
      ),
    ]),
};
