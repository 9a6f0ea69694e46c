import { Ctx, Int, Resolver, Root } from 'type-graphql';
import { claimsAt, defineClaim } from '../../catalog/grouping/claims.js';
import type { Asset } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import { COLLECTION, type Collection } from '../../model/collection.js';
import type { Skipped } from '../../model/delivery.js';
import type { Revision } from '../../model/revision.js';
import type { Viewer } from '../../model/role.js';
import type { RequestContext } from '../context.js';
import { arg, mutation, objectType, optional, query, resolved } from '../decorators.js';
import type { Limits } from '../limits.js';
import { byNumber, type Connection, type PageArgs, pageArgs, pageOf, sliceOf } from '../paging.js';
import { mutate, Payload } from '../payload.js';
import { AssetConnection, AssetInputType, CountType, countsOf } from '../types/asset.js';
import { CollectionType, LimitsType, RevisionConnection, SkippedConnection, ViewerType } from '../types/catalog.js';
import { ClaimInput, ClaimType } from '../types/group.js';
import { assetPage } from './nodes.js';

@objectType('AssetsPutPayload', 'The outcome of `assetsPut`.')
class AssetsPutPayload extends Payload {
  @optional(Int, 'How many assets are new to the collection.') added?: number;
  @optional(Int, 'How many differ from what it held.') changed?: number;
  @optional(Int, 'How many links are new.') linksAdded?: number;
  @optional(Int, 'How many links these assets no longer state.') linksRetired?: number;
  @optional([String], 'What may be a mistake, such as a key that joins two collections.') warnings?: string[];
}

@objectType('ClaimDefinePayload', 'The outcome of `claimDefine`.')
class ClaimDefinePayload extends Payload {
  @optional(ClaimType, 'The claim as it now stands.') claim?: ClaimType;
}

@Resolver(() => CollectionType)
export class CatalogResolver {
  @query(Int, 'The revision that this request reads. Give it to `@at` to read the same again.')
  revision(@Ctx() { view }: RequestContext): number {
    return view.at;
  }

  @query(RevisionConnection, "The catalog's changes up to this request's revision, newest first.")
  revisions(@pageArgs() args: PageArgs, @Ctx() { view: { graph, at } }: RequestContext): Promise<Connection<Revision>> {
    return pageOf(
      byNumber<Revision>('revisions', ({ number }) => number),
      args,
      async ({ after = at + 1, limit }) => {
        const newest = Math.min(after - 1, at);
        const before = Math.max(newest - limit, 0);
        return newest > 0 ? (await graph.listRevisions({ after: before, limit: newest - before })).reverse() : [];
      },
      async () => at,
    );
  }

  @query(ViewerType, 'Who is asking.')
  viewer(@Ctx() { viewer }: RequestContext): Viewer {
    return viewer;
  }

  @query(LimitsType, 'What this server lets one request ask for.')
  limits(@Ctx() { backend }: RequestContext): Limits {
    return backend.limits;
  }

  @query([ClaimType], "The presets from the weakest to the strictest, then the catalog's own claims by name.")
  claims(@Ctx() { view }: RequestContext): Promise<Claim[]> {
    return claimsAt(view);
  }

  @query([CollectionType], 'Every collection, by name.')
  collections(@Ctx() { view }: RequestContext): Promise<Collection[]> {
    return view.graph.listDocuments(view.at, COLLECTION);
  }

  @resolved(Int, 'How many assets it lists.')
  assetCount(@Root() collection: Collection): number {
    return collection.assets;
  }

  @resolved(AssetConnection, 'Its present assets, oldest first.')
  assets(
    @Root() { name }: Collection,
    @pageArgs() page: PageArgs,
    @Ctx() context: RequestContext,
  ): Promise<Connection<Asset>> {
    return assetPage(context, { collections: [name], present: true }, page);
  }

  @resolved(SkippedConnection, 'The files and rows that its last ingest did not turn into an asset.')
  skipped(@Root() collection: Collection, @pageArgs() page: PageArgs): Connection<Skipped> {
    return sliceOf('skipped files', collection.skipped, page, ({ path }) => path);
  }

  @resolved([CountType], 'For each field, how many rows had a blank key, which joins nothing.')
  blankKeys(@Root() collection: Collection): CountType[] {
    return countsOf(collection.blankKeys);
  }

  @mutation(
    AssetsPutPayload,
    'admin',
    "Adds records to a collection, or replaces what it says about them: all of them, or none. The collection's other assets stay.",
  )
  assetsPut(
    @arg('collection', String, 'A new collection, or one that was made this way.') collection: string,
    @arg('assets', [AssetInputType], 'The records.') assets: AssetInputType[],
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    const { catalog, backend, viewer } = context;
    const work = { catalog, size: assets.length };
    return mutate(context, () => backend.workshop.run(work, 'putAssets', collection, assets, { by: viewer.name }));
  }

  @mutation(
    ClaimDefinePayload,
    'admin',
    'Defines a claim, or a new version of one. Splits keep the version that they were made under.',
  )
  claimDefine(
    @arg('claim', ClaimInput, 'The claim.') claim: ClaimInput,
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    return mutate(context, () => defineClaim(context.catalog, claim));
  }
}
