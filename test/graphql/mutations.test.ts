import { describe, expect, it } from '@jest/globals';
import { writeRevision } from '../../src/catalog/core/draft.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { aFile } from '../support/scratch.js';
import { aServer } from '../support/server.js';
import { aClinic, addPendingCopies } from './clinic.js';

const PUT = `mutation ($collection: String! = "api", $assets: [AssetInput!]!) {
  assetsPut(collection: $collection, assets: $assets) { revision added changed userErrors { index code message } }
}`;

describe('assetsPut', () => {
  it('builds the whole chain, and changes nothing the second time', async () => {
    const { ask } = await aServer();
    const assets = [
      {
        id: '007',
        recording: 'r',
        session: 's',
        frame: 3,
        labels: ['b|c', 'a'],
        capturedAt: '2024-03-31T14:05:00+02:00',
      },
      { id: '7', derivedFrom: ['007'], entities: [{ kind: 'lesion', key: 'L1' }], identities: ['NA'], license: null },
      { id: '__proto__', attributes: [{ name: '__proto__', value: '<b>' }] },
    ];
    expect((await ask(PUT, { assets })).assetsPut).toEqual({ revision: 1, added: 3, changed: 0, userErrors: [] });
    expect((await ask(PUT, { assets })).assetsPut).toMatchObject({ revision: 1, added: 0 });
    const { assetsById } = await ask(`{ assetsById(ids: ["007", "7", "__proto__", "1e3"]) {
      labels capturedAt entities { id __typename } attributes { name value }
    } }`);
    expect(assetsById[0]).toMatchObject({ labels: ['a', 'b|c'], capturedAt: '2024-03-31T12:05:00Z' });
    expect(assetsById[1].entities.map(({ id }) => id)).toEqual(['lesion:L1', 'recording:r', 'session:s']);
    expect(assetsById[1].entities[0].__typename).toBe('OwnEntity');
    expect(assetsById[2].attributes).toEqual([{ name: '__proto__', value: '<b>' }]);
    expect(assetsById[3]).toBeNull();
  });

  it("keeps the collection's other assets, and each asset's earlier versions", async () => {
    const { ask } = await aServer();
    await ask(PUT, { assets: [{ id: 'a', labels: ['cat'] }, { id: 'b' }] });
    expect((await ask(PUT, { assets: [{ id: 'a', labels: ['dog'] }] })).assetsPut).toMatchObject({ changed: 1 });
    const data = await ask(
      '{ a: asset(id: "a") { versions { added asset { labels } } } b: asset(id: "b") { absent } }',
    );
    expect(data.a.versions.map(({ added, asset }) => [added, ...asset.labels])).toEqual([
      [1, 'cat'],
      [2, 'dog'],
    ]);
    expect(data.b).toEqual({ absent: null });
  });

  it('names every bad item by its place, and writes none of the batch', async () => {
    const { ask } = await aServer();
    const assets = [
      { id: 'good' },
      { id: ' ' },
      { id: 'a', sha256: 'abc' },
      { id: 'b', capturedAt: '01/02/2024' },
      { id: 'c', capturedAt: 'last week' },
      { id: 'd', entities: [{ kind: 'Not A Kind', key: 'k' }] },
      { id: 'e', frame: -1 },
    ];
    const { assetsPut } = await ask(PUT, { assets });
    expect(assetsPut).toMatchObject({ revision: 0, added: null });
    expect(assetsPut.userErrors.map(({ index }) => index)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(assetsPut.userErrors[1].message).toBe('In "a", sha256 is "abc".');
  });

  it('names the bad item of a batch so large that another process takes it', async () => {
    const { ask } = await aServer();
    const assets = Array.from({ length: 10_001 }, (_, i) => ({ id: i === 9_000 ? '' : `a${i}` }));
    expect((await ask(PUT, { assets })).assetsPut.userErrors).toMatchObject([{ index: 9_000, code: 'INVALID_ASSET' }]);
  });

  it('refuses a cycle, and a collection that came from files', async () => {
    const { ask, catalog } = await aServer();
    await ingest(catalog, aFile('table.csv', 'id\nx\n'));
    const codeOf = async (variables) => (await ask(PUT, variables)).assetsPut.userErrors[0].code;
    expect(await codeOf({ collection: 'table', assets: [{ id: 'a' }] })).toBe('COLLECTION_EXISTS');
    expect(
      await codeOf({
        assets: [
          { id: 'a', derivedFrom: ['b'] },
          { id: 'b', derivedFrom: ['a'] },
        ],
      }),
    ).toBe('DERIVATION_CYCLE');
  });
});

describe('links and claims', () => {
  it("reads each payload at the revision that its mutation made, in the caller's name", async () => {
    const { ask } = await aClinic(8, { reviewer: 'ana' });
    const selection = '{ revision steps { link { status origin { source } } from { asset { group { size } } } } }';
    const { linksAdd, linksRemove, unknown } = await ask(`mutation {
      linksAdd(links: [{from: "p1-0", to: "p2-0", detail: {operation: "flip"}}]) ${selection}
      linksRemove(links: [{from: "p1-0", to: "p2-0"}]) ${selection}
      unknown: linksAdd(links: [{from: "p1-0", to: "p2-0"}, {from: "nobody", to: "p2-0"}]) { revision userErrors { index code } }
    }`);
    const step = (status: string, size: number) => ({
      link: { status, origin: { source: 'ana' } },
      from: { asset: { group: { size } } },
    });
    expect(linksAdd).toEqual({ revision: 3, steps: [step('CONFIRMED', 6)] });
    expect(linksRemove).toEqual({ revision: 4, steps: [step('REJECTED', 3)] });
    expect(unknown).toEqual({ revision: 4, userErrors: [{ index: 1, code: 'UNKNOWN_ASSET' }] });
  });

  it('never takes a name for the path of a file', async () => {
    const { refusal, catalog } = await aServer();
    const file = aFile('secret.txt', 'x');
    const sha256 = '2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881';
    await ingest(catalog, aFile('table.csv', `id,sha256\nx,${sha256}\n`));
    const lineage = 'query ($id: ID!) { lineage(id: $id) { node { id } } }';
    expect(await refusal(lineage, { id: sha256 })).toBeUndefined();
    expect(await refusal(lineage, { id: file })).toBe('UNKNOWN_ASSET');
  });

  it('groups under a claim that was just defined', async () => {
    const { ask } = await aClinic();
    await ask('mutation { claimDefine(claim: {name: "sites", add: ["site"]}) { revision } }');
    const { groups, claims } = await ask('{ claims { name } groups(claim: "sites") { totalCount } }');
    expect([claims.at(-1).name, groups.totalCount]).toEqual(['sites', 3]);
  });
});

describe('reviews', () => {
  const QUEUE = `query ($after: String, $skip: Int! = 0) { reviewQueue(first: 1, after: $after, skip: $skip) {
    totalCount crossing pageInfo { endCursor hasNextPage }
    nodes { id kind edge { a { id } } scene { size } crosses { partitions } merges { assets } }
  } }`;

  it('queues what crosses first, and follows each verdict', async () => {
    const { ask, refusal, catalog, edge } = await aClinic();
    const [inside] = await addPendingCopies(catalog, [['p4-0', 'p5-0']]);
    const { reviewQueue } = await ask(QUEUE);
    expect(reviewQueue).toMatchObject({ totalCount: 2, crossing: 1 });
    expect(reviewQueue.nodes).toEqual([
      {
        id: edge,
        kind: 'COPY',
        edge: { a: { id: 'p1-1' } },
        scene: null,
        crosses: [{ partitions: ['train', 'test'] }],
        merges: { assets: 6 },
      },
    ]);
    const after = reviewQueue.pageInfo.endCursor;
    expect((await ask(QUEUE, { after })).reviewQueue.nodes[0].id).toBe(inside);
    expect((await ask(QUEUE, { skip: 1 })).reviewQueue.nodes[0].id).toBe(inside);

    await ask(`mutation {
      a: reviewsSubmit(reviews: [{subject: "${edge}", verdict: ACCEPT}]) { revision }
      b: reviewsSubmit(reviews: [{subject: "${edge}", verdict: REJECT, reason: "twins"}]) { revision }
    }`);
    expect(await refusal(QUEUE, { after })).toBe('STALE_CURSOR');
    expect((await ask(QUEUE)).reviewQueue).toMatchObject({ totalCount: 1, crossing: 0 });
    const data = await ask(`{
      edge(id: "${edge}") { status review { reason } reviews { verdict } }
      calibration { bands { rejected precision { estimate } } suggestedMinCopyScore }
    }`);
    expect(data.edge).toEqual({
      status: 'REJECTED',
      review: { reason: 'twins' },
      reviews: [{ verdict: 'ACCEPT' }, { verdict: 'REJECT' }],
    });
    expect(data.calibration.bands).toEqual([{ rejected: 1, precision: { estimate: 0 } }]);
  });
});

describe('a scene', () => {
  it('is one item of the queue, and binds once it is accepted', async () => {
    const { ask, catalog } = await aClinic();
    await writeRevision(catalog, { action: 'scan' }, async (draft) => {
      const scene = { no: draft.nextNodeNo(), kind: 'scene', key: 'ward' };
      const members = await catalog.graph.findNodes(draft.base.at, 'asset', ['p4-0', 'p5-0', 'p6-0']);
      const link = {
        to: scene.no,
        kind: 'scene',
        status: 'PENDING',
        origin: { type: 'SCAN', source: 'test' },
      } as const;
      await draft.addEntities([scene]);
      await draft.addLinks(members.map((from) => ({ ...link, from: from! })));
      return {};
    });
    const { reviewQueue } = await ask(
      '{ reviewQueue(kinds: [SCENE]) { nodes { id scene { size assets { id } entity { status } } } } }',
    );
    const assets = [{ id: 'p4-0' }, { id: 'p5-0' }, { id: 'p6-0' }];
    expect(reviewQueue.nodes).toEqual([
      { id: 'scene:ward', scene: { size: 3, assets, entity: { status: 'PENDING' } } },
    ]);

    await ask('mutation { reviewsSubmit(reviews: [{subject: "scene:ward", verdict: ACCEPT}]) { revision } }');
    const { entity } = await ask(
      '{ entity(id: "scene:ward") { assets { totalCount } ... on Scene { status review { verdict } } } }',
    );
    expect(entity).toEqual({ assets: { totalCount: 6 }, status: 'CONFIRMED', review: { verdict: 'ACCEPT' } });
  });
});

describe('embeddingsPut', () => {
  const PUT_VECTORS = `mutation ($embeddings: [EmbeddingInput!]!) {
    embeddingsPut(space: "mine", embeddings: $embeddings, minScore: 0.9) { space embedded edges userErrors { index code } }
  }`;

  it('finds similar assets among the vectors that it was given', async () => {
    const { ask } = await aClinic();
    const embeddings = [
      { id: 'p4-0', vector: [1, 0, 0] },
      { id: 'p5-0', vector: [1, 0.1, 0] },
      { id: 'p6-0', vector: [0, 0, 1] },
    ];
    const bad = await ask(PUT_VECTORS, { embeddings: [...embeddings, { id: 'p7-0', vector: [1, 2] }] });
    expect(bad.embeddingsPut.userErrors).toEqual([{ index: 3, code: 'INVALID_VECTOR' }]);
    expect((await ask(PUT_VECTORS, { embeddings })).embeddingsPut).toMatchObject({
      space: 'mine@1',
      embedded: 3,
      edges: 1,
    });
    const { assetsById, embeddingSpaces } = await ask(`{
      embeddingSpaces { name source dimensions }
      assetsById(ids: ["p4-0", "p7-0"]) { similar(first: 1) { asset { id } edge { kind status } } }
    }`);
    expect(embeddingSpaces).toEqual([{ name: 'mine', source: 'SUPPLIED', dimensions: 3 }]);
    expect(assetsById).toEqual([
      { similar: [{ asset: { id: 'p5-0' }, edge: { kind: 'RELATED', status: 'PENDING' } }] },
      { similar: null },
    ]);
  });
});
