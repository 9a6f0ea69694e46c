import type { NodeNo } from '../../model/asset.js';
import { batchesOf, groupBy } from '../../model/batches.js';
import { BLOCK_SIZE, type BlockMarks, type FacetChoice, facetText } from '../facets.js';
import { offsetOf, type Scope } from './scope.js';
import type { Run } from './server.js';

/** Nodes, or blocks of them, from the first up to but not including the second. */
export type Range = [start: number, end: number];

/** Facets whose texts share an offset share their marks, which does no harm. */
export async function saveMarks(run: Run, marks: BlockMarks): Promise<void> {
  const added = groupBy(marks, ([facet]) => offsetOf(facet));
  const stored = await readStretches(run, [...added.keys()]);
  const facets = [...added].map(([offset, alike]) => {
    const blocks = alike.flatMap(([, some]) => Array.from(some, (block): Range => [block, block + 1]));
    return [offset, unionOf([...(stored.get(offset) ?? []), ...blocks]).flat()];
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
  const stored = await readStretches(scope.run, offsets.flat());
  return offsets
    .map((choice) => unionOf(choice.flatMap((offset) => stored.get(offset) ?? [])))
    .reduce(overlapOf)
    .map(([start, end]): Range => [Math.max(start * BLOCK_SIZE, after + 1), end * BLOCK_SIZE])
    .filter(([start, end]) => start < end);
}

/** A facet keeps the start and end of each unbroken stretch of blocks, so a common one is as small as a rare one. */
async function readStretches(run: Run, offsets: readonly number[]): Promise<Map<number, Range[]>> {
  const [facets] = await run<[offset: number, stretches: number[]][]>(
    `UNWIND $offsets AS offset MATCH (facet:Facet {nameKey: $base + toInteger(offset)}) USING INDEX facet:Facet(nameKey)
      RETURN collect([offset, coalesce(facet.stretches, [])])`,
    { offsets },
  );
  return new Map(facets!.map(([offset, stretches]) => [offset, [...batchesOf(stretches, 2)] as Range[]]));
}

/** Ascending, with those that meet joined. */
function unionOf(ranges: readonly Range[]): Range[] {
  const union: Range[] = [];
  for (const [start, end] of ranges.toSorted(([a], [b]) => a - b)) {
    const last = union.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else union.push([start, end]);
  }
  return union;
}

/** Of two unions. */
function overlapOf(a: readonly Range[], b: readonly Range[]): Range[] {
  const overlap: Range[] = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    const [start, end] = [Math.max(a[i]![0], b[j]![0]), Math.min(a[i]![1], b[j]![1])];
    if (start < end) overlap.push([start, end]);
    if (a[i]![1] === end) i++;
    else j++;
  }
  return overlap;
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
