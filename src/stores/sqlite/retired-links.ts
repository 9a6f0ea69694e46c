import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import type { Origin } from '../../model/link.js';
import { CELL, type Run, type RunQuery } from './link-runs.js';
import { NO_COLLECTION } from './link-writes.js';
import { listed } from './schema.js';
import type { Tables } from './terms.js';

type Retirement = [from: NodeNo, to: NodeNo, kind: number, collection: string, revision: number];

/** The revision that retired the link which starts at this cell of the run, if one has. */
export type RetirementOf = (run: Run, start: number) => number | undefined;

/** Reads the retirements of the query's links, up to its revision. */
export function readRetirements({ sql, terms }: Tables, { at, side, nodes }: RunQuery): RetirementOf {
  const retirements = sql.json<Retirement>(
    `SELECT json_array(source, target, kind, collection, revision) FROM retired_links WHERE revision <= @at
      ${nodes ? `AND ${side === CELL.from ? 'source' : 'target'} IN ${listed('nodes')}` : ''}`,
    { at, nodes: nodes && [...nodes] },
  );
  if (retirements.length === 0) return () => undefined;
  const byEnds = groupBy(
    retirements.sort((a, b) => a[4] - b[4]),
    ([from, to]) => `${from} ${to}`,
  );
  const sources = new Set(retirements.map(([from]) => from));
  return ({ cells, added }, start) => {
    if (!sources.has(cells[start + CELL.from]!)) return undefined;
    const { collection: own = NO_COLLECTION } = terms.json<Origin>(cells[start + CELL.origin]!);
    return byEnds
      .get(`${cells[start + CELL.from]} ${cells[start + CELL.to]}`)
      ?.find(
        ([, , kind, collection, revision]) =>
          revision > added && kind === cells[start + CELL.kind] && collection === own,
      )?.[4];
  };
}
