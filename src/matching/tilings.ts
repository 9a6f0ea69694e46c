import { groupBy } from '../model/batches.js';
import { invert } from './affine.js';
import type { Pair } from './match.js';
import { areaWithin, boxAround, intersection, mapped, type Polygon, WHOLE } from './polygon.js';

/** A tile takes no more than this share of its picture. */
const LARGEST_TILE_SHARE = 0.45;

/** As a share of the picture: how near a tile comes to two of its borders, and how much two tiles may have in common. */
const SLACK = 0.02;

/**
 * Turns copies into `CONTAINS` where they tile a picture: two or more fill different corners of it. Seams between busy
 * or like-toned panels can go unseen, and as crops the panels would join unrelated pictures.
 */
export function withTilesContained(pairs: readonly Pair[]): Pair[] {
  const tiles = pairs.flatMap((pair) => {
    const { a, b, kind, shares, matrix } = pair;
    if (kind === 'RELATED' || Math.min(...shares) > LARGEST_TILE_SHARE) return [];
    const [holder, toHolder] = shares[0] < shares[1] ? [a, invert(matrix)] : [b, matrix];
    const part = intersection(mapped(WHOLE, toHolder), WHOLE);
    return fillsCorner(part) ? [{ pair, holder, part }] : [];
  });
  const contained = new Set<Pair>();
  for (const held of groupBy(tiles, ({ holder }) => holder).values()) {
    if (held.every(({ part }) => areaWithin(intersection(part, held[0]!.part)) > SLACK)) continue;
    for (const { pair } of held) contained.add(pair);
  }
  return pairs.map((pair) => (contained.has(pair) ? { ...pair, kind: 'CONTAINS' } : pair));
}

function fillsCorner(part: Polygon): boolean {
  const { left, top, right, bottom } = boxAround(part);
  return Math.min(left, 1 - right) <= SLACK && Math.min(top, 1 - bottom) <= SLACK;
}
