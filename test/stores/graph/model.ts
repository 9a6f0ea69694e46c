import { expect } from '@jest/globals';
import { readingAhead } from '../../../src/catalog/core/read-ahead.js';
import type { View } from '../../../src/catalog/core/view.js';
import { type Asset, collectionsOf } from '../../../src/model/asset.js';
import { EDGE_KINDS, type SimilarityEdge, STATUSES } from '../../../src/model/edge.js';
import type { Entity } from '../../../src/model/entity.js';
import type { Link, LinkKey } from '../../../src/model/link.js';
import { compareText } from '../../../src/model/order.js';
import type { Placement } from '../../../src/model/split.js';
import type { AssetFilter, Changes, EdgeFilter, GraphStore } from '../../../src/stores/graph-store.js';
import type { Dice } from './dice.js';
import { ALL, NOTE } from './stores.js';

/** The obvious store: a full copy of the catalog for each revision. Values carry the revision that put them. */
export interface State {
  assets: Map<number, { value: Asset; added: number }>;
  entities: Entity[];
  links: Map<string, Link>;
  edges: Map<string, SimilarityEdge>;
  documents: Map<string, { value: unknown; added: number }>;
  placements: Map<string, Placement[]>;
}

const COLLECTIONS = ['one', 'two', 'one\ntwo', '__proto__'];
const LABELS = ['cat', 'ca', 'dog', '', 'a"b\\n'];
const HASHES = ['aa', 'bb', 'cc'];
const ENTITY_KINDS = ['identity', 'session', 'group', 'lot'];
const LINK_KINDS = ['derived_from', 'same_as', ...ENTITY_KINDS];
const NAMES = ['a', 'B', '\u{1F600}', '\uFF5E', 'constructor'];
const EDGE_IDS = Array.from({ length: 12 }, (_, index) => `e${index}`);

export function emptyState(): State {
  return {
    assets: new Map(),
    entities: [],
    links: new Map(),
    edges: new Map(),
    documents: new Map(),
    placements: new Map(),
  };
}

export const nodeCountOf = (state: State) => state.assets.size + state.entities.length;
const keyOf = ({ from, to, kind, origin }: LinkKey) => JSON.stringify([from, to, kind, origin.collection]);
const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

function anAsset(dice: Dice, no: number, id: string): Asset {
  return plain({
    no,
    id,
    type: dice.pick(['IMAGE', 'RECORD'] as const),
    collection: dice.pick(COLLECTIONS),
    listings: dice.maybe(() =>
      Object.fromEntries(dice.some(COLLECTIONS).map((name) => [name, { type: 'IMAGE' as const }])),
    ),
    labels: dice.maybe(() => dice.some(LABELS)),
    sha256: dice.maybe(() => dice.pick(HASHES)),
    contentHash: dice.maybe(() => dice.pick(HASHES)),
    absent: dice.maybe(() => 'MISSING' as const),
    scan: dice.maybe(() => ({ recipe: dice.pick(['r1', 'r2']), outcome: 'CHECKED' as const, width: 5 })),
  });
}

