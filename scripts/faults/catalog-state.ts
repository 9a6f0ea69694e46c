import type { Catalog } from '../../src/catalog/core/catalog.js';
import { allOf, placementPages } from '../../src/catalog/core/paging.js';
import { loadSnapshot } from '../../src/catalog/core/snapshot.js';
import { viewOf } from '../../src/catalog/core/view.js';
import { COLLECTION } from '../../src/model/collection.js';
import { compareLinks } from '../../src/model/link.js';
import { REVIEW } from '../../src/model/review.js';
import { SPLIT } from '../../src/model/split.js';

/** All that a catalog holds at a revision, but for clock times and the numbers of revisions and versions. */
export async function stateOf(catalog: Catalog, revision?: number): Promise<object> {
  const view = await viewOf(catalog, revision);
  const { graph, at } = view;
  const { assets, entities, edges } = await loadSnapshot(view);
  const links = await graph.getLinks(at, { nodes: [...assets.keys()], direction: 'out' });
  const splits = (await graph.listDocuments(at, SPLIT)).map(
    async ({ name, state, partitions, frozen, placementSet }) => ({
      name,
      state,
      partitions,
      checksum: frozen?.checksum,
      placements: await allOf(placementPages(view, placementSet)),
    }),
  );
  const state = {
    assets,
    entities,
    links: links.sort(compareLinks),
    edges,
    collections: await graph.listDocuments(at, COLLECTION),
    reviews: (await graph.listDocuments(at, REVIEW)).map(({ subject, verdict }) => ({ subject, verdict })),
    splits: await Promise.all(splits),
  };
  return JSON.parse(JSON.stringify(state));
}
