import { countOf } from '../../model/phrases.js';
import { type Check, type Observation, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';
import { opens, testPartitions, USE_COLUMNS, useRow } from '../uses.js';

export const testReuse: Check = {
  name: 'test-reuse',
  title: 'Reuse of the test set',
  method: 'A test partition with more than one recorded opening, or with any selection made on it.',
  run({ boundary, uses }) {
    if (uses.length === 0) return UNTESTED;
    return testPartitions(boundary).flatMap((partition): Observation[] => {
      const openings = uses.filter((use) => opens(boundary, use, partition));
      const selections = openings.filter(({ action }) => action === 'select');
      if (openings.length < 2 && selections.length === 0) return [];
      const selected = selections.length > 0 ? `, and was used to select "${selections[0]!.what}"` : '';
      return [
        {
          severity: 'warning',
          partition,
          summary: `The ${partition} partition has been opened ${countOf(openings.length, 'time')}${selected}.`,
          remedy: 'Every look steers the next choice. Select on val, and for a final figure add a new test cohort.',
          assets: boundary.members[boundary.partitions.indexOf(partition)]!,
          table: tableOf(USE_COLUMNS, openings, useRow),
          figures: { openings: openings.length, selections: selections.length },
        },
      ];
    });
  },
};
