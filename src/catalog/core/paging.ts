import type { Asset } from '../../model/asset.js';
import type { SimilarityEdge } from '../../model/edge.js';
import type { Entity } from '../../model/entity.js';
import type { Placement } from '../../model/split.js';
import type { AssetFilter, EdgeFilter, EntityFilter, Page } from '../../stores/graph-store.js';
import type { View } from './view.js';

const PAGE_SIZE = 20_000;

/** Reads a whole list, or the first `most` of it, a page at a time. */
export async function* pagesOf<Item, Cursor>(
  list: (page: Page<Cursor>) => Promise<Item[]>,
  cursorOf: (item: Item) => Cursor,
  most = Number.POSITIVE_INFINITY,
): AsyncGenerator<Item[]> {
  for (let after: Cursor | undefined, left = most; left > 0; left -= PAGE_SIZE) {
    const items = await list({ after, limit: Math.min(left, PAGE_SIZE) });
    if (items.length > 0) yield items;
    if (items.length < PAGE_SIZE) return;
    after = cursorOf(items.at(-1) as Item);
  }
}

export async function allOf<Item>(pages: AsyncIterable<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pages) for (const item of page) items.push(item);
  return items;
}

export function assetPages({ graph, at }: View, filter: AssetFilter = {}): AsyncGenerator<Asset[]> {
  return pagesOf(
    (page: Page<number>) => graph.listAssets(at, filter, page),
    ({ no }) => no,
  );
}

export function entityPages({ graph, at }: View, filter: EntityFilter = {}): AsyncGenerator<Entity[]> {
  return pagesOf(
    (page: Page<number>) => graph.listEntities(at, filter, page),
    ({ no }) => no,
  );
}

export function edgePages(
  { graph, at }: View,
  filter: EdgeFilter = {},
  most?: number,
): AsyncGenerator<SimilarityEdge[]> {
  return pagesOf(
    (page: Page<string>) => graph.listEdges(at, filter, page),
    ({ id }) => id,
    most,
  );
}

export function placementPages({ graph }: View, set: string): AsyncGenerator<Placement[]> {
  return pagesOf(
    (page: Page<number>) => graph.listPlacements(set, {}, page),
    ({ asset }) => asset,
  );
}
