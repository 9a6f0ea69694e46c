import type { NodeNo } from '../model/asset.js';
import type { EvidencePair, EvidenceTable } from '../model/audit.js';
import { statusUnder } from '../model/claim.js';
import type { SimilarityEdge } from '../model/edge.js';
import { compareText } from '../model/order.js';
import { countOf, formatCount, listOf } from '../model/phrases.js';
import { formatShare } from '../model/share.js';
import type { Boundary } from './boundary.js';
import type { Subject } from './check.js';
import { twinsOf } from './families.js';
import type { Seat, SharedKey } from './sharing.js';

export const MOST_PAIRS = 24;
const MOST_ROWS = 30;
const MOST_SHARES = 3;

/** A table of the first few items. */
export function tableOf<Item>(
  columns: string[],
  items: readonly Item[],
  rowOf: (item: Item) => (string | number)[],
): EvidenceTable {
  return { columns, rows: items.slice(0, MOST_ROWS).map(rowOf), rowCount: items.length };
}

export function pairOf(boundary: Boundary, a: Seat, b: Seat, relation: string): EvidencePair {
  return { a: boundary.named(a.asset, a.partition), b: boundary.named(b.asset, b.partition), relation };
}

/** For each of the first few keys, an asset from its first partition and one from its last. */
export function sharedPairs(
  boundary: Boundary,
  shared: readonly SharedKey[],
  relationOf: (key: SharedKey) => string,
): EvidencePair[] {
  return shared.slice(0, MOST_PAIRS).map((key) => pairOf(boundary, key.sides[0]!, key.sides.at(-1)!, relationOf(key)));
}

/** The first few keys with their assets in each partition. */
export function sharedTable(
  boundary: Boundary,
  heading: string,
  shared: readonly SharedKey[],
  nameOf: (key: NodeNo) => string,
): EvidenceTable {
  return tableOf([heading, ...boundary.partitions], shared, ({ key, sides }) => [
    nameOf(key),
    ...boundary.partitions.map((_, partition) => sides.find((side) => side.partition === partition)?.count ?? 0),
  ]);
}

/** The strongest few edges as pairs, each with its review. */
export function edgePairs({ boundary, reviews }: Subject, edges: readonly SimilarityEdge[]): EvidencePair[] {
  const strongest = edges.toSorted((x, y) => y.score - x.score || compareText(x.id, y.id)).slice(0, MOST_PAIRS);
  return strongest.map((stored) => {
    const { a, b, ...edge } = stored;
    const pair = pairOf(boundary, ...seatsAcross(boundary, a, b), edge.evidence);
    pair.edge = { ...edge, status: statusUnder(boundary.claim, stored) };
    const review = reviews.get(edge.id);
    if (review && review.verdict !== 'undo') {
      const { verdict, reviewer, at, reason } = review;
      pair.review = { verdict, reviewer, at, ...(reason !== undefined && { reason }) };
    }
    return pair;
  });
}

/** The two ends in different partitions, where need be through identical files, which look and align the same. */
function seatsAcross(boundary: Boundary, a: NodeNo, b: NodeNo): [Seat, Seat] {
  for (const first of twinsOf(boundary, a)) {
    const second = twinsOf(boundary, b).find(({ partition }) => partition !== first.partition);
    if (second) return [first, second];
  }
  return [boundary.seatOf(a), boundary.seatOf(b)];
}

/** "251 of 394 test assets (63.7%) and 3 of 80 val assets (3.8%)". A partition with none is left out. */
export function listShares(partitions: readonly { name: string; count: number; total: number }[]): string {
  const parts = partitions
    .filter(({ count }) => count > 0)
    .map(
      ({ name, count, total }) =>
        `${formatCount(count)} of ${countOf(total, `${name} asset`)} (${formatShare(count / total)})`,
    );
  return parts.length > MOST_SHARES
    ? `${parts.slice(0, MOST_SHARES).join(', ')} and some of ${countOf(parts.length - MOST_SHARES, 'more partition')}`
    : listOf(parts);
}

/** `listShares` for lists of assets by partition. */
export function describeShares({ partitions, members }: Boundary, found: readonly ArrayLike<NodeNo>[]): string {
  return listShares(partitions.map((name, i) => ({ name, count: found[i]!.length, total: members[i]!.length })));
}

/** "12 of 300 assets", or "all 300 assets". */
export function someOf({ placed }: Boundary, { length }: ArrayLike<NodeNo>): string {
  return `${length === placed.length ? 'all' : `${formatCount(length)} of`} ${countOf(placed.length, 'asset')}`;
}
