// Totals. Where the filter asks only what the census tells apart, they cost the same in a catalog of any size.
import { sumOf } from '../../model/counting.js';
import type { AssetFilter, EdgeFilter, EntityFilter } from '../../stores/graph-store.js';
import { censusAt, type Sort } from './census.js';
import type { View } from './view.js';

export async function countAssets(view: View, filter: AssetFilter = {}): Promise<number> {
  const { present, collections, ...rest } = filter;
  const matches = (sort: Sort): boolean =>
    sort.of === 'assets' &&
    sort.present === (present ?? sort.present) &&
    (collections?.some((name) => sort.collections.includes(name)) ?? true);
  return (await fromCensus(view, rest, matches)) ?? view.graph.countAssets(view.at, filter);
}

export async function countEntities(view: View, filter: EntityFilter = {}): Promise<number> {
  const { kind, ...rest } = filter;
  const matches = (sort: Sort): boolean => sort.of === 'entities' && sort.kind === (kind ?? sort.kind);
  return (await fromCensus(view, rest, matches)) ?? view.graph.countEntities(view.at, filter);
}

export async function countEdges(view: View, filter: EdgeFilter = {}): Promise<number> {
  const { kinds, statuses, reviewed, ...rest } = filter;
  const matches = (sort: Sort): boolean =>
    sort.of === 'edges' &&
    (kinds?.includes(sort.kind) ?? true) &&
    (statuses?.includes(sort.status) ?? true) &&
    sort.reviewed === (reviewed ?? sort.reviewed);
  return (await fromCensus(view, rest, matches)) ?? view.graph.countEdges(view.at, filter);
}

/** @param rest the part of the filter that only the store can apply. */
async function fromCensus(view: View, rest: object, matches: (sort: Sort) => boolean): Promise<number | undefined> {
  const census = Object.values(rest).every((value) => value === undefined) ? await censusAt(view) : undefined;
  return census && sumOf(census, ([sort, count]) => (matches(JSON.parse(sort)) ? count : 0));
}
