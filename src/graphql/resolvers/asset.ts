import { Ctx, ID, Resolver, Root } from 'type-graphql';
import { matchesEdge } from '../../catalog/browsing/edge-filter.js';
import type { NodeSummary, Step } from '../../catalog/grouping/steps.js';
import { type Asset, collectionsOf, type Labelling } from '../../model/asset.js';
import type { Collection } from '../../model/collection.js';
import type { SimilarityEdge } from '../../model/edge.js';
import type { Entity } from '../../model/entity.js';
import type { Placement } from '../../model/split.js';
import type { RequestContext } from '../context.js';
import { arg, claimArg, optionalArg, query, resolved, splitArg } from '../decorators.js';
import { type Connection, type PageArgs, pageArgs, sliceOf } from '../paging.js';
import { previewUrl } from '../server/urls.js';
import {
  AssetConnection,
  AssetFilterInput,
  AssetType,
  AssetVersionType,
  AttributeType,
  CountType,
  countsOf,
  LabellingType,
} from '../types/asset.js';
import { CollectionType } from '../types/catalog.js';
import { EdgeConnection, EdgeFilterInput } from '../types/edge.js';
import { EntityType, IdentityType, RecordingType, SessionType } from '../types/entity.js';
import { GroupType, type GroupUnderClaim } from '../types/group.js';
import { PlacementType } from '../types/split.js';
import { NodeConnection, StepType } from '../types/step.js';
import { assetPage, entitiesAbove, linkedPage, linksOf } from './nodes.js';

@Resolver(() => AssetType)
export class AssetResolver {
  @query(AssetType, 'One asset. Null when the catalog has none with that ID.', { nullable: true })
  asset(@arg('id', ID, 'Its ID.') id: string, @Ctx() { loaders }: RequestContext): Promise<Asset | undefined> {
    return loaders.assetById.load(id);
  }

  @query([AssetType], 'Assets in the order asked, with null for an unknown ID.', { nullable: 'items' })
  assetsById(
    @arg('ids', [ID], 'Their IDs.') ids: string[],
    @Ctx() { loaders }: RequestContext,
  ): Promise<Asset | undefined>[] {
    return ids.map((id) => loaders.assetById.load(id));
  }

  @query(AssetConnection, 'Assets, oldest first.')
  assets(
    @optionalArg('filter', AssetFilterInput, 'All assets by default, absent ones too.') filter: AssetFilterInput = {},
    @pageArgs() page: PageArgs,
    @Ctx() context: RequestContext,
  ): Promise<Connection<Asset>> {
    return assetPage(context, filter, page);
  }

  @resolved([String], 'Sorted and distinct.')
  labels(@Root() asset: Asset): string[] {
    return asset.labels ?? [];
  }

  @resolved([CountType], 'Objects per label in a detection dataset; else empty.')
  labelCounts(@Root() asset: Asset): CountType[] {
    return countsOf(asset.labelCounts);
  }

  @resolved([LabellingType], "Each annotator's labels, where several labelled it.")
  labellings(@Root() asset: Asset): Labelling[] {
    return asset.labellings ?? [];
  }

  @resolved(Boolean, 'It is an augmented or synthetic variant.')
  augmented(@Root() asset: Asset): boolean {
    return asset.augmented ?? false;
  }

  @resolved([AttributeType], 'All else that its dataset says about it. A reader sees a stand-in for each value.')
  attributes(@Root() asset: Asset): AttributeType[] {
    return Object.entries(asset.attributes ?? {}).map(([name, value]) => ({ name, value }));
  }

  @resolved(
    String,
    'Where to get its picture. Add `&size=N` for a longest side of N pixels, and `&t=S` for the frame at S seconds of a video. Null when it has no file or your role allows no previews.',
    { nullable: true },
  )
  previewUrl(@Root() asset: Asset, @Ctx() { viewer }: RequestContext): string | undefined {
    return previewUrl(asset, viewer);
  }

  @resolved([CollectionType], 'The collections that list it.')
  collections(@Root() asset: Asset, @Ctx() { loaders }: RequestContext): Promise<Collection | undefined>[] {
    return collectionsOf(asset).map((name) => loaders.collection.load(name));
  }

  @resolved([AssetVersionType], 'Its versions so far, oldest first.')
  async versions(@Root() { no }: Asset, @Ctx() { loaders }: RequestContext): Promise<AssetVersionType[]> {
    return (await loaders.assetVersions.load(no)).map(({ value, ...revisions }) => ({ asset: value, ...revisions }));
  }

  @resolved(GroupType, 'The assets that must share a partition with it. Null when it is absent.', { nullable: true })
  async group(
    @Root() { no }: Asset,
    @claimArg() name: string | undefined,
    @Ctx() { loaders }: RequestContext,
  ): Promise<GroupUnderClaim | undefined> {
    const claim = await loaders.claim(name);
    const group = await loaders.group(claim).load(no);
    return group && { ...group, claim };
  }

  @resolved([PlacementType], 'Where a split puts it: nowhere, in one place or, in an imported split, in several.')
  async placements(
    @Root() { no }: Asset,
    @splitArg() name: string,
    @Ctx() { loaders }: RequestContext,
  ): Promise<Placement[]> {
    return loaders.placements((await loaders.split(name)).placementSet).load(no);
  }

  @resolved([StepType], 'Its own links to parents and entities, of every status.')
  links(@Root() { no }: Asset, @Ctx() context: RequestContext): Promise<Step[]> {
    return linksOf(context, no);
  }

  @resolved(NodeConnection, 'The assets that are derived directly from it or are the same as it, oldest first.')
  derivatives(
    @Root() { no }: Asset,
    @pageArgs() page: PageArgs,
    @Ctx() context: RequestContext,
  ): Promise<Connection<NodeSummary>> {
    return linkedPage(context, no, page);
  }

  @resolved([EntityType], 'The entities that confirmed links lead to, also through its parents and other entities.')
  entities(
    @Root() { no }: Asset,
    @optionalArg('kind', String, 'Only of this kind.') kind: string | undefined,
    @Ctx() context: RequestContext,
  ): Promise<Entity[]> {
    return entitiesAbove(context, no, kind);
  }

  @resolved([RecordingType], 'The recordings among its `entities`.')
  recordings(@Root() { no }: Asset, @Ctx() context: RequestContext): Promise<Entity[]> {
    return entitiesAbove(context, no, 'recording');
  }

  @resolved([SessionType], 'The sessions among its `entities`.')
  sessions(@Root() { no }: Asset, @Ctx() context: RequestContext): Promise<Entity[]> {
    return entitiesAbove(context, no, 'session');
  }

  @resolved([IdentityType], 'The identities among its `entities`.')
  identities(@Root() { no }: Asset, @Ctx() context: RequestContext): Promise<Entity[]> {
    return entitiesAbove(context, no, 'identity');
  }

  @resolved(EdgeConnection, 'Its similarity edges, strongest first.')
  async edges(
    @Root() { no }: Asset,
    @optionalArg('filter', EdgeFilterInput, 'All its edges by default.') filter: EdgeFilterInput = {},
    @pageArgs() page: PageArgs,
    @Ctx() { loaders }: RequestContext,
  ): Promise<Connection<SimilarityEdge>> {
    const edges = (await loaders.edgesOf.load(no)).filter((edge) => matchesEdge(filter, edge));
    return sliceOf('edges of an asset', edges, page, ({ id }) => id);
  }
}
