import { Ctx, ID, Resolver, Root } from 'type-graphql';
import { countEdges } from '../../catalog/core/counts.js';
import { review } from '../../catalog/grouping/review.js';
import type { EdgeEvidence } from '../../catalog/grouping/steps.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import type { SimilarityEdge } from '../../model/edge.js';
import type { Review } from '../../model/review.js';
import type { RequestContext } from '../context.js';
import { arg, mutation, objectType, optional, optionalArg, query, resolved } from '../decorators.js';
import { type Connection, type KeyedList, type PageArgs, pageArgs, pageOf } from '../paging.js';
import { mutate, Payload } from '../payload.js';
import { AssetType } from '../types/asset.js';
import {
  EdgeConnection,
  EdgeFilterInput,
  EdgeType,
  ReviewInput,
  ReviewOutcomeType,
  ReviewType,
} from '../types/edge.js';
import { reviewsOf, standingReviewOf } from './nodes.js';

/** As stored, or as a use case gives it, with IDs for its ends. */
type AnyEdge = SimilarityEdge | EdgeEvidence;

const EDGE_ORDER: KeyedList<SimilarityEdge, string> = {
  list: 'edges',
  types: ['string'],
  positionOf: ({ id }) => [id],
  keyAt: ([id]) => id as string,
};

@objectType('ReviewsSubmitPayload', 'The outcome of `reviewsSubmit`.')
class ReviewsSubmitPayload extends Payload {
  @optional([ReviewOutcomeType], 'One for each verdict, in their order.') outcomes?: ReviewOutcomeType[];
}

@Resolver(() => EdgeType)
export class EdgeResolver {
  @query(EdgeType, 'One similarity edge. Null when the catalog has none with that ID.', { nullable: true })
  edge(@arg('id', ID, 'Its ID.') id: string, @Ctx() { loaders }: RequestContext): Promise<SimilarityEdge | undefined> {
    return loaders.edge.load(id);
  }

  @query(EdgeConnection, 'Similarity edges, by ID.')
  edges(
    @optionalArg('filter', EdgeFilterInput, 'All edges by default.') filter: EdgeFilterInput = {},
    @pageArgs() args: PageArgs,
    @Ctx() { view }: RequestContext,
  ): Promise<Connection<SimilarityEdge>> {
    return pageOf(
      EDGE_ORDER,
      args,
      (page) => view.graph.listEdges(view.at, filter, page),
      () => countEdges(view, filter),
    );
  }

  @resolved(AssetType, 'One of its assets. In a `CONTAINS` edge, the one that holds or overlaps the other.')
  a(@Root() edge: AnyEdge, @Ctx() context: RequestContext): Promise<Asset | undefined> {
    return assetAt(context, edge.a);
  }

  @resolved(AssetType, 'The other.')
  b(@Root() edge: AnyEdge, @Ctx() context: RequestContext): Promise<Asset | undefined> {
    return assetAt(context, edge.b);
  }

  @resolved(ReviewType, 'The verdict that stands, if any.', { nullable: true })
  review(@Root() { id }: AnyEdge, @Ctx() context: RequestContext): Promise<Review | undefined> {
    return standingReviewOf(context, id);
  }

  @resolved([ReviewType], 'Every verdict on it, oldest first.')
  reviews(@Root() { id }: AnyEdge, @Ctx() context: RequestContext): Promise<Review[]> {
    return reviewsOf(context, id);
  }

  @mutation(
    ReviewsSubmitPayload,
    'reviewer',
    'Accepts or rejects edges and scenes in your name, or undoes verdicts: all of them, or none.',
  )
  reviewsSubmit(
    @arg('reviews', [ReviewInput], 'One verdict for each subject.') reviews: ReviewInput[],
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    return mutate(context, () => review(context.catalog, reviews, { reviewer: context.viewer.name }));
  }
}

function assetAt({ loaders }: RequestContext, end: NodeNo | string): Promise<Asset | undefined> {
  return typeof end === 'string' ? loaders.assetById.load(end) : loaders.asset.load(end);
}
