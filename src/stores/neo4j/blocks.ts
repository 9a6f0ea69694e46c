import type { NodeNo } from '../../model/asset.js';
import { BLOCK_SIZE, type BlockMarks, type FacetChoice, facetText } from '../facets.js';
import { offsetOf, type Scope } from './scope.js';
import type { Run } from './server.js';

/** Node numbers from the first up to, but not including, the second. */
export type Range = [start: NodeNo, end: NodeNo];

/** Facets whose texts share an offset share their marks, which does no harm. */
export async function saveMarks(run: Run, marks: BlockMarks): Promise<void> {
  await run(
    `UNWIND $facets AS marked
      MERGE (facet:Facet {nameKey: $base + toInteger(marked[0])}) ON CREATE SET facet.catalog = $catalog, facet.blocks = []
      WITH facet, [block IN toIntegerList(marked[1]) WHERE NOT block IN facet.blocks] AS added WHERE size(added) > 0
      SET facet.blocks = facet.blocks + added`,
    { facets: [...marks].map(([facet, blocks]) => [offsetOf(facet), [...blocks]]) },
  );
}

/** The numbers above `after` in the blocks that are marked for every choice, ascending. */
export async function markedRanges(scope: Scope, choices: readonly FacetChoice[], after: NodeNo): Promise<Range[]> {
  const marked = await scope.list<[choice: number, blocks: number[]]>(
    `UNWIND range(0, size($offsets) - 1) AS choice UNWIND $offsets[choice] AS offset
      MATCH (facet:Facet {nameKey: $base + toInteger(offset)}) USING INDEX facet:Facet(nameKey)
      RETURN collect([choice, facet.blocks])`,
    { offsets: choices.map(([field, values]) => values.map((value) => offsetOf(facetText(field, value)))) },
  );
  const sets = choices.map(
    (_, index) => new Set(marked.flatMap(([choice, blocks]) => (choice === index ? blocks : []))),
  );
  const blocks = [...sets[0]!].filter((block) => sets.every((set) => set.has(block))).sort((a, b) => a - b);
  const ranges: Range[] = [];
  for (const block of blocks) {
    const [start, end] = [Math.max(block * BLOCK_SIZE, after + 1), (block + 1) * BLOCK_SIZE];
    const last = ranges.at(-1);
    if (last?.[1] === start) last[1] = end;
    else if (start < end) ranges.push([start, end]);
  }
  return ranges;
}

/** Matches as `n` the nodes in the range `span`. */
export const MATCH_SPAN = `MATCH (n:Node) USING INDEX n:Node(uid)
  WHERE n.uid >= $base + toInteger(span[0]) AND n.uid < $base + toInteger(span[1])`;

/**
 * Collects a value for each of the first `$limit` nodes in `$ranges` that are kept.
 * @param keep continues the `WHERE` clause on `n`.
 */
export function pageQuery(keep: string, value: string): string {
  return `UNWIND $ranges AS span
    CALL { WITH span ${MATCH_SPAN} ${keep} RETURN n ORDER BY n.uid LIMIT $limit }
    WITH n LIMIT $limit RETURN collect(${value})`;
}

export function countQuery(keep: string): string {
  return `UNWIND $ranges AS span ${MATCH_SPAN} ${keep} RETURN count(n)`;
}