/** Random batches for the revision after `before`, and the state that they lead to. */
export function randomRevision(dice: Dice, before: State, revision: number): [Changes[], State] {
  const state = Object.fromEntries(
    Object.entries(before).map(([name, part]) => [name, part instanceof Map ? new Map(part) : [...part]]),
  ) as unknown as State;
  let next = nodeCountOf(before);
  // Now and then many alike, so that lists cross blocks and skip some.
  const bulk = Array.from({ length: dice.below(3) === 0 ? 300 : 0 }, () => next++);
  const newAssets = [
    ...bulk.map((no): Asset => ({ no, id: `bulk/${no}`, type: 'FRAME', collection: 'bulk' })),
    ...Array.from({ length: 2 + dice.below(4) }, () => anAsset(dice, next, `${dice.below(99)}-${next++}`)),
  ];
  const newEntities = dice.some(ENTITY_KINDS).map((kind) => ({ no: next++, kind, key: `k${revision}` }));
  const changedAssets = dice.few([...before.assets.values()]).map(({ value }) => anAsset(dice, value.no, value.id));
  for (const value of [...newAssets, ...changedAssets]) state.assets.set(value.no, { value, added: revision });
  state.entities.push(...newEntities);

  const assets = [...state.assets.values()].filter(({ value }) => value.type !== 'FRAME').map(({ value }) => value.no);
  const nodes = [...assets, ...state.entities.map(({ no }) => no)];
  const retiredLinks = dice.few([...before.links.values()]);
  for (const link of retiredLinks) state.links.delete(keyOf(link));
  const randomLink = (): LinkKey => ({
    from: dice.pick(nodes),
    to: dice.pick(nodes),
    kind: dice.pick(LINK_KINDS),
    origin: {},
  });
  const alike = [...dice.few([...before.links.values()]), ...retiredLinks];
  const newLinks: Link[] = [];
  for (const { from, to, kind } of [...alike, ...Array.from({ length: 8 }, randomLink)]) {
    const link: Link = plain({
      ...{ from, to, kind },
      origin: { type: 'FILE', source: dice.pick(NAMES), collection: dice.maybe(() => 'one') },
      status: dice.pick(STATUSES),
      row: dice.maybe(() => dice.below(9)),
      detail: dice.maybe(() => ({ frame: dice.below(9), start: 0.25, operation: 'crop' })),
    });
    if (!state.links.has(keyOf(link))) newLinks.push(link);
    state.links.set(keyOf(link), state.links.get(keyOf(link)) ?? link);
  }

  const retiredEdges = dice.few([...before.edges.keys()]);
  for (const id of retiredEdges) state.edges.delete(id);
  const edges = dice.few(EDGE_IDS).map(
    (id): SimilarityEdge =>
      plain({
        ...{ id, a: dice.pick(assets), b: dice.pick(assets), method: 'm', version: '1', evidence: 'alike' },
        ...{ kind: dice.pick(EDGE_KINDS), status: dice.pick(STATUSES), score: dice.below(5) / 4 },
        reviewed: dice.maybe(() => true as const),
        alignment: dice.maybe(() => ({ matrix: [1, 0, 0.1, 0, 1, 0] })),
      }),
  );
  for (const edge of edges) state.edges.set(edge.id, edge);

  const documents = dice
    .some(NAMES)
    .map((name) => ({ type: NOTE, name, body: dice.maybe(() => ({ name, retired: 1, deep: [{ revision }] })) }));
  for (const { name, body } of documents) {
    if (body) state.documents.set(name, { value: body, added: revision });
    else state.documents.delete(name);
  }

  const items = [...state.assets.keys()].flatMap((asset) =>
    dice.few(['train', 'test', '', null]).map(
      (partition): Placement =>
        plain({
          asset,
          partition,
          group: dice.maybe(() => 0),
          cause: dice.maybe(() => 1),
          exclusion: dice.maybe(() => 'x'),
          rule: dice.maybe(() => 'r'),
        }),
    ),
  );
  const [set, cut] = [`split@${revision}`, dice.below(items.length)];
  state.placements.set(set, items);
  const placements = [items.slice(0, cut), items.slice(cut)].map((part) => ({
    placements: { set, split: 'split', items: part },
  }));
  return [
    [
      { newEntities, newAssets, changedAssets },
      { retiredLinks, newLinks, retiredEdges, edges },
      ...placements,
      { documents },
    ],
    state,
  ];
}

function historyOf<Value>(
  states: State[],
  at: number,
  get: (state: State) => { value: Value; added: number } | undefined,
) {
  const versions: { value: Value; added: number; retired?: number }[] = [];
  for (let revision = 1; revision <= at; revision++) {
    const [before, now] = [get(states[revision - 1]!), get(states[revision]!)];
    if (before && before !== now) versions.at(-1)!.retired = revision;
    if (now && before !== now) versions.push({ ...now });
  }
  return versions;
}

function matches(asset: Asset, filter: AssetFilter) {
  const isUnscanned = (asset.sha256 ?? asset.contentHash) !== undefined && asset.scan?.recipe !== filter.unscannedBy;
  return (
    (filter.collections?.some((name) => collectionsOf(asset).includes(name)) ?? true) &&
    (filter.present === undefined || filter.present === !asset.absent) &&
    (filter.type === undefined || filter.type === asset.type) &&
    (filter.label === undefined || asset.labels?.includes(filter.label)) &&
    asset.id.includes(filter.idContains ?? '') &&
    (filter.sha256s?.includes(asset.sha256!) ?? true) &&
    (filter.contentHashes?.includes(asset.contentHash!) ?? true) &&
    (filter.unscannedBy === undefined || isUnscanned)
  );
}

