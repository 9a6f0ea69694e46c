import { BLOCK_SIZE, type BlockMarks, type FacetChoice, facetText } from '../facets.js';
import { distinct } from '../lookups.js';
import type { Parameters } from './connection.js';
import { listed } from './schema.js';
import type { Tables } from './terms.js';

export function saveMarks({ sql, terms }: Tables, marks: BlockMarks): void {
  const cells: number[] = [];
  for (const [facet, blocks] of marks) {
    const tag = terms.intern(facet);
    for (const block of blocks) cells.push(tag, block);
  }
  sql.insert('blocks', ['tag', 'block'], cells);
  sql.insert('used_blocks', ['block'], distinct([...marks].flatMap(([, blocks]) => [...blocks])));
}

/** The parts of a query over the rows numbered above `@after`, in order. */
export interface Scan {
  from: string;
  where: string;
  order: string;
  parameters: Parameters;
}

/** Scans the blocks that are marked for every choice: the whole table where there is none. */
export function scanOf({ terms }: Tables, table: string, no: string, choices: readonly FacetChoice[]): Scan {
  if (choices.length === 0) return { from: table, where: `${no} > @after`, order: no, parameters: {} };
  const tags = choices.map(([field, values]) => values.map((value) => terms.find(facetText(field, value))));
  // One tag's blocks come in order, so a page stops early. Those of several would have to be sorted first.
  const isSingle = tags[0]!.length === 1;
  const blocks = isSingle ? '(SELECT block FROM blocks WHERE tag = @tag)' : 'used_blocks';
  const isMarked = tags.map(
    (_, index) => `(SELECT 1 FROM blocks WHERE tag IN ${listed(`tags${index}`)} AND block = marked.block)`,
  );
  const conditions = [
    `marked.block >= CAST(@after AS INTEGER) / ${BLOCK_SIZE}`,
    `${no} >= max(marked.block * ${BLOCK_SIZE}, @after + 1) AND ${no} < (marked.block + 1) * ${BLOCK_SIZE}`,
    ...isMarked.slice(isSingle ? 1 : 0),
  ];
  return {
    from: `${blocks} AS marked CROSS JOIN ${table}`,
    where: conditions.join(' AND '),
    order: `marked.block, ${no}`,
    parameters: { tag: tags[0]![0], ...Object.fromEntries(tags.map((list, index) => [`tags${index}`, list])) },
  };
}
