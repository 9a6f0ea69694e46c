import { type Asset, collectionsOf } from '../../model/asset.js';
import type { SimilarityEdge } from '../../model/edge.js';
import type { Entity } from '../../model/entity.js';
import { compareText } from '../../model/order.js';
import type { Revision } from '../../model/revision.js';
import { assetPages, edgePages, entityPages } from './paging.js';
import type { View } from './view.js';

/** What a census tells apart. Erasure rewrites labels and types in past revisions, so it must hold neither. */
export type Sort =
  | { of: 'assets'; present: boolean; collections: string[] }
  | { of: 'entities'; kind: Entity['kind'] }
  | ({ of: 'edges'; reviewed: boolean } & Pick<SimilarityEdge, 'kind' | 'status'>);

type Stored = NonNullable<Revision['census']>;

/** Counts by sort. Each revision records the last one's with its own changes, so that a total takes one look-up. */
export class Census {
  readonly #counts = new Map<string, number>();

  addAssets(assets: readonly Asset[], by = 1): void {
    this.#addRuns(
      assets,
      by,
      (asset) => ({ of: 'assets', present: !asset.absent, collections: collectionsOf(asset).sort(compareText) }),
      (a, b) => a.collection === b.collection && a.absent === b.absent && a.listings === b.listings,
    );
  }

  addEntities(entities: readonly Entity[]): void {
    this.#addRuns(
      entities,
      1,
      ({ kind }) => ({ of: 'entities', kind }),
      (a, b) => a.kind === b.kind,
    );
  }

  addEdges(edges: readonly SimilarityEdge[], by = 1): void {
    this.#addRuns(
      edges,
      by,
      ({ kind, status, reviewed = false }) => ({ of: 'edges', kind, status, reviewed }),
      (a, b) => a.kind === b.kind && a.status === b.status && a.reviewed === b.reviewed,
    );
  }

  /** These counts on top of the view's. A catalog that has no census yet is counted through, this once. */
  async addedTo(view: View): Promise<Stored> {
    const stored = await censusAt(view);
    for (const [sort, count] of stored ?? []) this.#add(sort, count);
    if (!stored) {
      for await (const page of assetPages(view)) this.addAssets(page);
      for await (const page of entityPages(view)) this.addEntities(page);
      for await (const page of edgePages(view)) this.addEdges(page);
    }
    return [...this.#counts].filter(([, count]) => count !== 0).sort(([a], [b]) => compareText(a, b));
  }

  /** Neighbours are nearly always alike, and spelling out the sort of each would slow an ingest. */
  #addRuns<Item>(
    items: readonly Item[],
    by: number,
    sortOf: (item: Item) => Sort,
    areAlike: (a: Item, b: Item) => boolean,
  ): void {
    for (let [start, end] = [0, 1]; start < items.length; start = end++) {
      while (end < items.length && areAlike(items[start]!, items[end]!)) end++;
      this.#add(JSON.stringify(sortOf(items[start]!)), by * (end - start));
    }
  }

  #add(sort: string, count: number): void {
    this.#counts.set(sort, (this.#counts.get(sort) ?? 0) + count);
  }
}

export async function censusAt({ graph, at }: View): Promise<Stored | undefined> {
  return at === 0 ? [] : (await graph.listRevisions({ after: at - 1, limit: 1 }))[0]!.census;
}
