import { Ctx, ID, Resolver, Root } from 'type-graphql';
import { partitionOf } from '../../catalog/audit/partition-of.js';
import { previousSplit } from '../../catalog/browsing/previous-split.js';
import { type NodeSummary, summariseNode } from '../../catalog/grouping/steps.js';
import { findSplit, splitsAt } from '../../catalog/splits/read-splits.js';
import type { Asset } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { groupId } from '../../model/group.js';
import { EXCLUSIONS, type Exclusion, type Placement, type Split, splitId } from '../../model/split.js';
import type { RequestContext } from '../context.js';
import { arg, optionalArg, query, resolved, splitArg } from '../decorators.js';
import { byNumber, type Connection, type PageArgs, pageArgs, pageOf } from '../paging.js';
import { type Download, downloadUrl } from '../server/urls.js';
import { AssetType } from '../types/asset.js';
import { ExclusionCountType, PlacementConnection, PlacementType, SplitFileEnum, SplitType } from '../types/split.js';
import { NodeType } from '../types/step.js';

@Resolver(() => SplitType)
export class SplitResolver {
  @query(SplitType, 'One split. Null when the catalog has none of that name.', { nullable: true })
  split(@splitArg('name') name: string, @Ctx() { view }: RequestContext): Promise<Split | undefined> {
    return findSplit(view, name);
  }

  @query([SplitType], 'The latest version of every split, by name.')
  splits(@Ctx() { view }: RequestContext): Promise<Split[]> {
    return splitsAt(view);
  }

  @resolved(ID, '`name@version`, which names this very version wherever a split is asked for.')
  id(@Root() split: Split): string {
    return splitId(split);
  }

  @resolved([SplitType], 'Every version of this name, oldest first.')
  versions(@Root() { name }: Split, @Ctx() { loaders }: RequestContext): Promise<Split[]> {
    return loaders.splitVersions.load(name);
  }

  @resolved(SplitType, 'The frozen version that it extends.', { nullable: true })
  extends(@Root() split: Split, @Ctx() { loaders }: RequestContext): Promise<Split> | undefined {
    return split.extends && loaders.split(splitId(split.extends));
  }

  @resolved(SplitType, 'The split that it repairs, or takes fixed partitions from.', { nullable: true })
  from(@Root() { from }: Split, @Ctx() { loaders }: RequestContext): Promise<Split> | undefined {
    return from && loaders.split(splitId(from));
  }

  @resolved(
    SplitType,
    'What it is usually compared with: the split that it extends or repairs, else its earlier version, else the last split made before it.',
    { nullable: true },
  )
  previous(@Root() split: Split, @Ctx() { view }: RequestContext): Promise<Split | undefined> {
    return previousSplit(view, split);
  }

  @resolved([ExclusionCountType], 'Why it leaves assets out.')
  exclusions(@Root() split: Split): ExclusionCountType[] {
    return exclusionCounts(split);
  }

  @resolved(String, 'Where to get one of its files with a GET. Null when your role does not allow it.', {
    nullable: true,
  })
  downloadUrl(
    @Root() split: Split,
    @arg('file', SplitFileEnum, 'Which.') file: Download,
    @Ctx() { view, viewer }: RequestContext,
  ): string | undefined {
    return downloadUrl(split, file, view.at, viewer);
  }

  @resolved(Boolean, 'Something in it was erased after it was frozen, so its manifest has other checksums now.')
  redacted(@Root() split: Split): boolean {
    return split.redacted ?? false;
  }

  @resolved(
    PlacementConnection,
    'Where it puts its assets, oldest asset first. A page never ends between two placements of one asset, so one of an imported split may be longer than `first`.',
  )
  async placements(
    @Root() split: Split,
    @optionalArg('partition', String, 'Only those in this partition.') name: string | undefined,
    @optionalArg('excluded', Boolean, 'True for only those that are left out.') excluded: boolean | undefined,
    @pageArgs() args: PageArgs,
    @Ctx() { view }: RequestContext,
  ): Promise<Connection<Placement>> {
    const partition = excluded ? null : name && partitionOf(split, name);
    const { nodes, pageInfo } = await pageOf(
      byNumber<Placement[]>('placements', ([first]) => first!.asset),
      args,
      async (page) => {
        const placements = await view.graph.listPlacements(split.placementSet, { partition }, page);
        return [...groupBy(placements, ({ asset }) => asset).values()];
      },
    );
    const totalCount = [...split.partitions, { name: null, assets: split.excludedAssets }]
      .filter((each) => partition === undefined || each.name === partition)
      .reduce((sum, { assets }) => sum + assets, 0);
    return { nodes: nodes.flat(), pageInfo, totalCount };
  }
}

export function exclusionCounts({ exclusions = [] }: Split): ExclusionCountType[] {
  return exclusions.map((each) => ({ ...each, meaning: EXCLUSIONS[each.reason as Exclusion] }));
}

@Resolver(() => PlacementType)
export class PlacementResolver {
  @resolved(AssetType, 'The asset.')
  asset(@Root() { asset }: Placement, @Ctx() { loaders }: RequestContext): Promise<Asset | undefined> {
    return loaders.asset.load(asset);
  }

  @resolved(ID, 'Its group when the split was made. Null in an imported split.', { nullable: true })
  async groupId(@Root() { group }: Placement, @Ctx() { loaders }: RequestContext): Promise<string | undefined> {
    return group === undefined ? undefined : groupId((await loaders.asset.load(group))!.id);
  }

  @resolved(NodeType, 'What the rule or exclusion turned on, such as the pinned asset or the held-out site.', {
    nullable: true,
  })
  async cause(@Root() { cause }: Placement, @Ctx() { loaders }: RequestContext): Promise<NodeSummary | undefined> {
    return cause === undefined ? undefined : summariseNode(await loaders.node.load(cause));
  }
}
