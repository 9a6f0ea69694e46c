import { type GraphQLResolveInfo, Kind } from 'graphql';
import { Ctx, ID, Info, Int, Resolver, Root } from 'type-graphql';
import { resolveNode, resolveNodes } from '../../catalog/core/nodes.js';
import { readingAhead } from '../../catalog/core/read-ahead.js';
import { type Lineage, lineageOf } from '../../catalog/grouping/lineage.js';
import { type LinkRequest, link, unlink } from '../../catalog/grouping/links.js';
import type { NodeSummary } from '../../catalog/grouping/steps.js';
import { type Explanation, explain, stepsBetween } from '../../catalog/grouping/why.js';
import type { Asset } from '../../model/asset.js';
import type { Entity, GraphNode } from '../../model/entity.js';
import type { RequestContext } from '../context.js';
import { arg, claimArg, mutation, objectType, optional, optionalArg, query, resolved } from '../decorators.js';
import { checkRange, WALK_COST } from '../limits.js';
import { mutate, Payload } from '../payload.js';
import { AssetType } from '../types/asset.js';
import { EntityType } from '../types/entity.js';
import { LineageType, LinkInput, NodeType, PathType, StepType } from '../types/step.js';

const NODE_NAME = "An asset's ID or SHA-256, or an entity as `kind:key`.";
const DEFAULT_STEPS = 100;

@objectType('LinksPayload', 'The outcome of `linksAdd` or `linksRemove`.')
class LinksPayload extends Payload {
  @optional([StepType], 'One for each relation that changed. Asking for what already holds gives none.')
  steps?: StepType[];
}

@Resolver(() => NodeType)
export class LineageResolver {
  @query(
    PathType,
    'Why two assets share a group, or what would join them. Asking for only `sameGroup` and `steps` is quickest.',
    { cost: WALK_COST },
  )
  async why(
    @arg('a', ID, NODE_NAME) a: string,
    @arg('b', ID, 'Another.') b: string,
    @claimArg() name: string | undefined,
    @Ctx() context: RequestContext,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Partial<Explanation>> {
    const view = readingAhead(context.view);
    const [claim, nodes] = await Promise.all([context.loaders.claim(name), resolveNodes(view, [a, b])]);
    const [first, second] = nodes as [GraphNode, GraphNode];
    if (!asksOnlyForSteps(info)) return explain(view, claim, first, second);
    const steps = await stepsBetween(view, claim, first.no, second.no);
    return { sameGroup: steps !== undefined, steps: steps ?? [] };
  }

  @query(LineageType, 'The ancestors and descendants of an asset or entity.', { cost: WALK_COST })
  async lineage(
    @arg('id', ID, NODE_NAME) id: string,
    @arg('limit', Int, 'The most steps in each list, up to the size of a page.', DEFAULT_STEPS) limit: number,
    @optionalArg('depth', Int, 'The most links to follow one after another.') depth: number | undefined,
    @Ctx() context: RequestContext,
  ): Promise<Lineage> {
    checkRange('limit', limit, context.backend.limits.pageSize);
    const view = readingAhead(context.view);
    return lineageOf(view, await resolveNode(view, id), { limit, depth });
  }

  @resolved(AssetType, 'Null when it is an entity.', { nullable: true })
  asset(@Root() { id, kind }: NodeSummary, @Ctx() { loaders }: RequestContext): Promise<Asset | undefined> | null {
    return kind === 'asset' ? loaders.assetById.load(id) : null;
  }

  @resolved(EntityType, 'Null when it is an asset.', { nullable: true })
  entity(@Root() { id, kind }: NodeSummary, @Ctx() { loaders }: RequestContext): Promise<Entity | undefined> | null {
    return kind === 'asset' ? null : loaders.entityById.load(id);
  }

  @mutation(LinksPayload, 'reviewer', 'Adds lineage in your name, or confirms doubtful links: all of them, or none.')
  linksAdd(
    @arg('links', [LinkInput], 'The links to add.') links: LinkInput[],
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    return mutate(context, () => link(context.catalog, links.map(requestOf), { by: context.viewer.name }));
  }

  @mutation(LinksPayload, 'reviewer', 'Takes links back, so that no ingest restores them: all of them, or none.')
  linksRemove(
    @arg('links', [LinkInput], 'The links to take back. Their ends may be in either order.') links: LinkInput[],
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    return mutate(context, () => unlink(context.catalog, links.map(requestOf), { by: context.viewer.name }));
  }
}

/** The rest of an explanation takes as many reads again, and many more for assets in different groups. */
function asksOnlyForSteps({ fieldNodes }: GraphQLResolveInfo): boolean {
  return fieldNodes
    .flatMap(({ selectionSet }) => selectionSet!.selections)
    .every((each) => each.kind === Kind.FIELD && ['sameGroup', 'steps', '__typename'].includes(each.name.value));
}

function requestOf({ detail, ...ends }: LinkInput): LinkRequest {
  return { ...ends, ...detail };
}
