import type { NodeNo } from '../../model/asset.js';
import type { LinkDetail } from '../../model/link.js';
import { BLOCK_SIZE } from '../facets.js';
import type { Connection } from './connection.js';
import { listed } from './schema.js';
import type { Tables } from './terms.js';

/*
 * Links are stored packed, in runs that never change: a row for each would take ten times as long to write and read.
 * A revision stores its links twice, sorted by each end. A run holds links whose end lies in one block of nodes.
 */

/** A link's cells, as 32-bit little-endian integers. `kind` and `origin` are terms, and `detail` an index. */
export const CELL = { from: 0, to: 1, kind: 2, status: 3, origin: 4, row: 5, detail: 6 } as const;
export const CELLS_PER_LINK = 7;
/** In `row` and `detail`. */
export const NONE = -1;

export type End = typeof CELL.from | typeof CELL.to;

/** Four runs fill a page. */
const LINKS_PER_RUN = 144;

export interface Run {
  added: number;
  cells: Int32Array;
  /** A JSON array of `LinkDetail`. */
  details: string | null;
}

export function insertRuns({ sql }: Tables, revision: number, cells: Int32Array, details: readonly LinkDetail[]): void {
  const columns = ['side', 'block', 'first', 'last', 'added', 'kind', 'cells', 'details'];
  const packed = new Int32Array(LINKS_PER_RUN * CELLS_PER_LINK);
  for (const side of [CELL.from, CELL.to]) {
    const order = orderBy(cells, side);
    const endOf = (position: number): NodeNo => cells[order[position]! + side]!;
    for (let position = 0; position < order.length; ) {
      const first = endOf(position);
      const block = Math.floor(first / BLOCK_SIZE);
      const own: LinkDetail[] = [];
      let kind: number | null = cells[order[position]! + CELL.kind]!;
      let length = 0;
      for (
        ;
        position < order.length && length < packed.length && endOf(position) < (block + 1) * BLOCK_SIZE;
        position++
      ) {
        const start = order[position]!;
        for (let cell = 0; cell < CELL.detail; cell++) packed[length++] = cells[start + cell]!;
        if (cells[start + CELL.kind] !== kind) kind = null;
        const detail = cells[start + CELL.detail]!;
        packed[length++] = detail === NONE ? NONE : own.push(details[detail]!) - 1;
      }
      const bytes = new Uint8Array(packed.buffer, 0, length * packed.BYTES_PER_ELEMENT);
      const text = own.length > 0 ? JSON.stringify(own) : null;
      sql.insert('link_runs', columns, [side, block, first, endOf(position - 1), revision, kind, bytes, text]);
    }
  }
}

/** Where each link starts, in order of one end. A radix sort, so one new link costs as little in a large catalog. */
function orderBy(cells: Int32Array, side: End): Int32Array {
  const bits = 11;
  const mask = (1 << bits) - 1;
  let order = new Int32Array(cells.length / CELLS_PER_LINK).map((_, link) => link * CELLS_PER_LINK);
  let ends = order.map((start) => cells[start + side]!);
  const largest = ends.reduce((most, end) => Math.max(most, end), 0);
  for (let shift = 0; largest >= 2 ** shift; shift += bits) {
    const starts = new Int32Array(mask + 2);
    for (let link = 0; link < ends.length; link++) starts[((ends[link]! >> shift) & mask) + 1]!++;
    for (let digit = 1; digit <= mask; digit++) starts[digit]! += starts[digit - 1]!;
    const [nextOrder, nextEnds] = [new Int32Array(order.length), new Int32Array(order.length)];
    for (let link = 0; link < ends.length; link++) {
      const place = starts[(ends[link]! >> shift) & mask]!++;
      nextOrder[place] = order[link]!;
      nextEnds[place] = ends[link]!;
    }
    [order, ends] = [nextOrder, nextEnds];
  }
  return order;
}

/** The links that hold or once held at `at`, found by one end. */
export interface RunQuery {
  at: number;
  side: End;
  /** Those with that end among these; by default, all. */
  nodes?: ReadonlySet<NodeNo>;
  /** Terms. Runs that hold other kinds as well are still given whole. */
  kinds?: readonly number[];
}

const SELECT_RUN = 'SELECT added, cells, details FROM link_runs';
type RunRow = [added: number, cells: Uint8Array, details: string | null];

const HOLDS_NODE = `side = @side AND block = value / ${BLOCK_SIZE} AND last >= value AND first <= value AND added <= @at`;

/** The runs that may hold such a link, each read only when it is reached. */
export function* runsOf({ sql }: Tables, { at, side, nodes, kinds }: RunQuery): Generator<Run> {
  const select = nodes
    ? `SELECT link_runs.rowid FROM ${listed('nodes')} CROSS JOIN link_runs WHERE ${HOLDS_NODE}`
    : 'SELECT rowid FROM link_runs WHERE side = @side AND added <= @at';
  const ofKinds = kinds ? `AND (kind IS NULL OR kind IN ${listed('kinds')})` : '';
  const query = `${SELECT_RUN} WHERE rowid IN (${select} ${ofKinds})`;
  for (const row of sql.rows<RunRow>(query, { at, side, nodes: nodes && [...nodes], kinds })) yield runOf(row);
}

export function runAt(sql: Connection, id: number): Run {
  return runOf(sql.row(`${SELECT_RUN} WHERE rowid = @id`, { id }));
}

function runOf([added, bytes, details]: RunRow): Run {
  // Copied, since a buffer need not start at a multiple of four.
  return { added, cells: new Int32Array(new Uint8Array(bytes).buffer), details };
}

/** The nodes with enough runs to hold more than `most` links that lead to them. It reads only the index. */
export function nodesWithRunsFor({ sql }: Tables, at: number, nodes: readonly NodeNo[], most: number): NodeNo[] {
  const query = `SELECT value FROM json_each(@nodes)
    WHERE EXISTS (SELECT 1 FROM link_runs WHERE ${HOLDS_NODE} LIMIT 1 OFFSET @runs)`;
  return sql.column(query, { at, side: CELL.to, nodes, runs: Math.floor(most / LINKS_PER_RUN) });
}
