import type { Asset, AssetFacts, NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { isAsset, isBlankKey } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import type { AssetFilter, GraphReader, GraphStore } from '../../stores/graph-store.js';
import { nodeOfStandIn, openValueHider, standInFor } from './stand-ins.js';

/**
 * Reads that hide the two places in an asset where an identity's key ends up without anyone having put it in a name.
 *
 * Any column that was not mapped is an attribute, so each value gets a stand-in. Equal values stay equal and blank ones
 * blank, which is all that a verdict rests on. And a bare key under `same_as` is also awaited as an asset, so an asset
 * that was never delivered keeps its ID only if something is derived from it.
 */
export function hidingInAssets(graph: GraphStore): Partial<GraphReader> {
  let hideValue: ((value: string) => string) | undefined;

  async function secretAmong(at: number, assets: readonly (Asset | undefined)[]): Promise<Set<NodeNo | undefined>> {
    const awaited = assets.flatMap((asset) => (asset?.absent === 'REFERENCED' ? asset.no : []));
    const secret = new Set(awaited);
    if (secret.size === 0) return secret;
    const derivations = await graph.getLinks(at, { nodes: [...secret], direction: 'in', kinds: ['derived_from'] });
    for (const { to } of derivations) secret.delete(to);
    return secret;
  }

  async function hiderOf(at: number, assets: readonly (Asset | undefined)[]): Promise<(asset: Asset) => Asset> {
    const secret = await secretAmong(at, assets);
    if (assets.some((asset) => asset?.attributes ?? asset?.listings)) hideValue ??= await openValueHider(graph);
    const standIns = new Map<string, string>();
    const hide = (value: string): string =>
      isBlankKey(value) ? value : valueFor(standIns, value, () => value.split('; ').map(hideValue!).join('; '));
    const inFacts = <Facts extends AssetFacts>(facts: Facts): Facts =>
      facts.attributes ? { ...facts, attributes: mapValues(facts.attributes, hide) } : facts;
    return (asset) => {
      if (secret.has(asset.no)) return { ...asset, id: standInFor(asset.no) };
      return inFacts(asset.listings ? { ...asset, listings: mapValues(asset.listings, inFacts) } : asset);
    };
  }

  /** Those of these nodes that a reader must not find by their IDs. */
  const secretNodes = async (at: number, nos: readonly (NodeNo | undefined)[]): Promise<Set<NodeNo | undefined>> => {
    const known = nos.filter((no) => no !== undefined);
    return secretAmong(at, known.length === 0 ? [] : await graph.getAssets(at, known));
  };

  return {
    async findNodes(at, kind, keys) {
      const found = await graph.findNodes(at, kind, keys);
      if (kind !== 'asset') return found;
      const meant = keys.map((key, i) => found[i] ?? nodeOfStandIn(key));
      const secret = await secretNodes(at, meant);
      return meant.map((no, i) => (secret.has(no) === (found[i] === undefined) ? no : undefined));
    },
    async getMembershipOf(key, at, ids, set) {
      const rows = await graph.getMembershipOf(key, at, ids, set);
      const absent = rows.map((row) => (row?.groupId === undefined ? row?.no : undefined));
      const secret = await secretNodes(at, absent);
      return rows.map((row) => (secret.has(row?.no) ? undefined : row));
    },
    async getAssets(at, nos) {
      const assets = await graph.getAssets(at, nos);
      const hide = await hiderOf(at, assets);
      return assets.map((asset) => asset && hide(asset));
    },
    getNeighbourhood:
      graph.getNeighbourhood &&
      (async (at, starts, reach) => {
        const neighbours = await graph.getNeighbourhood!(at, starts, reach);
        const hide = await hiderOf(at, neighbours.map(({ node }) => node).filter(isAsset));
        return neighbours.map(({ node, bonds }) => ({ node: isAsset(node) ? hide(node) : node, bonds }));
      }),
    async listAssets(at, filter, page) {
      const assets = await graph.listAssets(at, checkFilter(filter), page);
      return assets.map(await hiderOf(at, assets));
    },
    countAssets: async (at, filter) => graph.countAssets(at, checkFilter(filter)),
    async getAssetHistories(at, nos) {
      const histories = await graph.getAssetHistories(at, nos);
      const versions = histories.flat().map(({ value }) => value);
      const hide = await hiderOf(at, versions);
      return histories.map((history) => history.map((version) => ({ ...version, value: hide(version.value) })));
    },
  };
}

/** A search among absent assets would spell out a hidden ID a letter at a time. */
function checkFilter(filter: AssetFilter): AssetFilter {
  if (filter.idContains === undefined) return filter;
  if (filter.present !== false) return { ...filter, present: true };
  throw new UserError('FORBIDDEN', 'Searching absent assets needs the reviewer role.', 'List them without a search.');
}

function mapValues<Value>(record: Record<string, Value>, change: (value: Value) => Value): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}
