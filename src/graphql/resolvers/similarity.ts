import { Ctx, Float, Int, Resolver, Root } from 'type-graphql';
import { type Calibration, calibrationAt } from '../../catalog/similarity/calibration.js';
import { type QueueItem, type QueueKind, reviewQueueAt } from '../../catalog/similarity/queue.js';
import { spacesAt } from '../../catalog/similarity/spaces.js';
import type { Asset } from '../../model/asset.js';
import type { EmbeddingSpace } from '../../model/embedding.js';
import type { RequestContext } from '../context.js';
import { type Order, readCursor, writeCursor } from '../cursor.js';
import { arg, claimArg, mutation, objectType, optional, optionalArg, query, resolved } from '../decorators.js';
import { checkRange, WALK_COST, WHOLE_CATALOG_COST } from '../limits.js';
import { type Connection, type PageArgs, pageArgs, staleCursor } from '../paging.js';
import { mutate, Payload } from '../payload.js';
import { AssetType } from '../types/asset.js';
import {
  CalibrationType,
  EmbeddingInput,
  EmbeddingSpaceType,
  QueueConnection,
  QueueKindEnum,
  RelatedThresholdType,
  SimilarAssetType,
} from '../types/similarity.js';

/** A revision, and how many items came before. */
const QUEUE_ORDER: Order = { list: 'items to review', types: ['number', 'number'] };
const MOST_SKIPPED = 1_000_000_000;

@objectType('EmbeddingsPutPayload', 'The outcome of `embeddingsPut`.')
class EmbeddingsPutPayload extends Payload {
  @optional(String, 'The space, as `name@version`.') space?: string;
  @optional(Int, 'How many assets got a vector.') embedded?: number;
  @optional(Int, 'How many vectors the space has now.') vectors?: number;
  @optional(Int, 'How many pending `RELATED` edges are new.') edges?: number;
  @optional([RelatedThresholdType], 'The thresholds that they were found at.') thresholds?: RelatedThresholdType[];
}

@Resolver(() => AssetType)
export class SimilarityResolver {
  @query(QueueConnection, 'What awaits a verdict: first what crosses a boundary, then what would merge most.', {
    cost: WALK_COST,
  })
  async reviewQueue(
    @claimArg() claim: string | undefined,
    @optionalArg('split', String, 'The split whose boundaries count; by default, every one.') split: string | undefined,
    @optionalArg('kinds', [QueueKindEnum], 'Only these.') kinds: QueueKind[] | undefined,
    @arg('skip', Int, 'How many items to pass over first.', 0) skip: number,
    @pageArgs() { first, after }: PageArgs,
    @Ctx() context: RequestContext,
  ): Promise<Connection<object> & { crossing: number }> {
    const { view, loaders } = context;
    checkRange('skip', skip, MOST_SKIPPED);
    const [revision, offset] = after === undefined ? [view.at, skip] : (readCursor(QUEUE_ORDER, after) as number[]);
    if (revision !== view.at) throw staleCursor('The catalog has changed since the last page of the review queue.');
    await loaders.claim(claim);
    const { items, total, crossing } = await reviewQueueAt(view, { claim, split, kinds, offset, limit: first });
    const end = offset! + items.length;
    const endCursor = items.length > 0 ? writeCursor(QUEUE_ORDER, [view.at, end]) : undefined;
    const nodes = items.map((item) => linkedItem(context, item));
    return { nodes, pageInfo: { hasNextPage: end < total, endCursor }, totalCount: total, crossing };
  }

  @query(CalibrationType, 'Precision by score band, from the reviews so far.', { cost: WHOLE_CATALOG_COST })
  calibration(
    @optionalArg('targetPrecision', Float, '0.95 by default.') targetPrecision: number | undefined,
    @Ctx() { view }: RequestContext,
  ): Promise<Calibration> {
    return calibrationAt(view, { targetPrecision });
  }

  @query([EmbeddingSpaceType], 'Every embedding space, by name and version.')
  embeddingSpaces(@Ctx() { view }: RequestContext): Promise<EmbeddingSpace[]> {
    return spacesAt(view);
  }

  @resolved(
    [SimilarAssetType],
    'The nearest assets in an embedding space, best first, by the vectors that it holds now. Null when this one has no vector.',
    { nullable: true, cost: WALK_COST / 10 },
  )
  async similar(
    @Root() asset: Asset,
    @optionalArg('space', String, '`name` or `name@version`; needed where there are several.') space:
      | string
      | undefined,
    @arg('first', Int, 'The most assets to give.', 10) limit: number,
    @optionalArg('minScore', Float, 'The lowest cosine that counts.') minScore: number | undefined,
    @Ctx() { loaders }: RequestContext,
  ): Promise<object[] | undefined> {
    return (await loaders.similar({ space, limit, minScore }).load(asset))?.map(({ id, score, edge }) => ({
      score,
      asset: () => loaders.assetById.load(id),
      edge: () => edge && loaders.edge.load(edge.id),
    }));
  }

  @mutation(
    EmbeddingsPutPayload,
    'admin',
    'Adds or replaces vectors of your own, all or none, and gives related assets pending `RELATED` edges.',
  )
  embeddingsPut(
    @arg('space', String, '`name` or `name@version`. Each model and version needs its own.') space: string,
    @arg('embeddings', [EmbeddingInput], 'The vectors.') embeddings: EmbeddingInput[],
    @optionalArg('minScore', Float, "The lowest related score; by default chosen from each collection's own.")
    minScore: number | undefined,
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    const work = { catalog: context.catalog, size: context.view.nodeCount };
    return mutate(context, () => context.backend.workshop.run(work, 'putVectors', embeddings, { space, minScore }));
  }
}

function linkedItem({ loaders }: RequestContext, { scene, ...item }: QueueItem): object {
  if (!scene) return item;
  const assets = (): Promise<unknown>[] => scene.assets.map((id) => loaders.assetById.load(id));
  return { ...item, scene: { ...scene, assets, entity: () => loaders.entityById.load(item.id) } };
}
