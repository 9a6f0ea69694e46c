import type { NodeNo } from '../../model/asset.js';
import { groupBy, valueFor } from '../../model/batches.js';
import { type Entity, type GraphNode, isAsset, isBlankKey, nodeId, parseEntityId } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import { type Link, type LinkDetail, type LinkKey, type LinkKind, relationOf } from '../../model/link.js';
import { compareText } from '../../model/order.js';
import type { Catalog } from '../core/catalog.js';
import { type Draft, writeRevision } from '../core/draft.js';
import { findAssets, findNode, type NodeName, resolveNode, textOf } from '../core/nodes.js';
import { checkEach } from '../core/refusals.js';
import { type View, viewOf } from '../core/view.js';
import { Derivations } from './derivations.js';
import { checkLinkKind } from './link-kinds.js';
import { describeHops, hopAlong, type Step } from './steps.js';

export interface LinkRequest extends LinkDetail {
  /** The part: a crop, a frame, a recording. */
  from: NodeName;
  /** The whole: an asset, or an entity as `kind:key`, which `link` creates if need be. */
  to: NodeName;
  /** By default the kind of the entity linked to, or `derived_from` between assets. Say `same_as` for an alias. */
  kind?: LinkKind;
}

export interface LinkOptions {
  /** Who says so. It is kept as the link's origin. */
  by: string;
}

export interface LinkResult {
  /** One per relation made or taken back. A request for what already holds gives none. */
  steps: Step[];
  revision: number;
}

/** Adds lineage by hand, or confirms a doubtful link. The batch is one revision: all of it, or none. */
export function link(catalog: Catalog, requests: readonly LinkRequest[], { by }: LinkOptions): Promise<LinkResult> {
  return correct(catalog, 'link', async (draft) => {
    const resolve = await nodeResolver(draft.base, requests);
    const created = await createEntities(draft, requests);
    const node = async (name: NodeName): Promise<GraphNode> => created.get(textOf(name)) ?? resolve(name);
    const wanted = await checkEach(requests, async ({ from, to, kind, ...detail }) => {
      const [part, whole] = [await node(from), await node(to)];
      return userLink({ from: part.no, kind: checkLinkKind(part, whole, kind), to: whole.no }, by, 'CONFIRMED', detail);
    });

    // Only one link of a relation may be the users' own, and a rejection is one too.
    const standing = (
      await linksFrom(
        draft.base,
        wanted.map(({ from }) => from),
      )
    ).filter(({ origin }) => !origin.collection);
    const own = new Map(standing.map((each) => [relationOf(each), each]));
    const added = oncePerRelation(wanted).filter((each) => own.get(relationOf(each))?.status !== 'CONFIRMED');
    const derivations = new Derivations(draft.base);
    derivations.change(added);
    await derivations.refuseCycle();
    await draft.retireLinks(added.flatMap((each) => own.get(relationOf(each)) ?? []));
    return added;
  });
}

/** Takes back the links between two nodes, whoever made them. A later ingest does not bring them back; `link` does. */
export function unlink(catalog: Catalog, requests: readonly LinkRequest[], { by }: LinkOptions): Promise<LinkResult> {
  return correct(catalog, 'unlink', async (draft) => {
    const resolve = await nodeResolver(draft.base, requests);
    const pairs = await checkEach(requests, async ({ from, to }) => [await resolve(from), await resolve(to)] as const);
    const outOf = groupBy(
      await linksFrom(
        draft.base,
        pairs.flat().map(({ no }) => no),
      ),
      ({ from }) => from,
    );
    const found = await checkEach(pairs, ([a, b], i) => {
      const { kind, reason } = requests[i]!;
      const between = [
        ...(outOf.get(a.no) ?? []).filter(({ to }) => to === b.no),
        ...(outOf.get(b.no) ?? []).filter(({ to }) => to === a.no),
      ];
      const links = between.filter((each) => kind === undefined || each.kind === kind);
      if (links.length === 0) throw notLinkedError(a, b);
      return links.filter(({ status }) => status !== 'REJECTED').map((each) => ({ link: each, reason }));
    });
    await draft.retireLinks(new Set(found.flat().map((each) => each.link)));
    return oncePerRelation(found.flat().map((each) => userLink(each.link, by, 'REJECTED', { reason: each.reason })));
  });
}

async function correct(catalog: Catalog, action: string, plan: (draft: Draft) => Promise<Link[]>): Promise<LinkResult> {
  const { links, revision } = await writeRevision(catalog, { action }, async (draft) => {
    const planned = await plan(draft);
    await draft.addLinks(planned);
    return { links: planned };
  });
  return { steps: await describeHops(await viewOf(catalog, revision), links.map(hopAlong)), revision };
}

/** Looks up the batch's asset IDs in one read, and each other name once. */
async function nodeResolver(
  view: View,
  requests: readonly LinkRequest[],
): Promise<(name: NodeName) => Promise<GraphNode>> {
  const assets = await findAssets(
    view,
    requests.flatMap(({ from, to }) => [textOf(from), textOf(to)]),
  );
  const known = new Map<string, Promise<GraphNode>>();
  for (const asset of assets) if (asset) known.set(asset.id, Promise.resolve(asset));
  return (name) => valueFor(known, textOf(name), () => resolveNode(view, name));
}

/** Creates the entities that the batch links to and the catalog lacks. An old key of a same-as may be new too. */
async function createEntities(draft: Draft, requests: readonly LinkRequest[]): Promise<Map<string, Entity>> {
  const ends = requests.flatMap(({ from, to, kind }) => (kind === 'same_as' ? [from, to] : [to]));
  const names = [...new Map(ends.map((name) => [textOf(name), name])).values()];
  const created = new Map<string, Entity>();
  const byId = new Map<string, Entity>();
  for (const name of names.sort((a, b) => compareText(textOf(a), textOf(b)))) {
    const ref = parseEntityId(textOf(name));
    if (!ref || isBlankKey(ref.key) || ref.kind === 'scene' || (await findNode(draft.base, name))) continue;
    const entity = valueFor(byId, `${ref.kind}:${ref.key}`, () => ({ no: draft.nextNodeNo(), ...ref }));
    created.set(textOf(name), entity);
  }
  await draft.addEntities(byId.values());
  return created;
}

function linksFrom({ graph, at }: View, nodes: readonly NodeNo[]): Promise<Link[]> {
  return graph.getLinks(at, { nodes: [...new Set(nodes)], direction: 'out' });
}

function userLink(
  { from, kind, to }: Omit<LinkKey, 'origin'>,
  by: string,
  status: Link['status'],
  detail: LinkDetail,
): Link {
  const given = Object.entries(detail).filter(([, value]) => value !== undefined);
  return {
    from,
    kind,
    to,
    status,
    origin: { type: 'USER', source: by },
    ...(given.length > 0 && { detail: Object.fromEntries(given) }),
  };
}

function oncePerRelation(links: readonly Link[]): Link[] {
  return [...new Map(links.map((each) => [relationOf(each), each])).values()];
}

function notLinkedError(a: GraphNode, b: GraphNode): UserError {
  const remedy =
    isAsset(a) && isAsset(b)
      ? '`unseen why` shows what joins them: unlink one of its steps, or reject its edge with `unseen review`.'
      : '`unseen lineage` shows the links. A frame is in a session through its recording.';
  return new UserError('NOT_LINKED', `No link joins ${nodeId(a)} and ${nodeId(b)} directly.`, remedy);
}
