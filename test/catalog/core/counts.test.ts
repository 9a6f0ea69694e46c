import { describe, expect, it } from '@jest/globals';
import { countAssets, countEdges, countEntities } from '../../../src/catalog/core/counts.js';
import { viewOf } from '../../../src/catalog/core/view.js';
import { withReads } from '../../../src/catalog/core/with-reads.js';
import { forget } from '../../../src/catalog/forget/forget.js';
import { link } from '../../../src/catalog/grouping/links.js';
import { review } from '../../../src/catalog/grouping/review.js';
import { anAsset, commit } from '../../stores/graph/stores.js';
import { aCatalogOf, ingestLines, putEdge } from '../grouping/lineage-tables.js';

const [ONE, TWO] = ['1', '2'].map((digit) => digit.repeat(64));
const ASSET_FILTERS = [
  {},
  { present: true },
  { present: false },
  { collections: ['more'], present: true },
  { collections: ['rows', 'more'] },
];
const EDGE_FILTERS = [{}, { statuses: ['PENDING'] }, { kinds: ['COPY'], reviewed: true }, { reviewed: false }];
const ENTITY_FILTERS = [{}, { kind: 'identity' }, { kind: 'site' }];

const totalsOf = (assets, edges, entities) =>
  Promise.all([...ASSET_FILTERS.map(assets), ...EDGE_FILTERS.map(edges), ...ENTITY_FILTERS.map(entities)]);

/** With the store's own counts taken away. */
async function expectCensusRight(catalog, revision?) {
  const { graph, at, ...rest } = await viewOf(catalog, revision);
  const refuse = () => Promise.reject(new Error('counted in the store'));
  const view = {
    ...rest,
    at,
    graph: withReads(graph, { countAssets: refuse, countEdges: refuse, countEntities: refuse }),
  };
  expect(
    await totalsOf(
      (filter) => countAssets(view, filter),
      (filter) => countEdges(view, filter),
      (filter) => countEntities(view, filter),
    ),
  ).toEqual(
    await totalsOf(
      (filter) => graph.countAssets(at, filter),
      (filter) => graph.countEdges(at, filter),
      (filter) => graph.countEntities(at, filter),
    ),
  );
}

describe('totals', () => {
  it('are right at every revision without counting, through every kind of change', async () => {
    const catalog = await aCatalogOf('id,identity,sha256,derived_from', `a,p,${ONE},`, 'b,p,,', 'c,q,,ghost', 'd,q,,');
    await ingestLines(catalog, ['id,session', 'b,s', 'e,s'], { collection: 'more' });
    const subject = await putEdge(catalog, 'b', 'c');
    await putEdge(catalog, 'a', 'd', { kind: 'RELATED' });
    await review(catalog, [{ subject, verdict: 'accept' }], { reviewer: 'tester' });
    await link(catalog, [{ from: 'e', to: 'site:x' }], { by: 'tester' });
    await ingestLines(catalog, ['id,identity,sha256', `a,p,${TWO}`, 'c,q,', 'ghost,q,']);
    const { revision } = await forget(catalog, ['e']);

    for (let at = 0; at <= revision; at++) await expectCensusRight(catalog, at);
  });

  it('come from the store after a revision of an earlier release, until the next is written', async () => {
    const catalog = await aCatalogOf('id,identity', 'a,p', 'b,p');
    await putEdge(catalog, 'a', 'b');
    await commit(catalog.graph, { newAssets: [anAsset(3)] });
    expect(await countAssets(await viewOf(catalog))).toBe(3);

    await link(catalog, [{ from: 'a', to: 'site:x' }], { by: 'tester' });

    await expectCensusRight(catalog);
  });

  it('come from the store for a filter that the census does not tell apart', async () => {
    const view = await viewOf(await aCatalogOf('id,label', 'a,cat', 'b,dog'));
    expect(await countAssets(view, { present: true, label: 'cat' })).toBe(1);
  });
});
