import { describe, expect, it } from '@jest/globals';
import { viewOf } from '../../../src/catalog/core/view.js';
import { withReads } from '../../../src/catalog/core/with-reads.js';
import { resolveClaim } from '../../../src/catalog/grouping/claims.js';
import { lineage } from '../../../src/catalog/grouping/lineage.js';
import { link, unlink } from '../../../src/catalog/grouping/links.js';
import { membershipAt } from '../../../src/catalog/grouping/membership.js';
import { why } from '../../../src/catalog/grouping/why.js';
import { aCatalogOf } from './lineage-tables.js';

const CROWD = 1_200;
const by = { by: 'tester' };
const members = (site) => Array.from({ length: CROWD }, (_, i) => `${site}${String(i).padStart(4, '0')},,${site}`);
const aCrowdedCatalog = () => aCatalogOf('id,derived_from,site', ...members('x'), ...members('y'), 'crop,x0007,');

/** The catalog, and a count of the links that are read through it. */
function watched(catalog) {
  const read = { links: 0 };
  const getLinks = async (at, query) => {
    const links = await catalog.graph.getLinks(at, query);
    read.links += links.length;
    return links;
  };
  return { read, catalog: catalog.through({ graph: withReads(catalog.graph, { getLinks }) }) };
}

describe('a site with a crowd of assets', () => {
  it('is not read through by why, which finds it where it joins the two and else says that it stopped', async () => {
    const { catalog, read } = watched(await aCrowdedCatalog());

    expect(await why(catalog, 'x0001', 'crop')).toMatchObject({ sameGroup: false, wouldJoin: [{ kinds: ['site'] }] });
    expect(await why(catalog, 'x0001', 'y0001')).toMatchObject({ sameGroup: false, wouldJoin: [], complete: false });
    expect(read.links).toBeLessThan(200);
  });

  it('gives the first of its descendants as it would among all, and reads only those', async () => {
    const whole = await aCrowdedCatalog();
    await unlink(whole, [{ from: 'x0002', to: 'site:x' }], by);
    const { catalog, read } = watched(whole);

    const first = await lineage(catalog, 'site:x', { limit: 5 });

    expect(first.descendants).toEqual((await lineage(whole, 'site:x', { limit: Infinity })).descendants.slice(0, 5));
    expect(first.truncated).toEqual(['descendants']);
    expect(read.links).toBeLessThan(50);
  });
});

describe('the count of groups', () => {
  it('follows merges and divisions without the store counting', async () => {
    const whole = await aCatalogOf('id,identity', 'a,p', 'b,p', 'c,q', 'd,');
    const countGroups = () => Promise.reject(new Error('counted in the store'));
    const catalog = whole.through({ graph: withReads(whole.graph, { countGroups }) });
    const counts = async () => {
      const view = await viewOf(catalog);
      const membership = await membershipAt(view, await resolveClaim(view));
      return Promise.all([1, 2, 3].map(membership.countGroups));
    };

    expect(await counts()).toEqual([3, 1, 0]);
    await link(catalog, [{ from: 'c', to: 'identity:p' }], by);
    expect(await counts()).toEqual([2, 1, 1]);
    await unlink(catalog, [{ from: 'a', to: 'identity:p' }], by);
    expect(await counts()).toEqual([3, 1, 0]);
  });
});
