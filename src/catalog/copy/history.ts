import { batchesOf, groupBy } from '../../model/batches.js';
import type { Versioned } from '../../model/document.js';
import type { JobOptions } from '../../model/progress.js';
import type { Revision } from '../../model/revision.js';
import type { Changes, GraphStore, Page } from '../../stores/graph-store.js';
import { Spool } from '../../stores/spool.js';
import { BATCH_SIZE } from '../core/draft.js';
import { allOf, pagesOf, placementPages } from '../core/paging.js';
import type { View } from '../core/view.js';

/** In the order that a revision's changes must be written: nodes before links, and a split's placements before it. */
const STEPS = [
  'newEntities',
  'newAssets',
  'changedAssets',
  'retiredLinks',
  'newLinks',
  'retiredEdges',
  'edges',
  'placements',
  'documents',
] as const satisfies readonly (keyof Changes)[];

type ListStep = Exclude<(typeof STEPS)[number], 'placements'>;
type ItemOf<Step extends ListStep> = NonNullable<Changes[Step]>[number];

/**
 * The changes that made each revision of a catalog. Stores keep versions by node, so they are read once in that order
 * and sorted by revision on disk: the cost follows the size of the history, however many revisions it has.
 */
export class History {
  revisions: Revision[] = [];
  readonly #spool: Spool<Changes>;

  constructor(spoolPath: string) {
    this.#spool = new Spool(spoolPath);
  }

  async read(view: View, { signal, onProgress }: JobOptions): Promise<void> {
    const { graph } = view.catalog;
    const listed = pagesOf(
      (page: Page<number>) => graph.listRevisions(page),
      ({ number }) => number,
    );
    this.revisions = (await allOf(listed)).slice(0, view.at);
    for (let start = 0; start < view.nodeCount; start += BATCH_SIZE) {
      signal?.throwIfAborted();
      const nos = Array.from({ length: Math.min(BATCH_SIZE, view.nodeCount - start) }, (_, i) => start + i);
      await this.#readNodes(graph, view.at, nos);
      onProgress?.({ stage: 'Reading history', done: start + nos.length, total: view.nodeCount });
    }
    for (const { set, split, added } of await graph.listPlacementSets(view.at)) {
      for await (const page of placementPages(view, set)) {
        for (const items of batchesOf(page, BATCH_SIZE)) {
          this.#spool.add(keyOf(added, 'placements'), { placements: { set, split, items } });
        }
      }
    }
    const documents = await graph.listDocumentVersions(view.at);
    this.#file('documents', documents, ({ type, name }) => ({ type, name }), 'retired');
    this.#file('documents', documents, ({ type, name, value }) => ({ type, name, body: value }));
  }

  *changesOf(revision: number): Generator<Changes> {
    for (const step of STEPS) yield* this.#spool.read(keyOf(revision, step));
  }

  async #readNodes(graph: GraphStore, at: number, nos: number[]): Promise<void> {
    const entities = (await graph.getEntities(at, nos)).flatMap((value) =>
      value ? { value, added: this.#revisionOf(value.no) } : [],
    );
    this.#file('newEntities', entities, ({ value }) => value);
    const assets = await graph.getAssetHistories(at, nos);
    this.#file(
      'newAssets',
      assets.flatMap((versions) => versions.slice(0, 1)),
      ({ value }) => value,
    );
    this.#file(
      'changedAssets',
      assets.flatMap((versions) => versions.slice(1)),
      ({ value }) => value,
    );
    const links = await graph.getLinkVersions(at, nos);
    this.#file('retiredLinks', links, ({ value }) => value, 'retired');
    this.#file('newLinks', links, ({ value }) => value);
    const edges = await graph.getEdgeVersions(at, nos);
    this.#file('retiredEdges', edges, ({ value }) => value.id, 'retired');
    this.#file('edges', edges, ({ value }) => value);
  }

  /** Files each version under the revision that added it, or that retired it. */
  #file<Step extends ListStep, Version extends Versioned<unknown>>(
    step: Step,
    versions: readonly Version[],
    itemOf: (version: Version) => ItemOf<Step>,
    when: 'added' | 'retired' = 'added',
  ): void {
    for (const [revision, alike] of groupBy(versions, (version) => version[when])) {
      if (revision === undefined) continue;
      for (const batch of batchesOf(alike, BATCH_SIZE))
        this.#spool.add(keyOf(revision, step), { [step]: batch.map(itemOf) });
    }
  }

  /** The first revision that has the node. */
  #revisionOf(no: number): number {
    let [low, high] = [0, this.revisions.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.revisions[middle]!.nodeCount > no) high = middle;
      else low = middle + 1;
    }
    return this.revisions[low]!.number;
  }
}

function keyOf(revision: number, step: (typeof STEPS)[number]): number {
  return revision * STEPS.length + STEPS.indexOf(step);
}
