// What the resolvers of assets, entities and scenes have in common.
import { countAssets } from '../../catalog/core/counts.js';
import { hopAlong, type NodeSummary, type Step, summariseNode } from '../../catalog/grouping/steps.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import type { Entity } from '../../model/entity.js';
import type { Review } from '../../model/review.js';
import type { RequestContext } from '../context.js';
import { byNumber, type Connection, loadPage, type PageArgs, pageOf } from '../paging.js';
import type { AssetFilterInput } from '../types/asset.js';

export function assetPage(
  { view }: RequestContext,
  filter: AssetFilterInput,
  args: PageArgs,
): Promise<Connection<Asset>> {
  return pageOf(
    byNumber<Asset>('assets', ({ no }) => no),
    args,
    (page) => view.graph.listAssets(view.at, filter, page),
    () => countAssets(view, filter),
  );
}

/** The nodes with a link straight to this one. */
export function linkedPage({ loaders }: RequestContext, no: NodeNo, args: PageArgs): Promise<Connection<NodeSummary>> {
  return loadPage(
    pageOf(byNumber<NodeNo>('linked nodes', Number), args, (page) => loaders.linkedTo(page).load(no)),
    async (member) => summariseNode(await loaders.node.load(member)),
  );
}

export async function linksOf({ loaders }: RequestContext, no: NodeNo): Promise<Step[]> {
  return Promise.all((await loaders.linksFrom.load(no)).map((link) => loaders.step.load(hopAlong(link))));
}

export async function entitiesAbove({ loaders }: RequestContext, no: NodeNo, kind?: string): Promise<Entity[]> {
  const above = await Promise.all((await loaders.reached('out').load(no)).map((each) => loaders.entity.load(each)));
  return above.filter((entity) => entity !== undefined).filter((entity) => kind === undefined || entity.kind === kind);
}

/** Every verdict on an edge or scene, oldest first. */
export async function reviewsOf({ loaders }: RequestContext, subject: string): Promise<Review[]> {
  return (await loaders.reviews.load(subject)).map(({ value }) => value);
}

export async function standingReviewOf(context: RequestContext, subject: string): Promise<Review | undefined> {
  const last = (await reviewsOf(context, subject)).at(-1);
  return last?.verdict === 'undo' ? undefined : last;
}
