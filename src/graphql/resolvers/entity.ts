import { Ctx, ID, Resolver, Root } from 'type-graphql';
import { countEntities } from '../../catalog/core/counts.js';
import { reviewedStatus } from '../../catalog/grouping/review.js';
import type { NodeSummary, Step } from '../../catalog/grouping/steps.js';
import type { Asset } from '../../model/asset.js';
import type { Status } from '../../model/edge.js';
import { type Entity, nodeId } from '../../model/entity.js';
import type { Review } from '../../model/review.js';
import type { RequestContext } from '../context.js';
import { arg, optionalArg, query, resolved } from '../decorators.js';
import { WALK_COST } from '../limits.js';
import { byNumber, type Connection, type PageArgs, pageArgs, pageOf, sliceOf } from '../paging.js';
import { AssetConnection } from '../types/asset.js';
import { ReviewType } from '../types/edge.js';
import {
  EntityConnection,
  EntityFilterInput,
  EntityType,
  RecordingType,
  SceneType,
  SessionType,
} from '../types/entity.js';
import { StatusEnum } from '../types/enums.js';
import { NodeConnection, StepType } from '../types/step.js';
import { entitiesAbove, linkedPage, linksOf, reviewsOf, standingReviewOf } from './nodes.js';

@Resolver(() => EntityType)
export class EntityResolver {
  @query(EntityType, 'One entity. Null when the catalog has none with that ID.', { nullable: true })
  entity(
    @arg('id', ID, 'Its `kind:key`, such as `session:2024-03-31`.') id: string,
    @Ctx() { loaders }: RequestContext,
  ): Promise<Entity | undefined> {
    return loaders.entityById.load(id);
  }

  @query(EntityConnection, 'Entities, oldest first.')
  entities(
    @optionalArg('filter', EntityFilterInput, 'All entities by default.') filter: EntityFilterInput = {},
    @pageArgs() args: PageArgs,
    @Ctx() { view }: RequestContext,
  ): Promise<Connection<Entity>> {
    return pageOf(
      byNumber<Entity>('entities', ({ no }) => no),
      args,
      (page) => view.graph.listEntities(view.at, filter, page),
      () => countEntities(view, filter),
    );
  }

  @resolved(ID, '`kind:key`.')
  id(@Root() entity: Entity): string {
    return nodeId(entity);
  }

  @resolved([StepType], 'Its own links to other entities, of every status.')
  links(@Root() { no }: Entity, @Ctx() context: RequestContext): Promise<Step[]> {
    return linksOf(context, no);
  }

  @resolved(NodeConnection, 'The assets and entities linked straight to it, oldest first. Quick at any size.')
  members(
    @Root() { no }: Entity,
    @pageArgs() page: PageArgs,
    @Ctx() context: RequestContext,
  ): Promise<Connection<NodeSummary>> {
    return linkedPage(context, no, page);
  }

  @resolved(
    AssetConnection,
    'The assets that confirmed links put in it, also through recordings and parents, oldest first. It reads the whole entity.',
    { cost: WALK_COST },
  )
  async assets(
    @Root() { no }: Entity,
    @pageArgs() page: PageArgs,
    @Ctx() { loaders }: RequestContext,
  ): Promise<Connection<Asset>> {
    const nodes = await Promise.all((await loaders.reached('in').load(no)).map((each) => loaders.asset.load(each)));
    const assets = nodes.filter((asset) => asset !== undefined);
    return sliceOf('assets of an entity', assets, page, ({ id }) => id);
  }
}

@Resolver(() => RecordingType)
export class RecordingResolver {
  @resolved([SessionType], 'The sessions that it is in.')
  sessions(@Root() { no }: Entity, @Ctx() context: RequestContext): Promise<Entity[]> {
    return entitiesAbove(context, no, 'session');
  }
}

@Resolver(() => SceneType)
export class SceneResolver {
  @resolved(StatusEnum, 'Pending until it is reviewed. Once accepted it binds under every claim.')
  async status(@Root() scene: Entity, @Ctx() context: RequestContext): Promise<Status> {
    return reviewedStatus(await standingReviewOf(context, nodeId(scene))) ?? 'PENDING';
  }

  @resolved(ReviewType, 'The verdict that stands, if any.', { nullable: true })
  review(@Root() scene: Entity, @Ctx() context: RequestContext): Promise<Review | undefined> {
    return standingReviewOf(context, nodeId(scene));
  }

  @resolved([ReviewType], 'Every verdict on it, oldest first.')
  reviews(@Root() scene: Entity, @Ctx() context: RequestContext): Promise<Review[]> {
    return reviewsOf(context, nodeId(scene));
  }
}
