import type { Asset, NodeNo } from '../../model/asset.js';
import { batchesOf } from '../../model/batches.js';
import type { DocumentType } from '../../model/document.js';
import type { SimilarityEdge } from '../../model/edge.js';
import type { Entity } from '../../model/entity.js';
import type { Link, LinkKey } from '../../model/link.js';
import type { Placement } from '../../model/split.js';
import type { Changes, Lease } from '../../stores/graph-store.js';
import type { Catalog } from './catalog.js';
import { Census } from './census.js';
import { withLease } from './lease.js';
import { type View, viewOf } from './view.js';

/** Items per transaction. */
export const BATCH_SIZE = 10_000;

/** Past this many touched nodes, regrouping from scratch is quicker than following each. */
const MOST_TOUCHED_NODES = 20_000;

/**
 * The revision being written. Nobody sees it until it is published, not even its writer: read through `base`.
 * Write nodes before the links to them, and each item at most once.
 */
export class Draft {
  readonly number: number;
  #nodeCount: number;
  #touched: Set<NodeNo> | null = new Set();
  #isEmpty = true;
  readonly #census = new Census();
  readonly #endedEdges = new Set<string>();

  constructor(
    /** The catalog at head, which cannot move while this draft is open. */
    readonly base: View,
    private readonly lease: Lease,
    private readonly signal?: AbortSignal,
  ) {
    this.number = base.at + 1;
    this.#nodeCount = base.nodeCount;
  }

  /** The number for a new node. Number new assets in ID order, and new entities in order of kind and key. */
  nextNodeNo(): NodeNo {
    return this.#nodeCount++;
  }

  addEntities(entities: Iterable<Entity>): Promise<void> {
    return this.#write(entities, (newEntities) => {
      this.#census.addEntities(newEntities);
      return { newEntities };
    });
  }

  addAssets(assets: Iterable<Asset>): Promise<void> {
    return this.#write(assets, (newAssets) => {
      this.#noteAssets(newAssets);
      return { newAssets };
    });
  }

  changeAssets(assets: Iterable<Asset>): Promise<void> {
    return this.#write(assets, async (changedAssets) => {
      const nos = changedAssets.map(({ no }) => no);
      this.#census.addAssets((await this.base.graph.getAssets(this.base.at, nos)) as Asset[], -1);
      this.#noteAssets(changedAssets);
      return { changedAssets };
    });
  }

  retireLinks(links: Iterable<LinkKey>): Promise<void> {
    return this.#write(links, (retiredLinks) => {
      this.#touch(retiredLinks, ({ from, to }) => [from, to]);
      return { retiredLinks };
    });
  }

  addLinks(links: Iterable<Link>): Promise<void> {
    return this.#write(links, (newLinks) => {
      this.#touch(newLinks, ({ from, to }) => [from, to]);
      return { newLinks };
    });
  }

  retireEdges(edges: Iterable<SimilarityEdge>): Promise<void> {
    return this.#write(edges, async (batch) => {
      await this.#noteEndedEdges(batch);
      return { retiredEdges: batch.map(({ id }) => id) };
    });
  }

  /** Adds edges, or new versions of them. */
  putEdges(edges: Iterable<SimilarityEdge>): Promise<void> {
    return this.#write(edges, async (batch) => {
      await this.#noteEndedEdges(batch);
      this.#census.addEdges(batch);
      return { edges: batch };
    });
  }

  /** Adds documents or new versions of them. An undefined body retires the document. */
  putDocuments<Body>(
    type: DocumentType<Body>,
    entries: Iterable<[name: string, body: Body | undefined]>,
  ): Promise<void> {
    return this.#write(entries, (batch) => ({ documents: batch.map(([name, body]) => ({ type, name, body })) }));
  }

  /**
   * Stores a split's placements, which must come in asset order.
   * @returns the name of the set, for the split's header.
   */
  async addPlacements(split: string, placements: Iterable<Placement>): Promise<string> {
    const set = `${split}@${this.number}`;
    await this.#write(placements, (items) => ({ placements: { set, split, items } }));
    return set;
  }

  async #write<Item>(items: Iterable<Item>, changesOf: (batch: Item[]) => Changes | Promise<Changes>): Promise<void> {
    for (const batch of batchesOf(items, BATCH_SIZE)) {
      this.signal?.throwIfAborted();
      this.#isEmpty = false;
      await this.base.catalog.graph.write(this.lease, this.number, await changesOf(batch));
    }
  }

  #noteAssets(assets: readonly Asset[]): void {
    this.#census.addAssets(assets);
    this.#touch(assets, ({ no }) => [no]);
  }

  /** The earlier versions of these, if any. One that is retired and then put anew has still ended only once. */
  async #noteEndedEdges(edges: readonly SimilarityEdge[]): Promise<void> {
    const ids = edges.map(({ id }) => id);
    for (const earlier of await this.base.graph.getEdges(this.base.at, ids)) {
      if (!earlier || this.#endedEdges.has(earlier.id)) continue;
      this.#endedEdges.add(earlier.id);
      this.#census.addEdges([earlier], -1);
    }
    this.#touch(edges, ({ a, b }) => [a, b]);
  }

  #touch<Item>(items: readonly Item[], nodesOf: (item: Item) => NodeNo[]): void {
    if (!this.#touched) return;
    for (const item of items) for (const no of nodesOf(item)) this.#touched.add(no);
    if (this.#touched.size > MOST_TOUCHED_NODES) this.#touched = null;
  }

  /** @returns the catalog's revision afterwards: a draft with nothing in it is not published. */
  async publish(action: string): Promise<number> {
    if (this.#isEmpty) return this.base.at;
    await this.base.catalog.graph.publish(this.lease, {
      number: this.number,
      nodeCount: this.#nodeCount,
      at: new Date().toISOString(),
      action,
      touched: this.#touched && [...this.#touched].sort((a, b) => a - b),
      census: await this.#census.addedTo(this.base),
    });
    return this.number;
  }
}

/**
 * Changes the catalog by one revision, as its only writer. If `work` throws or the process dies, nothing of it is
 * ever seen, and the next writer removes it.
 *
 * @returns what `work` returned, with the catalog's revision afterwards.
 */
export function writeRevision<Result extends object>(
  catalog: Catalog,
  { action, signal }: { action: string; signal?: AbortSignal },
  work: (draft: Draft) => Promise<Result>,
): Promise<Result & { revision: number }> {
  const write = async (lease: Lease): Promise<Result & { revision: number }> => {
    await catalog.graph.undoUnpublished(lease);
    const draft = new Draft(await viewOf(catalog), lease, signal);
    const result = await work(draft);
    return { ...result, revision: await draft.publish(action) };
  };
  return withLease(catalog.graph, 'catalog', write, signal);
}
