import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { loadSnapshot } from '../../../src/catalog/core/snapshot.js';
import { viewOf } from '../../../src/catalog/core/view.js';
import { defineClaim, resolveClaim } from '../../../src/catalog/grouping/claims.js';
import { describeGroup } from '../../../src/catalog/grouping/group-detail.js';
import { groupsOf, listGroups } from '../../../src/catalog/grouping/groups.js';
import { link, unlink } from '../../../src/catalog/grouping/links.js';
import { membershipAt } from '../../../src/catalog/grouping/membership.js';
import { review } from '../../../src/catalog/grouping/review.js';
import { findKeys } from '../../../src/grouping/keys.js';
import { aCatalog } from '../../support/catalogs.js';
import { aCatalogOf, groupWords, ingestLines, putEdge } from './lineage-tables.js';

const TABLE = [
  'id,derived_from,recording,session,identity,site,entity:herd',
  'a,,r1,s1,,x,',
  'b,a,,,,x,',
  'c,,r1,s1,,x,',
  'd,,r2,s1,p,x,',
  'e,,,,p,x,h',
  'f,,,,,x,h',
  'g,,,,,x,',
];
const by = { by: 'tester' };

describe('claims', () => {
  it.each([
    ['files', ['a b', 'c', 'd', 'e', 'f', 'g']],
    ['recordings', ['a b c', 'd', 'e', 'f', 'g']],
    ['sessions', ['a b c d', 'e', 'f', 'g']],
    [undefined, ['a b c d e f', 'g']],
  ])('%s binds %j', async (claim, groups) => {
    expect(await groupWords(await aCatalogOf(...TABLE), { claim })).toEqual(groups);
  });

  it("of the user's own add and remove kinds, and get a version with each change", async () => {
    const catalog = await aCatalogOf(...TABLE);
    await defineClaim(catalog, { name: 'mine', add: ['site'] });
    expect(await groupWords(catalog, { claim: 'mine' })).toEqual(['a b c d e f g']);
    const herds = { name: 'mine', base: 'files', add: ['herd'] };
    expect(await defineClaim(catalog, herds)).toMatchObject({ claim: { version: 2 }, revision: 3 });
    expect(await defineClaim(catalog, herds)).toMatchObject({ claim: { version: 2 }, revision: 3 });
    expect(await groupWords(catalog, { claim: 'mine' })).toEqual(['a b', 'c', 'd', 'e f', 'g']);
    expect(await groupWords(catalog, { claim: 'mine', revision: 2 })).toHaveLength(1);
  });

  it.each([
    { add: ['sight'] },
    { remove: ['recording'] },
    { remove: ['herd'] },
    { name: 'files' },
    { minCopyScore: 2 },
  ])('refuse %j, which would not mean what it says', async (definition) => {
    const refusal = defineClaim(await aCatalogOf(...TABLE), { name: 'mine', ...definition });
    await expect(refusal).rejects.toMatchObject({ code: 'INVALID_CLAIM' });
  });

  it.each([{ copiesNeedReview: true }, { minCopyScore: 0.9 }])('with %j wait for a reviewer', async (demand) => {
    const catalog = await aCatalogOf('id,label', 'a,x', 'b,x');
    const subject = await putEdge(catalog, 'a', 'b', { status: 'CONFIRMED' });
    await defineClaim(catalog, { name: 'careful', ...demand });
    expect([await groupWords(catalog), await groupWords(catalog, { claim: 'careful' })]).toEqual([['a b'], ['a', 'b']]);
    await review(catalog, [{ subject, verdict: 'accept' }], { reviewer: 'tester' });
    expect(await groupWords(catalog, { claim: 'careful' })).toEqual(['a b']);
  });

  it('never bind a pending edge or a CONTAINS', async () => {
    const catalog = await aCatalogOf('id,label', 'a,x', 'b,x', 'c,x');
    await putEdge(catalog, 'a', 'b');
    await putEdge(catalog, 'b', 'c', { kind: 'CONTAINS', status: 'CONFIRMED' });
    expect(await groupWords(catalog)).toEqual(['a', 'b', 'c']);
  });
});

describe("a group's ID", () => {
  it('follows its oldest member through a merge and a division', async () => {
    const catalog = await aCatalogOf('id,identity', 'z,p');
    const [old] = (await groupsOf(catalog, ['z'])).groups;
    await ingestLines(catalog, ['id,identity', 'a,q'], { collection: 'later' });
    const [young] = (await groupsOf(catalog, ['a'])).groups;
    await link(catalog, [{ from: 'a', to: 'z' }], by);
    expect((await groupsOf(catalog, ['a', 'nobody', 'z'])).groups).toEqual([old, null, old]);
    await unlink(catalog, [{ from: 'a', to: 'z' }], by);
    expect((await groupsOf(catalog, ['a', 'z'])).groups).toEqual([young, old]);
    expect(young).not.toBe(old);
  });
});