const byKey = (links: Link[]) => links.sort((a, b) => compareText(keyOf(a), keyOf(b)));
const byId = (edges: SimilarityEdge[]) => edges.sort((a, b) => compareText(a.id, b.id));

/** Asks the store random questions of every kind about revision `at`, and expects the model's answers. */
export async function expectAgreement(store: GraphStore, dice: Dice, states: State[], at: number, newest: State) {
  const state = states[at]!;
  const assets = [...state.assets.values()].map(({ value }) => value);
  const known = [...newest.assets.values()].filter(({ value }) => value.type !== 'FRAME').map(({ value }) => value);
  const nos = [...dice.some([...known, ...newest.entities]).map(({ no }) => no), 1, 0, 1, 9999];
  const page = { after: dice.maybe(() => dice.pick(nos)), limit: 1 + dice.below(dice.pick([4, 400])) };
  const paged = <Item>(items: Item[], noOf: (item: Item) => number) =>
    items.filter((item) => noOf(item) > (page.after ?? -1)).slice(0, page.limit);

  const ids = [...known.map(({ id }) => id), 'k1', 'nobody'];
  expect(await store.findNodes(at, 'asset', ids)).toEqual(ids.map((id) => assets.find((asset) => asset.id === id)?.no));
  expect(await store.getAssets(at, nos)).toEqual(nos.map((no) => state.assets.get(no)?.value));
  expect(await store.getAssetHistories(at, nos)).toEqual(
    nos.map((no) => historyOf(states, at, (s) => s.assets.get(no))),
  );
  const conditions = Object.entries({
    collections: dice.some([...COLLECTIONS, 'bulk', 'none']),
    present: dice.pick([true, false]),
    type: dice.pick(['IMAGE', 'FRAME']),
    label: dice.pick(LABELS),
    idContains: dice.pick(['1', 'Bulk', '%', '_']),
    sha256s: dice.some(HASHES),
    contentHashes: dice.some(HASHES),
    unscannedBy: 'r1',
  });
  for (const filter of [[], ...[1, 2, 3].map(() => dice.few(conditions))].map((some) => Object.fromEntries(some))) {
    const found = assets.filter((asset) => matches(asset, filter));
    expect([filter, await store.listAssets(at, filter, page)]).toEqual([filter, paged(found, ({ no }) => no)]);
    expect([filter, await store.countAssets(at, filter)]).toEqual([filter, found.length]);
  }

  const [kind, keys] = [dice.pick(ENTITY_KINDS), ['k1', 'k2', 'k3', 'K1', 'k1']];
  const named = (key: string) => state.entities.find((entity) => entity.kind === kind && entity.key === key)?.no;
  expect(await store.findNodes(at, kind, keys)).toEqual(keys.map(named));
  expect(await store.getEntities(at, nos)).toEqual(nos.map((no) => state.entities.find((entity) => entity.no === no)));
  const entityFilter = { kind: dice.maybe(() => kind), keyContains: dice.maybe(() => '2') };
  const entities = state.entities.filter(
    (e) => e.kind === (entityFilter.kind ?? e.kind) && e.key.includes(entityFilter.keyContains ?? ''),
  );
  expect(await store.listEntities(at, entityFilter, page)).toEqual(paged(entities, ({ no }) => no));
  expect(await store.countEntities(at, entityFilter)).toBe(entities.length);

  const links = [...state.links.values()];
  const query = {
    nodes: nos,
    direction: dice.pick(['in', 'out', 'both'] as const),
    kinds: dice.maybe(() => dice.some(LINK_KINDS)),
    detailed: dice.maybe(() => true as const),
  };
  const isAsked = ({ from, to, kind, detail }: Link) =>
    (detail || !query.detailed) &&
    ((query.direction !== 'in' && nos.includes(from)) || (query.direction !== 'out' && nos.includes(to))) &&
    (query.kinds?.includes(kind) ?? true);
  expect(byKey(await store.getLinks(at, query))).toEqual(byKey(links.filter(isAsked)));
  const linkedTo = (no: number) =>
    new Set(links.filter(({ to, status }) => to === no && status !== 'REJECTED').map(({ from }) => from));
  expect(await store.listLinkedTo(at, nos, page)).toEqual(
    nos.map((no) =>
      paged(
        [...linkedTo(no)].sort((a, b) => a - b),
        (from) => from,
      ),
    ),
  );
  const everTo = (no: number) =>
    new Set(states.slice(0, at + 1).flatMap((each) => [...each.links.values()].filter(({ to }) => to === no))).size;
  const most = dice.below(3);
  expect(await store.findCrowded(at, nos, most)).toEqual(nos.filter((no) => everTo(no) > most));
  const columns = await store.getLinkColumns(at);
  expect(
    [...columns.from].map((from, i) => [from, columns.to[i], columns.kinds[columns.kind[i]!], columns.status[i]]),
  ).toEqual(
    links
      .map(({ from, to, kind, status }) => [from, to, kind, STATUSES.indexOf(status)] as const)
      .sort((a, b) => a[0] - b[0] || a[1] - b[1] || compareText(a[2], b[2]) || a[3] - b[3]),
  );

  const edges = byId([...state.edges.values()]);
  expect(await store.getEdges(at, EDGE_IDS)).toEqual(EDGE_IDS.map((id) => state.edges.get(id)));
  expect(byId(await store.getEdgesOf(at, nos))).toEqual(edges.filter(({ a, b }) => nos.includes(a) || nos.includes(b)));

  const ahead = readingAhead({ graph: store, at } as unknown as View).graph;
  const few = dice.few(nos);
  for (const some of [assets.slice(-2).map(({ id }) => id), ids]) {
    expect(await ahead.findNodes(at, 'asset', some)).toEqual(await store.findNodes(at, 'asset', some));
  }
  for (const direction of ['in', 'out', 'both'] as const) {
    const asked = { nodes: few, direction, kinds: query.kinds };
    expect(byKey(await ahead.getLinks(at, asked))).toEqual(byKey(await store.getLinks(at, asked)));
  }
  expect(byId(await ahead.getEdgesOf(at, few))).toEqual(byId(await store.getEdgesOf(at, few)));
  for (const no of [...few, ...links.slice(0, 4).map(({ to }) => to)]) {
    expect(await ahead.getAssets(at, [no])).toEqual([state.assets.get(no)?.value]);
    expect(await ahead.getEntities(at, [no])).toEqual([state.entities.find((entity) => entity.no === no)]);
  }

  const edgeFilter: EdgeFilter = dice.pick([
    {},
    { reviewed: false, minScore: 0.5 },
    { reviewed: true, maxScore: 0.5 },
    { kinds: dice.some(EDGE_KINDS), statuses: dice.some(STATUSES) },
  ]);
  const kept = edges.filter(
    ({ kind, status, reviewed = false, score }) =>
      (edgeFilter.kinds?.includes(kind) ?? true) &&
      (edgeFilter.statuses?.includes(status) ?? true) &&
      (edgeFilter.reviewed ?? reviewed) === reviewed &&
      score >= (edgeFilter.minScore ?? 0) &&
      score <= (edgeFilter.maxScore ?? 1),
  );
  const after = dice.maybe(() => dice.pick(EDGE_IDS));
  expect(await store.listEdges(at, edgeFilter, { ...page, after })).toEqual(
    kept.filter(({ id }) => id > (after ?? '')).slice(0, page.limit),
  );
  expect(await store.countEdges(at, edgeFilter)).toBe(kept.length);

  expect(await store.getDocuments(at, NOTE, NAMES)).toEqual(NAMES.map((name) => state.documents.get(name)?.value));
  expect(await store.listDocuments(at, NOTE)).toEqual(
    [...state.documents.keys()].sort().map((name) => state.documents.get(name)!.value),
  );
  expect(await store.getDocumentHistories(at, NOTE, NAMES)).toEqual(
    NAMES.map((name) => historyOf(states, at, (s) => s.documents.get(name))),
  );

  const set = `split@${at}`;
  const placements = state.placements.get(set) ?? [];
  expect(await store.getPlacements(set, nos)).toEqual(nos.map((no) => placements.filter(({ asset }) => asset === no)));
  expect(await store.listPlacements(set, {}, ALL)).toEqual(placements);
  const partition = dice.pick([undefined, null, '', 'train', 'none']);
  const inPartition = placements.filter((placement) => partition === undefined || placement.partition === partition);
  const onPage = new Set(paged([...new Set(inPartition.map(({ asset }) => asset))], (no) => no));
  expect(await store.listPlacements(set, { partition }, page)).toEqual(
    inPartition.filter(({ asset }) => onPage.has(asset)),
  );
}
