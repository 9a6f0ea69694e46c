import { isDeepStrictEqual } from 'node:util';
import { type Asset, collectionsOf, type NodeNo } from '../../model/asset.js';
import { batchesOf } from '../../model/batches.js';
import { increment } from '../../model/counting.js';
import { asStored } from '../../model/document.js';
import { BATCH_SIZE, type Draft } from '../core/draft.js';
import { findAssets } from '../core/nodes.js';
import { assetPages } from '../core/paging.js';
import { hasNewContent, listingsOf, relisted } from './listings.js';
import { areDifferentFiles } from './merge-facts.js';
import { describeFile, idConflictError, placeOf, type Staged } from './stage.js';

export interface WrittenAssets {
  /** The number of each staged asset. */
  nos: Int32Array;
  added: number;
  changed: number;
  /** Listed by the collection before, and not now. */
  missing: NodeNo[];
  /** The collection's missing assets, whenever they went. */
  absent: NodeNo[];
  /** Per other collection, how many of these assets it lists too. */
  sharedWith: Map<string, number>;
}

/**
 * Writes the assets that are new or differ from the catalog's.
 * @param isWhole the staged assets are all of the collection, so that any others have gone missing.
 */
export async function writeAssets(
  draft: Draft,
  collection: string,
  { assets, order }: Staged,
  isWhole: boolean,
): Promise<WrittenAssets> {
  const written: WrittenAssets = {
    nos: new Int32Array(assets.length),
    added: 0,
    changed: 0,
    missing: [],
    absent: [],
    sharedWith: new Map(),
  };
  const revised = new RevisedAssets();
  const conflicts: string[] = [];
  for (const indexes of batchesOf(order, BATCH_SIZE)) {
    const batch = indexes.map((index) => assets[index]!);
    const ids = batch.map(({ id }) => id);
    const known = await findAssets(draft.base, ids);
    const added: Asset[] = [];
    for (let i = 0; i < batch.length; i++) {
      const [row, earlier] = [batch[i]!, known[i]];
      const no = earlier?.no ?? draft.nextNodeNo();
      written.nos[indexes[i]!] = no;
      if (!earlier) {
        added.push({ no, id: row.id, collection, ...row.facts });
        continue;
      }
      for (const [other, theirs] of listingsOf(earlier)) {
        if (other === collection) continue;
        increment(written.sharedWith, other);
        if (!areDifferentFiles(theirs, row.facts)) continue;
        conflicts.push(
          `"${row.id}" is ${describeFile(theirs)} in ${other} and ${describeFile(row.facts)} (${placeOf(row)})`,
        );
      }
      if (!revised.put(earlier, relisted(earlier, collection, row.facts))) continue;
      if (earlier.absent || !collectionsOf(earlier).includes(collection)) written.added++;
      else written.changed++;
    }
    written.added += added.length;
    await draft.addAssets(added);
  }
  if (conflicts.length > 0) throw idConflictError(conflicts);

  if (isWhole) {
    const delivered = new Set(written.nos.filter((no) => no < draft.base.nodeCount));
    for await (const page of assetPages(draft.base, { collections: [collection] })) {
      for (const earlier of page.filter(({ no }) => !delivered.has(no))) {
        written.absent.push(earlier.no);
        if (!earlier.absent && revised.put(earlier, relisted(earlier, collection, undefined)))
          written.missing.push(earlier.no);
      }
    }
  }
  await revised.write(draft);
  return written;
}

/** New versions of known assets, held back so that each is written once. */
class RevisedAssets {
  readonly #versions = new Map<NodeNo, Asset>();
  readonly #withNewContent: NodeNo[] = [];

  /** @returns whether `later` differs. */
  put(earlier: Asset, later: Asset): boolean {
    if (isDeepStrictEqual(earlier, later) || isDeepStrictEqual(earlier, asStored(later))) return false;
    this.#versions.set(later.no, later);
    if (hasNewContent(earlier, later)) this.#withNewContent.push(later.no);
    return true;
  }

  async write(draft: Draft): Promise<void> {
    if (this.#withNewContent.length > 0) await this.#dropStaleEvidence(draft);
    await draft.changeAssets([...this.#versions.values()].sort((a, b) => a.no - b.no));
  }

  /** Two assets may have matched only through the one that changed, so its neighbours are scanned again too. */
  async #dropStaleEvidence(draft: Draft): Promise<void> {
    const { graph, at } = draft.base;
    const edges = await graph.getEdgesOf(at, this.#withNewContent);
    await draft.retireEdges(edges);
    await draft.retireLinks(
      await graph.getLinks(at, { nodes: this.#withNewContent, direction: 'out', kinds: ['scene'] }),
    );
    for (const neighbour of await graph.getAssets(at, [...new Set(edges.flatMap(({ a, b }) => [a, b]))])) {
      const { scan, ...unscanned } = this.#versions.get(neighbour!.no) ?? neighbour!;
      if (scan) this.#versions.set(unscanned.no, unscanned);
    }
  }
}
