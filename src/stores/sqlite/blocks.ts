import type { NodeNo } from '../../model/asset.js';
import type { Tables } from './terms.js';

const BLOCK_SIZE = 256;

/**
 * A coarse index: for each tag, such as a label, the blocks of node numbers in which some row has had it. It takes a
 * small part of an ordinary index's time to write, and lets a filtered list skip all other blocks. It may name blocks
 * with no match, so queries still test each row, and nothing is ever removed from it.
 */
export class BlockMarks {
  readonly #blocks = new Map<string, Map<string, Set<number>>>();

  mark(field: string, value: string, no: NodeNo): void {
    const byValue = this.#blocks.get(field) ?? this.#blocks.set(field, new Map()).get(field)!;
    const blocks = byValue.get(value) ?? byValue.set(value, new Set()).get(value)!;
    blocks.add(Math.floor(no / BLOCK_SIZE));
  }

  save({ sql, terms }: Tables): void {
    const cells: number[] = [];
    for (const [field, byValue] of this.#blocks) {
      for (const [value, blocks] of byValue) {
        const tag = terms.intern(tagText(field, value));
        for (const block of blocks) cells.push(tag, block);
      }
    }
    sql.insert('blocks', ['tag', 'block'], cells);
  }
}

/** The parts of a query over the rows numbered above `@after`, in order. */
export interface Scan {
  from: string;
  where: string;
  order: string;
  parameters: { tag?: number; tags?: number[] };
}

/** Scans the whole table or, given a field, the blocks marked with any of its values. */
export function scanOf({ terms }: Tables, table: string, no: string, marked?: [string, readonly string[]]): Scan {
  if (!marked) return { from: table, where: `${no} > @after`, order: no, parameters: {} };
  const tags = marked[1].map((value) => terms.find(tagText(marked[0], value)));
  const blocks =
    tags.length === 1
      ? '(SELECT block FROM blocks WHERE tag = @tag)'
      : '(SELECT DISTINCT block FROM blocks WHERE tag IN (SELECT value FROM json_each(@tags)) ORDER BY block LIMIT -1)';
  return {
    from: `${blocks} CROSS JOIN ${table}`,
    where: `block >= CAST(@after AS INTEGER) / ${BLOCK_SIZE}
      AND ${no} >= max(block * ${BLOCK_SIZE}, @after + 1) AND ${no} < (block + 1) * ${BLOCK_SIZE}`,
    order: `block, ${no}`,
    parameters: { tag: tags[0], tags },
  };
}

function tagText(field: string, value: string): string {
  return `${field}=${value}`;
}