describe('describeGroup', () => {
  it('points at the link that holds two families together', async () => {
    const catalog = await aCatalogOf('id,identity,derived_from', 'a,p,', 'b,p,', 'c,p,', 'd,q,c', 'e,q,', 'f,q,');
    const [{ id, diameter, bridges }] = await listGroups(catalog);
    const detail = await describeGroup(catalog, id);
    expect(detail).toMatchObject({ size: 6, diameter: 5, bridges: 7 });
    expect({ diameter, bridges }).toEqual({ diameter: 5, bridges: 7 });
    expect(detail.weakest[0]).toMatchObject({ assetsAtFrom: 3, assetsAtTo: 3, link: { from: 'd', to: 'c' } });
    expect(await describeGroup(catalog, 'identity:q')).toEqual(detail);
  });
});

describe('findKeys', () => {
  it('unites the keys that come by several ways', async () => {
    const rows = ['a,,"[""p"",""q""]"', 'b,,r', 'both,"[""a"",""b""]",', 'alone,,'];
    const snapshot = await loadSnapshot(await viewOf(await aCatalogOf('id,derived_from,identity', ...rows)));
    const keys = findKeys(snapshot, 'identity');
    const named = snapshot.assets.flatMap((asset, no) =>
      asset ? `${asset.id}=${keys.of(no).map((key) => snapshot.entities[key].key)}` : [],
    );
    expect(named).toEqual(['a=p,q', 'alone=', 'b=r', 'both=p,q,r']);
  });

  it("reaches through recordings and families, but not to a neighbour's patient", async () => {
    const catalog = await aCatalogOf(...TABLE, 'k,e,,,,,');
    await link(
      catalog,
      [
        { from: 'identity:p', to: 'identity:renamed' },
        { from: 'g', to: 'identity:renamed' },
      ],
      by,
    );
    const snapshot = await loadSnapshot(await viewOf(catalog));
    const keysOf = (kind) => {
      const keys = findKeys(snapshot, kind);
      return snapshot.assets.flatMap((asset, no) =>
        asset && keys.has(no) ? `${asset.id}=${keys.of(no).map((key) => snapshot.entities[key].key)}` : [],
      );
    };
    expect(keysOf('session')).toEqual(['a=s1', 'b=s1', 'c=s1', 'd=s1']);
    expect(keysOf('identity')).toEqual(['d=p', 'e=p', 'g=p', 'k=p']);
  });
});

describe('the membership cache', () => {
  const ids = [...'abcdefgh'];
  const cell = (values) => fc.constantFrom('', '', ...values);
  const tables = fc
    .array(fc.tuple(fc.constantFrom(true, true, true, false), cell(['p', 'q', 'r']), cell(['r1', 'r2']), cell(['s'])), {
      minLength: 8,
      maxLength: 8,
    })
    .map((rows) => [
      'id,identity,recording,session',
      'z,,,',
      ...rows.flatMap(([kept, ...keys], i) => (kept ? `${ids[i]},${keys}` : [])),
    ]);

  async function cachedGroups(catalog, revision) {
    const view = await viewOf(catalog, revision);
    const membership = await membershipAt(view, await resolveClaim(view));
    const first = await membership.listGroups(1, { limit: 2 });
    const groups = [...first, ...(await membership.listGroups(1, { after: first.at(-1), limit: 100 }))];
    expect(await membership.countGroups(1)).toBe(groups.length);
    const members = await membership.listMembers(
      groups.map(({ root }) => root),
      { limit: 100 },
    );
    expect(await membership.groupsOf(members.map((nos) => nos.at(-1)))).toEqual(groups);
    const { assets } = await loadSnapshot(view);
    return groups.map(({ size }, i) => ({ size, assets: members[i].map((no) => assets[no].id) }));
  }

  it('agrees with grouping from scratch at every revision, whichever it skipped', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(tables, fc.boolean()), { minLength: 5, maxLength: 5 }), async (steps) => {
        const catalog = await aCatalog();
        const revisions = [];
        for (const [table, look] of steps) {
          revisions.push((await ingestLines(catalog, table)).revision);
          if (look) expect(await listGroups(catalog)).toMatchObject(await cachedGroups(catalog, revisions.at(-1)));
        }
        for (const revision of revisions.reverse()) {
          expect(await listGroups(catalog, { revision })).toMatchObject(await cachedGroups(catalog, revision));
        }
      }),
      { seed: 7, numRuns: 8 },
    );
  });

  it('writes only the groups that a change touched', async () => {
    const catalog = await aCatalogOf('id,identity', ...[...Array(200).keys()].map((n) => `a${n},p${n >> 1}`));
    await cachedGroups(catalog);
    await link(catalog, [{ from: 'a198', to: 'a0' }], by);
    const written = [];
    const write = catalog.graph.writeMembership.bind(catalog.graph);
    catalog.graph.writeMembership = (...args) => written.push(...Object.values(args[3]).flat()) && write(...args);
    expect((await cachedGroups(catalog))[0].assets).toEqual(['a0', 'a1', 'a198', 'a199']);
    expect(written).toHaveLength(7);
  });
});
