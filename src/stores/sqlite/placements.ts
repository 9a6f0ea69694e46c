import type { NodeNo } from '../../model/asset.js';
import type { Placement } from '../../model/split.js';
import { BlockMarks } from '../facets.js';
import type { Changes, GraphReader } from '../graph-store.js';
import { allPerKey } from '../lookups.js';
import { type Outcome, storedPlacement } from '../stored-placement.js';
import { saveMarks, scanOf } from './blocks.js';
import type { Parameters } from './connection.js';
import { listed } from './schema.js';
import type { Tables } from './terms.js';

const COLUMNS = ['asset', 'outcome', 'position', 'root', 'cause'];
type Columns = [NodeNo[], number[], number[], (NodeNo | null)[], (NodeNo | null)[]];

const MOST_OUTCOMES_REMEMBERED = 32;

export function insertPlacements(
  tables: Tables,
  revision: number,
  { set, split, items }: NonNullable<Changes['placements']>,
): void {
  const { sql, terms } = tables;
  sql.insert('placement_sets', ['name', 'split', 'added'], [set, split, revision]);
  const setNo = setNoOf(tables, set);
  // The first asset's placements may have begun in the batch before.
  let last = items[0]?.asset ?? -1;
  const begun = 'SELECT count(*) FROM placements WHERE set_no = @setNo AND asset = @last';
  let position = sql.value(begun, { setNo, last }) as number;

  const outcomes: [Outcome, term: number][] = [];
  const [marks, field] = [new BlockMarks(), fieldOf(setNo)];
  const cells: unknown[] = [];
  for (const { asset, partition, group = null, cause = null, exclusion = null, rule = null } of items) {
    if (asset !== last) [last, position] = [asset, 0];
    let known = outcomes.find(([[a, b, c]]) => a === partition && b === exclusion && c === rule);
    if (!known) {
      const outcome: Outcome = [partition, exclusion, rule];
      known = [outcome, terms.intern(JSON.stringify(outcome))];
      if (outcomes.length < MOST_OUTCOMES_REMEMBERED) outcomes.push(known);
    }
    cells.push(setNo, asset, known[1], position++, group, cause);
    marks.mark(field, partition ?? '', asset);
  }
  sql.insert('placements', ['set_no', ...COLUMNS], cells);
  saveMarks(tables, marks);
}

export function placementReads(tables: Tables): Pick<GraphReader, 'getPlacements' | 'listPlacements'> {
  const { sql, terms } = tables;
  const select = (clauses: string, parameters: Parameters): Placement[] => {
    const [assets, outcomes, positions, roots, causes] = sql.columns<Columns>(COLUMNS, clauses, parameters);
    return assets
      .map((_, row) => row)
      .sort((a, b) => assets[a]! - assets[b]! || positions[a]! - positions[b]!)
      .map((row) => storedPlacement(assets[row]!, roots[row]!, causes[row]!, terms.json(outcomes[row]!)));
  };
  return {
    async getPlacements(set, assets) {
      const clauses = `FROM placements WHERE set_no = @setNo AND asset IN ${listed('assets')}`;
      return allPerKey(assets, select(clauses, { setNo: setNoOf(tables, set), assets }), ({ asset }) => asset);
    },
    async listPlacements(set, { partition }, { after = -1, limit }) {
      const setNo = setNoOf(tables, set);
      const isFiltered = partition !== undefined;
      const scan = scanOf(tables, 'placements', 'asset', isFiltered ? [[fieldOf(setNo), [partition ?? '']]] : []);
      const inPartition = isFiltered ? 'AND (SELECT text ->> 0 FROM terms WHERE term = outcome) IS @partition' : '';
      const clauses = `FROM ${scan.from} WHERE set_no = @setNo AND ${scan.where} ${inPartition}
        ORDER BY ${scan.order} LIMIT @rows`;
      // Most assets have one placement, so one row more than the limit nearly always shows where the page ends.
      for (let rows = limit + 1; ; rows *= 2) {
        const found = select(clauses, { ...scan.parameters, setNo, partition, after, rows });
        let assets = 0;
        const end = found.findIndex(({ asset }, index) => asset !== found[index - 1]?.asset && ++assets > limit);
        if (end >= 0) return found.slice(0, end);
        if (found.length < rows) return found;
      }
    },
  };
}

function setNoOf({ sql }: Tables, set: string): number {
  return sql.value<number>('SELECT set_no FROM placement_sets WHERE name = @set', { set }) ?? -1;
}

function fieldOf(setNo: number): string {
  return `partition of ${setNo}`;
}
