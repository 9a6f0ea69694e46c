import type { Asset } from '../../model/asset.js';
import { edgeId } from '../../model/edge.js';
import { spaceId } from '../../model/embedding.js';
import { UserError } from '../../model/errors.js';
import type { Catalog } from '../core/catalog.js';
import { type NodeName, resolveAsset } from '../core/nodes.js';
import { type View, viewOf } from '../core/view.js';
import type { EdgeEvidence } from '../grouping/steps.js';
import { type Neighbours, withSpaceVectors } from './space-vectors.js';
import { resolveSpace } from './spaces.js';

const DEFAULT_LIMIT = 10;
const MOST_SIMILAR = 1_000;

export interface SimilarOptions {
  /** `name` or `name@version`. It can be left out where the catalog has one space. */
  space?: string;
  /** 10 by default, and at most 1,000. */
  limit?: number;
  minScore?: number;
}

export interface SimilarAsset {
  id: string;
  /** The cosine of the two vectors. */
  score: number;
  /** The edge between the two, if there is one. */
  edge?: Pick<EdgeEvidence, 'id' | 'kind' | 'status'>;
}

/** The assets nearest to one in an embedding space, best first. */
export async function similar(catalog: Catalog, name: NodeName, options: SimilarOptions = {}): Promise<SimilarAsset[]> {
  const view = await viewOf(catalog);
  const asset = await resolveAsset(view, name);
  const [found] = await similarTo(view, [asset], options);
  if (found) return found;
  throw new UserError(
    'NO_VECTOR',
    `${asset.id} has no vector in the space ${spaceId(await resolveSpace(view, options.space))}.`,
    'If it is new or has changed, run `unseen scan` again with the same --model or --vectors.',
  );
}

/** The same for many assets at once; undefined for one without a vector. */
export async function similarTo(
  view: View,
  assets: readonly Asset[],
  { space: spaceName, limit = DEFAULT_LIMIT, minScore }: SimilarOptions = {},
): Promise<(SimilarAsset[] | undefined)[]> {
  if (!Number.isInteger(limit) || limit < 1 || limit > MOST_SIMILAR) {
    throw new UserError('INVALID_LIMIT', `The limit is ${limit}.`, `Ask for 1 to ${MOST_SIMILAR} assets.`);
  }
  const nearest = await withSpaceVectors(view.catalog, await resolveSpace(view, spaceName), async (vectors) => {
    await vectors.updateIndex();
    const queries = await vectors.get(assets);
    const held = queries.filter((query) => query !== undefined);
    let results: Neighbours[];
    // The asset itself and any that are gone take up places.
    let wanted = limit + 1;
    do {
      results = await vectors.search(view, held, { limit: wanted, minScore });
      wanted *= 4;
    } while (results.some(({ found, isCut }) => isCut && found.length <= limit));
    return assets.map(
      ({ no }, i) =>
        queries[i] &&
        results
          .shift()!
          .found.filter(({ asset }) => asset.no !== no)
          .slice(0, limit),
    );
  });
  const ids = nearest.flatMap((found, i) => found?.map(({ asset }) => edgeId(assets[i]!, asset)) ?? []);
  const edges = (await view.graph.getEdges(view.at, ids)).values();
  return nearest.map((found) =>
    found?.map(({ asset, score }) => {
      const edge = edges.next().value;
      return { id: asset.id, score, ...(edge && { edge: { id: edge.id, kind: edge.kind, status: edge.status } }) };
    }),
  );
}
