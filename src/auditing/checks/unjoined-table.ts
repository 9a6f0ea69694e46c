import type { Skipped } from '../../model/delivery.js';
import { countOf } from '../../model/phrases.js';
import type { Check } from '../check.js';
import { tableOf } from '../evidence.js';

export const unjoinedTable: Check = {
  name: 'unjoined-table',
  title: 'Tables that could not be used',
  method: "Tables in the dataset's folder that may hold keys and could not be joined, or that give other partitions.",
  decides: 'unresolved',
  run({ collections, split }) {
    // A split that was made here replaces the dataset's partitions, whichever were meant.
    const matters = ({ unjoined }: Skipped): boolean =>
      unjoined === 'lineage' || (unjoined === 'partitions' && !split.settings);
    const tables = collections.flatMap(({ skipped }) => skipped.filter(matters));
    if (tables.length === 0) return [];
    return [
      {
        severity: 'unresolved',
        summary: `${countOf(tables.length, 'table')} in the dataset could change the verdict, such as ${tables[0]!.path} (${tables[0]!.reason}).`,
        remedy:
          'Give it with --table, mended or saved as CSV if need be. If it does not apply, move it or waive this check.',
        table: tableOf(['table', 'reason'], tables, ({ path, reason }) => [path, reason]),
        figures: { tables: tables.length },
      },
    ];
  },
};
