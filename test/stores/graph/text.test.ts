import { describe, expect, it } from '@jest/globals';
import { ALL, aLink, anAsset, aStore, commit, ENGINE, NOTE } from './stores.js';

// The last two have the same CRC-32.
const TEXTS = [
  '007',
  '7',
  '1e3',
  'it\'s `a` "b" $c \\u0060 }) --',
  'a\0b',
  'a\0c',
  'é',
  'e\u0301',
  '__proto__',
  'x'.repeat(40_000),
  'plumless',
  'buckeroo',
];

describe(`Users' text on ${ENGINE}`, () => {
  it('stays text, whatever it holds, in every place that takes it', async () => {
    const store = await aStore();
    const count = TEXTS.length;
    const newAssets = TEXTS.map((id, no) =>
      anAsset(no, { id, collection: id, labels: [id], sha256: id, attributes: { [id]: id } }),
    );
    const newEntities = TEXTS.map((key, index) => ({ no: count + index, kind: 'catalog', key }));
    const newLinks = TEXTS.map((text, no) =>
      aLink(no, count + no, {
        kind: 'catalog',
        origin: { type: 'FILE', source: text, collection: text },
        detail: { reason: text },
      }),
    );
    const documents = TEXTS.map((name) => ({ type: NOTE, name, body: { [name]: name } }));
    const items = TEXTS.map((partition, asset) => ({ asset, partition }));
    await commit(store, {
      newAssets,
      newEntities,
      newLinks,
      documents,
      placements: { set: 'set', split: 'set', items },
    });

    expect(await store.findNodes(1, 'asset', TEXTS)).toEqual(newAssets.map(({ no }) => no));
    expect(await store.findNodes(1, 'catalog', TEXTS)).toEqual(newEntities.map(({ no }) => no));
    expect(await store.listEntities(1, {}, ALL)).toEqual(newEntities);
    expect(await store.getDocuments(1, NOTE, TEXTS)).toEqual(documents.map(({ body }) => body));
    for (const [no, text] of TEXTS.entries()) {
      for (const filter of [{ label: text }, { collections: [text] }, { sha256s: [text] }]) {
        expect(await store.listAssets(1, filter, ALL)).toEqual([newAssets[no]]);
      }
      expect(await store.getLinks(1, { nodes: [no], direction: 'out' })).toEqual([newLinks[no]]);
      expect(await store.listPlacements('set', { partition: text }, ALL)).toEqual([items[no]]);
    }
  });

  it('keeps fields that this release does not know', async () => {
    const store = await aStore();
    const asset = { ...anAsset(0), depth: { metres: [0.1, 1e21], known: null } };
    await commit(store, { newAssets: [asset] }, { documents: [{ type: NOTE, name: 'note', body: asset }] });
    expect(await store.getAssets(1, [0])).toEqual([asset]);
    expect(await store.listDocuments(1, NOTE)).toEqual([asset]);
  });

  it('is apart from the same text in another catalog', async () => {
    const [store, other] = [await aStore(), await aStore()];
    const documents = [{ type: NOTE, name: 'note', body: 1 }];
    await commit(other, { newAssets: [anAsset(0, { sha256: 'aa' }), anAsset(1)], newLinks: [aLink(0, 1)], documents });
    await commit(store, { newAssets: [anAsset(0, { id: 'mine' })] });
    expect(await store.findNodes(1, 'asset', ['asset-0', 'mine'])).toEqual([undefined, 0]);
    expect([await store.countAssets(1, {}), await store.countAssets(1, { sha256s: ['aa'] })]).toEqual([1, 0]);
    expect((await store.getLinkColumns(1)).from).toHaveLength(0);
    expect(await store.listDocuments(1, NOTE)).toEqual([]);
  });
});
