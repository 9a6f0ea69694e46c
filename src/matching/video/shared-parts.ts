import { groupBy } from '../../model/batches.js';
import { connectedSets } from '../connected-sets.js';

/** Two assets that surely share footage. Where `isPart`, `b` is a still or an excerpt of `a`. */
export interface Holding {
  a: number;
  b: number;
  isPart: boolean;
}

/**
 * The holdings of each part that is held by recordings which are otherwise unrelated: neither copies of each other,
 * nor overlapping, nor one an excerpt of the other.
 */
export function sharedParts<Each extends Holding>(holdings: readonly Each[]): Each[] {
  const wholes = connectedSets(holdings.map(({ a, b, isPart }) => (isPart ? [a] : [a, b])));
  const familyOf = new Map(wholes.flatMap((set) => set.map((no) => [no, set[0]!] as const)));
  const family = (no: number): number => familyOf.get(no) ?? no;
  // A part and its own copies stand or fall together.
  const open = groupBy(
    holdings.filter(({ a, b, isPart }) => isPart && family(a) !== family(b)),
    ({ b }) => family(b),
  );
  const shared: Each[] = [];
  for (let before = -1; shared.length > before; ) {
    before = shared.length;
    for (const [part, own] of open) {
      const holders = new Set(own.map(({ a }) => family(a)));
      const within = [...holders].map((holder) => [holder, ...(open.get(holder) ?? []).map(({ a }) => family(a))]);
      if (holders.size === 1 || connectedSets(within).length === 1) continue;
      shared.push(...own);
      open.delete(part);
    }
  }
  return shared;
}
