import type { NodeNo } from '../../model/asset.js';
import { batchesOf, groupBy } from '../../model/batches.js';
import { BLOCK_SIZE, type BlockMarks, type FacetChoice, facetText } from '../facets.js';
import { offsetOf, type Scope } from './scope.js';
import type { Run } from './server.js';

/** Node numbers from the first up to, but not including, the second. */
export type Range = [start: NodeNo, end: NodeNo];

/** Facets whose texts share an offset share their marks, which does no harm. */
export async function saveMarks(run: Run, marks: BlockMarks): Promise<void> {
  const added = groupBy(marks, ([facet]) => offsetOf(facet));
  const stored = await readBlocks(run, [...added.keys()]);
  const facets = [...added].map(([offset, alike]) => {
    const blocks = new Set([...(stored.get(offset) ?? []), ...alike.flatMap(([, some]) => [...some])]);
    return [offset, stretchesOf(blocks).flat()];
  });
  await run(
    `UNWIND $facets AS marked MERGE (facet:Facet {nameKey: $base + toInteger(marked[0])})
      SET facet.catalog = $catalog, facet.stretches = toIntegerList(marked[1])`,
    { facets },
  );
}

/** The numbers above `after` in the blocks that are marked for every choice, ascending. */
export async function markedRanges(scope: Scope, choices: readonly FacetChoice[], after: NodeNo): Promise<Range[]> {
  const offsets = choices.map(([field, values]) => values.map((value) => offsetOf(facetText(field, value))));
  const stored = await readBlocks(scope.run, offsets.flat());
  const [first, ...others] = offsets.map((choice) => new Set(choice.flatMap((offset) => stored.get(offset) ?? [])));
  return stretchesOf([...first!].filter((block) => others.every((blocks) => blocks.has(block))))
    .map(([start, end]): Range => [Math.max(start * BLOCK_SIZE, after + 1), end * BLOCK_SIZE])
    .filter(([start, end]) => start < end);
}

/** A facet keeps the start and end of each unbroken stretch of blocks, so a common one is as small as a rare one. */
function stretchesOf(blocks: Iterable<number>): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  for (const block of Int32Array.from(blocks).sort()) {
    const last = stretches.at(-1);
    if (last?.[1] === block) last[1]++;
    else stretches.push([block, block + 1]);
  }
  return stretches;
}

async function readBlocks(run: Run, offsets: readonly number[]): Promise<Map<number, number[]>> {
  const [facets] = await run<[offset: number, stretches: number[]][]>(
    `UNWIND $offsets AS offset MATCH (facet:Facet {nameKey: $base + toInteger(offset)}) USING INDEX facet:Facet(nameKey)
      RETURN collect([offset, coalesce(facet.stretches, [])])`,
    { offsets },
  );
  return new Map(
    facets!.map(([offset, stretches]) => {
      const blocks: number[] = [];
      for (const [start, end] of batchesOf(stretches, 2))
        for (let block = start!; block < end!; block++) blocks.push(block);
      return [offset, blocks];
    }),
  );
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
