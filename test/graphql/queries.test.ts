import { describe, expect, it } from '@jest/globals';
import { groupsOf } from '../../src/catalog/grouping/groups.js';
import { link } from '../../src/catalog/grouping/links.js';
import { review } from '../../src/catalog/grouping/review.js';
import { why } from '../../src/catalog/grouping/why.js';
import { putAssets } from '../../src/catalog/ingest/put-assets.js';
import { groupId } from '../../src/model/group.js';
import { aServer } from '../support/server.js';
import { aClinic, clinicAssets, patientKey } from './clinic.js';

const ids = (page) => page.nodes.map(({ id }) => id);

describe('assets and entities', () => {
  it('gives an asset with its chain of typed entities, also through its parent', async () => {
    const { ask } = await aClinic();
    const { asset, missing } = await ask(`{
      missing: asset(id: "nobody") { id }
      asset(id: "p0-crop") {
        type labels augmented attributes { name } previewUrl collections { name assetCount }
        links { to { id asset { labels } } link { kind detail { operation } origin { type } } }
        recordings { __typename key sessions { key } } sessions { id } identities { key }
        entities(kind: "site") { __typename id }
        placements(split: "clinic") { partition }
      }
    }`);
    expect(missing).toBeNull();
    expect(asset).toEqual({
      type: 'RECORD',
      labels: ['even'],
      augmented: false,
      attributes: [],
      previewUrl: null,
      collections: [{ name: 'clinic', assetCount: 24 }],
      links: [
        {
          to: { id: 'p0-0', asset: { labels: ['even'] } },
          link: { kind: 'derived_from', detail: { operation: 'crop' }, origin: { type: 'USER' } },
        },
      ],
      recordings: [{ __typename: 'Recording', key: 'clip0', sessions: [{ key: 'visit0' }] }],
      sessions: [{ id: 'session:visit0' }],
      identities: [{ key: patientKey(0) }],
      entities: [{ __typename: 'Site', id: 'site:site0' }],
      placements: [{ partition: 'test' }],
    });
  });

  it("lists an entity's direct members and all its assets", async () => {
    const { ask } = await aClinic();
    const { entity } = await ask(
      '{ entity(id: "session:visit2") { members { nodes { id } } assets { nodes { id } } } }',
    );
    expect(ids(entity.members)).toEqual(['recording:clip2']);
    expect(ids(entity.assets)).toEqual(['p2-0', 'p2-1', 'p2-crop']);
  });

  it('filters lists, and reads null as no filter', async () => {
    const { ask, edge } = await aClinic();
    const data = await ask(`{
      assets(filter: {label: "odd", idContains: "crop", type: null}) { totalCount nodes { id } }
      entities(filter: {kind: "site", keyContains: "1"}) { totalCount nodes { id } }
      pending: edges(filter: {statuses: [PENDING], minScore: 0.5}) { nodes { id a { id } b { id } } }
      confirmed: edges(filter: {statuses: [CONFIRMED]}) { totalCount }
      asset(id: "p3-1") { all: edges { totalCount } none: edges(filter: {kinds: [RELATED]}) { totalCount } }
      split(name: "clinic") { placements(partition: "testing", first: 1) { totalCount nodes { asset { id } } } }
    }`);
    expect(ids(data.assets)).toEqual(['p1-crop', 'p3-crop', 'p5-crop', 'p7-crop']);
    expect(data.entities).toEqual({ totalCount: 1, nodes: [{ id: 'site:site1' }] });
    expect(data.pending.nodes).toEqual([{ id: edge, a: { id: 'p1-1' }, b: { id: 'p3-1' } }]);
    expect(data.confirmed.totalCount).toBe(0);
    expect(data.asset).toEqual({ all: { totalCount: 1 }, none: { totalCount: 0 } });
    expect(data.split.placements).toEqual({ totalCount: 7, nodes: [{ asset: { id: 'p0-crop' } }] });
  });

  it('answers on an empty catalog', async () => {
    const { ask } = await aServer();
    const query = `{ revision assets { totalCount } groups { totalCount } groupSizes { min } revisions { totalCount }
      membership(ids: ["a"]) { groups unknown } }`;
    expect(await ask(query)).toEqual({
      revision: 0,
      assets: { totalCount: 0 },
      groups: { totalCount: 0 },
      groupSizes: [],
      revisions: { totalCount: 0 },
      membership: { groups: [null], unknown: ['a'] },
    });
  });
});

