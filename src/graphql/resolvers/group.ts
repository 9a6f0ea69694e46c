import { Ctx, ID, Int, Resolver, Root } from 'type-graphql';
import { LARGE_GROUP } from '../../catalog/browsing/answers.js';
import { BulkMembership } from '../../catalog/browsing/bulk-membership.js';
import { type GroupGraph, graphOf, MOST_DRAWN_NODES } from '../../catalog/browsing/group-graph.js';
import { flagsOf } from '../../catalog/browsing/group-shape.js';
import { groupSizes } from '../../catalog/browsing/group-sizes.js';
import { membershipAt } from '../../catalog/grouping/membership.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import { type Group, groupId } from '../../model/group.js';
import type { RequestContext } from '../context.js';
import { arg, claimArg, optionalArg, query, resolved } from '../decorators.js';
import { checkRange, WALK_COST, WHOLE_CATALOG_COST } from '../limits.js';
import {
  byNumber,
  type Connection,
  type KeyedList,
  loadPage,
  type PageArgs,
  pageArgs,
  pageOf,
  sliceOf,
} from '../paging.js';
import { previewUrl } from '../server/urls.js';
import { AssetConnection } from '../types/asset.js';
import {
  BridgeConnection,
  GraphNodeType,
  GroupConnection,
  GroupFlagEnum,
  GroupGraphType,
  GroupSizeBandType,
  GroupType,
  type GroupUnderClaim,
  MembershipType,
} from '../types/group.js';

const MEASURING = { cost: WALK_COST / 10 };

const GROUP_ORDER: KeyedList<Group, Group> = {
  list: 'groups',
  types: ['number', 'number'],
  positionOf: ({ size, root }) => [size, root],
  keyAt: ([size, root]) => ({ size, root }) as Group,
};

@Resolver(() => GroupType)
export class GroupResolver {
  @query(GroupType, 'One group. Null when no group under the claim has that ID.', { nullable: true })
  async group(
    @arg('id', ID, 'Its ID.') id: string,
    @claimArg() name: string | undefined,
    @Ctx() { view, loaders }: RequestContext,
  ): Promise<GroupUnderClaim | undefined> {
    const claim = await loaders.claim(name);
    const [group] = await (await membershipAt(view, claim)).findGroups([id]);
    return group && { ...group, claim };
  }

  @query(GroupConnection, 'Groups, largest first.')
  async groups(
    @claimArg() name: string | undefined,
    @arg('minSize', Int, 'Only those with at least this many assets.', 1) minSize: number,
    @pageArgs() args: PageArgs,
    @Ctx() { view, loaders }: RequestContext,
  ): Promise<Connection<GroupUnderClaim>> {
    const claim = await loaders.claim(name);
    const membership = await membershipAt(view, claim);
    const groups = pageOf(
      GROUP_ORDER,
      args,
      (page) => membership.listGroups(minSize, page),
      () => membership.countGroups(minSize),
    );
    return loadPage(groups, (group) => ({ ...group, claim }));
  }

  @query([GroupSizeBandType], 'How many groups have 1 asset, 2, 3 to 4, 5 to 8 and so on.', { cost: WALK_COST })
  async groupSizes(
    @claimArg() name: string | undefined,
    @Ctx() { view, loaders }: RequestContext,
  ): Promise<GroupSizeBandType[]> {
    return groupSizes(await membershipAt(view, await loaders.claim(name)));
  }

  @query(MembershipType, 'The group and partition of many assets at once, in the order asked.')
  async membership(
    @arg('ids', [ID], 'Asset IDs, which may repeat.') ids: string[],
    @optionalArg('split', String, 'The split that gives partitions: its name, or `name@2`.') name: string | undefined,
    @optionalArg('claim', String, "By default the split's own, else `identities`.") claim: string | undefined,
    @Ctx() { view, loaders }: RequestContext,
  ): Promise<BulkMembership> {
    const split = name === undefined ? undefined : await loaders.split(name);
    return BulkMembership.read(view, ids, await loaders.claim(claim ?? split?.claim), split);
  }

  @resolved(ID, "A digest of its oldest asset's ID. It follows that asset through merges and divisions.")
  async id(@Root() { root }: Group, @Ctx() { loaders }: RequestContext): Promise<string> {
    return groupId((await loaders.asset.load(root))!.id);
  }

  @resolved(AssetConnection, 'Its present assets, oldest first.')
  assets(
    @Root() { root, size, claim }: GroupUnderClaim,
    @pageArgs() args: PageArgs,
    @Ctx() { loaders }: RequestContext,
  ): Promise<Connection<Asset | undefined>> {
    const members = pageOf(
      byNumber<NodeNo>('members', Number),
      args,
      (page) => loaders.members(claim, page).load(root),
      async () => size,
    );
    return loadPage(members, (no) => loaders.asset.load(no));
  }

  @resolved(Int, 'The most steps that `why` needs between two of its assets. It reads the whole group.', MEASURING)
  async diameter(@Root() group: GroupUnderClaim, @Ctx() { loaders }: RequestContext): Promise<number> {
    return (await loaders.shape(group)).diameter;
  }

  @resolved([GroupFlagEnum], 'Signs of a wrong link. It reads the whole group.', MEASURING)
  async flags(@Root() group: GroupUnderClaim, @Ctx() { loaders }: RequestContext): Promise<string[]> {
    return flagsOf(await loaders.shape(group), await loaders.presentAssets());
  }

  @resolved(
    BridgeConnection,
    'Where to look for a wrong link: the most even division first. It reads the whole group.',
    MEASURING,
  )
  async bridges(
    @Root() group: GroupUnderClaim,
    @pageArgs() page: PageArgs,
    @Ctx() { loaders }: RequestContext,
  ): Promise<Connection<object>> {
    const { bridges } = await loaders.shape(group);
    return loadPage(
      sliceOf('bridges', bridges, page, ({ from, to }) => `${from} ${to}`),
      (bridge) => ({ ...bridge, step: () => loaders.step.load(bridge) }),
    );
  }

  @resolved(GroupGraphType, 'Its assets, entities, links and edges, to draw.', { cost: WHOLE_CATALOG_COST })
  async graph(
    @Root() group: GroupUnderClaim,
    @optionalArg('split', String, 'The split that gives partitions.') name: string | undefined,
    @arg('limit', Int, 'The most nodes. The default is also the largest.', MOST_DRAWN_NODES) limit: number,
    @Ctx() { view, loaders, answers }: RequestContext,
  ): Promise<GroupGraph> {
    checkRange('limit', limit, MOST_DRAWN_NODES);
    const split = name === undefined ? undefined : await loaders.split(name);
    if (group.size >= LARGE_GROUP) return answers.graph(view, group.claim, group, limit, split);
    return graphOf(view, await loaders.shape(group), limit, split);
  }
}

@Resolver(() => GraphNodeType)
export class GraphNodeResolver {
  @resolved(String, "As an asset's `previewUrl`.", { nullable: true })
  previewUrl(@Root() node: GroupGraph['nodes'][number], @Ctx() { viewer }: RequestContext): string | undefined {
    return previewUrl(node, viewer);
  }
}
