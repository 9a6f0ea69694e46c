import type { Asset, NodeNo } from '../../model/asset.js';
import { batchesOf } from '../../model/batches.js';
import type { VectorSearch } from '../../stores/vector-index.js';
import type { View } from '../core/view.js';
import { resolveClaim } from '../grouping/claims.js';
import { membershipAt } from '../grouping/membership.js';
import { embeddedOf, type Neighbour, type SpaceVectors } from './space-vectors.js';

/** The frames of a clip are each other's nearest, so a search is widened, up to here, until it gets past them. */
const WIDEST_SEARCH = 2_048;
const WIDENING = 6;
const MATCHES_PER_CALL = 50_000;

/**
 * For each asset, the nearest that are not known to belong with it: outside its group under the default claim, and
 * not the same content. Each must have a vector in the store.
 */
export async function nearestStrangers(
  view: View,
  vectors: SpaceVectors,
  assets: readonly Asset[],
  search: VectorSearch,
): Promise<Neighbour[][]> {
  const membership = await membershipAt(view, await resolveClaim(view));
  const rootOf = new Map<NodeNo, NodeNo | undefined>();
  const isKnown = (a: Asset, b: Asset): boolean =>
    rootOf.get(a.no) === rootOf.get(b.no) || (a.sha256 !== undefined && a.sha256 === b.sha256);

  const strangers = new Map<Asset, Neighbour[]>();
  let open = assets;
  for (let limit = 2 * search.limit + 1; open.length > 0; limit *= WIDENING) {
    const stillOpen: Asset[] = [];
    for (const batch of batchesOf(open, Math.ceil(MATCHES_PER_CALL / limit))) {
      const queries = vectors.store.get(batch.map(embeddedOf)) as Float32Array[];
      const results = await vectors.search(view, queries, { ...search, limit });
      const seen = [...batch, ...results.flatMap(({ found }) => found.map(({ asset }) => asset))];
      const nos = [...new Set(seen.map(({ no }) => no))].filter((no) => !rootOf.has(no));
      for (const [i, group] of (await membership.groupsOf(nos)).entries()) rootOf.set(nos[i]!, group?.root);
      for (const [i, asset] of batch.entries()) {
        const found = results[i]!.found.filter((each) => !isKnown(asset, each.asset)).slice(0, search.limit);
        strangers.set(asset, found);
        if (found.length < search.limit && results[i]!.isCut && limit * WIDENING <= WIDEST_SEARCH)
          stillOpen.push(asset);
      }
    }
    open = stillOpen;
  }
  return assets.map((asset) => strangers.get(asset)!);
}
