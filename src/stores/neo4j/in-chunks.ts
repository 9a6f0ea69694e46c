import type { NodeNo } from '../../model/asset.js';
import { batchesOf } from '../../model/batches.js';
import type { GraphReader } from '../graph-store.js';
import { distinct } from '../lookups.js';

const KEYS_PER_QUERY = 20_000;

/**
 * The look-ups, for any number of keys. What a query collects counts against the memory that all of a server's
 * transactions share, so a million keys in one could fail it, or fail the others. No keys cost no round trip.
 */
export function inChunks(reads: GraphReader): Partial<GraphReader> {
  return {
    findNodes: (at, kind, keys) => chunked(keys, (some) => reads.findNodes(at, kind, some)),
    getAssets: (at, nos) => chunked(nos, (some) => reads.getAssets(at, some)),
    getAssetHistories: (at, nos) => chunked(nos, (some) => reads.getAssetHistories(at, some)),
    getEntities: (at, nos) => chunked(nos, (some) => reads.getEntities(at, some)),
    getLinks: (at, query) =>
      eachOnce(
        query.nodes,
        (nodes) => reads.getLinks(at, { ...query, nodes }),
        ({ from, to }) => (query.direction === 'in' ? to : from),
      ),
    listLinkedTo: (at, nodes, page) => chunked(nodes, (some) => reads.listLinkedTo(at, some, page)),
    findCrowded: (at, nodes, most) => chunked(nodes, (some) => reads.findCrowded(at, some, most)),
    getEdges: (at, ids) => chunked(ids, (some) => reads.getEdges(at, some)),
    getEdgesOf: (at, assets) =>
      eachOnce(
        assets,
        (some) => reads.getEdgesOf(at, some),
        ({ a }) => a,
      ),
    getDocuments: (at, type, names) => chunked(names, (some) => reads.getDocuments(at, type, some)),
    getPlacements: (set, assets) => chunked(assets, (some) => reads.getPlacements(set, some)),
    getGroupsOf: (key, at, assets) => chunked(assets, (some) => reads.getGroupsOf(key, at, some)),
    getMembershipOf: (key, at, ids, set) => chunked(ids, (some) => reads.getMembershipOf(key, at, some, set)),
  };
}

async function chunked<Key, Item>(keys: readonly Key[], read: (some: Key[]) => Promise<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  for (const some of batchesOf(keys, KEYS_PER_QUERY)) for (const item of await read(some)) items.push(item);
  return items;
}

/** For what has two ends, and so may come with two chunks. It is kept from the chunk of its first end, if that has one. */
function eachOnce<Item>(
  nodes: readonly NodeNo[],
  read: (some: NodeNo[]) => Promise<Item[]>,
  firstEndOf: (item: Item) => NodeNo,
): Promise<Item[]> {
  const asked = new Set(nodes);
  return chunked(distinct(nodes), async (some) => {
    const own = new Set(some);
    return (await read(some)).filter((item) => own.has(firstEndOf(item)) || !asked.has(firstEndOf(item)));
  });
}
