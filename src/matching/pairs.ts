import { UnionFind } from '../grouping/union-find.js';
import { valueFor } from '../model/batches.js';
import { compareText } from '../model/order.js';
import { connectedSets } from './connected-sets.js';
import type { Certainty, Pair } from './match.js';

const CERTAINTIES: readonly Certainty[] = ['SAME', 'LOOK_CLOSER', 'UNCLEAR', 'DIFFERENT'];

export function pairName(a: string, b: string): string {
  return a < b ? `${a} ${b}` : `${b} ${a}`;
}

export function isSameCopy({ kind, certainty }: Pair): boolean {
  return kind === 'COPY' && certainty === 'SAME';
}

/** Whether two pictures show one thing, be they copies or not. A mosaic and its parts do not. */
export function isAlike({ kind }: Pair): boolean {
  return kind !== 'CONTAINS';
}

export function setsOf(pairs: readonly Pair[]): string[][] {
  return connectedSets(pairs.map(({ a, b }) => [a, b]));
}

/** The surest pairs first, and of those the most alike. The order is total. */
export function bestFirst(pairs: readonly Pair[]): Pair[] {
  return pairs.toSorted(
    (first, second) =>
      CERTAINTIES.indexOf(first.certainty) - CERTAINTIES.indexOf(second.certainty) ||
      first.residual - second.residual ||
      compareText(first.a, second.a) ||
      compareText(first.b, second.b),
  );
}

function numbered(pairs: readonly Pair[]): { numberOf: (key: string) => number; sets: UnionFind } {
  const numbers = new Map<string, number>();
  return { numberOf: (key) => valueFor(numbers, key, () => numbers.size), sets: new UnionFind(2 * pairs.length) };
}

/** The best pairs that connect all that these do, and no more. */
export function spanningForest(pairs: readonly Pair[]): Pair[] {
  const { numberOf, sets } = numbered(pairs);
  return bestFirst(pairs).filter(({ a, b }) => sets.join(numberOf(a), numberOf(b)));
}

/**
 * Doubts each sure copy that would join two pictures known to differ. A crop or a thumbnail can leave out the very
 * thing that tells two pictures apart, and so pass for a copy of both. The better matches are kept.
 */
export function withoutContradictions(pairs: readonly Pair[]): Pair[] {
  const { numberOf, sets } = numbered(pairs);
  const differsFrom = new Map<number, number[]>();
  const listOf = (set: number): number[] => valueFor(differsFrom, set, () => []);
  for (const { a, b, kind, certainty } of pairs) {
    if (kind === 'CONTAINS' || certainty !== 'DIFFERENT') continue;
    listOf(numberOf(a)).push(numberOf(b));
    listOf(numberOf(b)).push(numberOf(a));
  }
  return bestFirst(pairs).map((pair) => {
    if (!isSameCopy(pair)) return pair;
    const ends = [sets.find(numberOf(pair.a)), sets.find(numberOf(pair.b))];
    const [fewer, more] = ends.sort((first, second) => listOf(first).length - listOf(second).length) as [
      number,
      number,
    ];
    if (fewer === more) return pair;
    if (listOf(fewer).some((other) => sets.find(other) === more)) return { ...pair, certainty: 'UNCLEAR' };
    const merged = listOf(more);
    for (const other of listOf(fewer)) merged.push(other);
    sets.join(fewer, more);
    differsFrom.set(sets.find(more), merged);
    return pair;
  });
}

/** Up to this many pictures keep every edge between them. */
const LARGEST_FULL_SET = 64;

/** Of a large set of copies, keeps only the pairs that hold it together: more would tell nothing new. */
export function thinned(pairs: readonly Pair[]): Pair[] {
  const alike = pairs.filter(isAlike);
  const crowded = new Set(setsOf(alike).flatMap((set) => (set.length > LARGEST_FULL_SET ? set : [])));
  const isCrowded = (pair: Pair): boolean => isAlike(pair) && crowded.has(pair.a);
  const needed = new Set(spanningForest(alike.filter((pair) => isCrowded(pair) && pair.kind === 'COPY')));
  return pairs.filter((pair) => !isCrowded(pair) || pair.kind === 'RELATED' || needed.has(pair));
}