describe('groups and paths', () => {
  it('gives a group its shape and its drawing', async () => {
    const { ask } = await aClinic();
    const { group, groupSizes } = await ask(
      `query ($id: ID!) {
        groupSizes(claim: "files") { min max groups }
        group(id: $id) {
          size diameter flags assets { totalCount nodes { id } }
          bridges { nodes { assetsAtFrom assetsAtTo step { link { kind } } } }
          graph(split: "clinic") { truncated nodes { id partitions } bonds { from to kind isBridge } }
          part: graph(limit: 2) { truncated nodes { id } bonds { kind } }
        }
      }`,
      { id: groupId('p0-0') },
    );
    expect(groupSizes).toEqual([
      { min: 1, max: 1, groups: 8 },
      { min: 2, max: 2, groups: 8 },
    ]);
    expect(group).toMatchObject({ size: 3, diameter: 3, flags: [], assets: { totalCount: 3 } });
    expect(group.bridges.nodes.map(({ step }) => step.link.kind)).toContain('derived_from');
    const { nodes, bonds } = group.graph;
    expect(nodes.slice(0, 2)).toEqual([
      { id: 'p0-0', partitions: ['train'] },
      { id: 'p0-crop', partitions: ['test'] },
    ]);
    expect(bonds).toContainEqual({ from: 1, to: 0, kind: 'derived_from', isBridge: true });
    expect(group.part).toEqual({
      truncated: true,
      nodes: nodes.slice(0, 2).map(({ id }) => ({ id })),
      bonds: [{ kind: 'derived_from' }],
    });
  });

  it('explains a path, and what would make one', async () => {
    const { ask, refusal, edge } = await aClinic();
    const { joined, apart, lineage } = await ask(`{
      joined: why(a: "p0-crop", b: "p0-1") { sameGroup groupOfA steps { from { id } to { kind } sentence } }
      apart: why(a: "p1-1", b: "p3-1") { sameGroup wouldJoin { edges steps { edge { a { id } } } } }
      lineage(id: "p0-crop", depth: 1) { ancestors { depth to { id } } }
    }`);
    expect(joined).toMatchObject({ sameGroup: true, groupOfA: groupId('p0-0') });
    expect(joined.steps).toHaveLength(3);
    expect(joined.steps[0].sentence).toContain('p0-crop is derived from p0-0 by crop');
    expect(apart).toEqual({
      sameGroup: false,
      wouldJoin: [{ edges: [edge], steps: [{ edge: { a: { id: 'p1-1' } } }] }],
    });
    expect(lineage.ancestors).toEqual([{ depth: 1, to: { id: 'p0-0' } }]);
    expect(await refusal('{ why(a: "p0-0", b: "p0-1", claim: "nope") { sameGroup } }')).toBe('UNKNOWN_CLAIM');
  });
});

describe('why', () => {
  it("gives the library's path for any two nodes, however little is asked for", async () => {
    const { ask, catalog, edge } = await aClinic(4);
    await review(catalog, [{ subject: edge, verdict: 'accept' }], { reviewer: 'a test' });
    await link(catalog, [{ from: 'p2-crop', to: 'p1-crop' }], { by: 'a test' });
    const names = ['p0-1', 'p1-0', 'p1-1', 'p2-1', 'p2-crop', 'p3-1', 'p3-crop', 'session:visit3'];
    for (const [a, b] of names.flatMap((a, i) => names.slice(i).map((b) => [a, b] as const))) {
      const { sameGroup, sentence, steps } = await why(catalog, a, b);
      const path = { sameGroup, steps: steps.map(({ sentence }) => ({ sentence })) };
      const query = `query ($a: ID!, $b: ID!) {
        brief: why(a: $a, b: $b) { sameGroup steps { sentence } }
        whole: why(a: $a, b: $b) { sameGroup steps { sentence } ... on Path { sentence } }
      }`;
      expect(await ask(query, { a, b })).toEqual({ brief: path, whole: { ...path, sentence } });
    }
  });
});

describe('membership', () => {
  const MEMBERSHIP = `query ($ids: [ID!]!, $revision: Int) @at(revision: $revision) {
    membership(ids: $ids, split: "clinic") { groups partitions unknown listedTwice }
  }`;

  it('answers 10,000 IDs in the order asked, with gaps for the unknown', async () => {
    const { ask, catalog } = await aClinic(700);
    const assets = clinicAssets(700);
    const asked = Array.from({ length: 10_000 }, (_, i) => assets[(i * 7919) % (assets.length + 1)]);
    const wanted = asked.map((asset) => asset?.id ?? 'nobody');
    const { membership } = await ask(MEMBERSHIP, { ids: wanted });
    expect(membership.groups).toEqual((await groupsOf(catalog, wanted)).groups);
    expect(membership.partitions).toEqual(asked.map((asset) => asset?.partition ?? null));
    expect(new Set(membership.unknown)).toEqual(new Set(['nobody']));
  });

  it('names the assets that an imported split lists twice', async () => {
    const { ask, catalog } = await aServer();
    await putAssets(catalog, 'clinic', [
      { id: 'a', partition: 'test' },
      { id: 'a', partition: 'train' },
    ]);
    expect((await ask(MEMBERSHIP, { ids: ['a'] })).membership).toMatchObject({
      partitions: ['train'],
      listedTwice: ['a'],
    });
  });

  it('answers as of a past revision, even one whose groups were never cached', async () => {
    const { ask, post, refusal, catalog } = await aClinic();
    const { revision } = await link(catalog, [{ from: 'p1-0', to: 'p0-0' }], { by: 'a test' });
    const variables = { ids: ['p1-1', 'nobody', 'p0-crop'] };
    expect((await ask(MEMBERSHIP, variables)).membership.groups).toEqual([groupId('p0-0'), null, groupId('p0-0')]);
    const { data, extensions } = (await post(MEMBERSHIP, { ...variables, revision: revision - 1 })).json;
    expect(extensions).toEqual({ revision: revision - 1 });
    expect(data.membership).toEqual({
      groups: [groupId('p1-0'), null, groupId('p0-0')],
      partitions: ['train', null, 'test'],
      unknown: ['nobody'],
      listedTwice: [],
    });
    expect(await refusal(MEMBERSHIP, { ...variables, revision: revision + 1 })).toBe('UNKNOWN_REVISION');
  });

  it('reads one revision although the catalog changes during the request', async () => {
    const { ask, catalog } = await aClinic();
    const { findNodes } = catalog.graph;
    catalog.graph.findNodes = async (...args) => {
      catalog.graph.findNodes = findNodes;
      await link(catalog, [{ from: 'p1-0', to: 'p0-0' }], { by: 'a test' });
      return catalog.graph.findNodes(...args);
    };
    const query = '{ revision asset(id: "p1-0") { group { size } } }';
    expect(await ask(query)).toEqual({ revision: 2, asset: { group: { size: 3 } } });
    expect(await ask(query)).toEqual({ revision: 3, asset: { group: { size: 6 } } });
  });
});
