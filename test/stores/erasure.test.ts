import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import type { Asset } from '../../src/model/asset.js';
import { groupId } from '../../src/model/group.js';
import { openVectorIndex } from '../../src/stores/open-stores.js';
import { aFolder, scratchPath } from '../support/scratch.js';
import { ALL, aLease, aLink, anAsset, aStore, commit, ENGINE, NOTE, services } from './graph/stores.js';

/** Whatever the deployment keeps of the catalog, as text. */
async function storedText(dir: string) {
  if (!services)
    return readdirSync(dir)
      .map((name) => readFileSync(join(dir, name), 'latin1'))
      .join();
  const { Server } = await import('../../src/stores/neo4j/server.js');
  const server = new Server(services.neo4j);
  const query = `MATCH (n {catalog: $catalog}) RETURN [properties(n), [(n)-[r]->() | properties(r)]]`;
  const rows = await server.run(query, { catalog: dir.split(/[\\/]/).at(-1) }).finally(() => server.close());
  return JSON.stringify(rows, (_, value) => (typeof value === 'bigint' ? String(value) : value));
}

describe(`GraphStore.overwrite on ${ENGINE}`, () => {
  it('replaces names, versions, reasons and group IDs at every revision, and nothing else', async () => {
    const dir = scratchPath();
    const store = await aStore(dir);
    const secret = (more: Partial<Asset>) => anAsset(0, { id: 'secret-id', path: 'secret.png', ...more });
    const kept = aLink(1, 3, { kind: 'site', detail: { reason: 'kept' } });
    await commit(store, {
      newAssets: [
        secret({ labels: ['secret-label', 'shared'], sha256: 'secret-1' }),
        anAsset(1, { labels: ['shared'] }),
      ],
      newEntities: [
        { no: 2, kind: 'identity', key: 'secret-key' },
        { no: 3, kind: 'site', key: 'open' },
      ],
      newLinks: [
        aLink(1, 0, { detail: { reason: 'secret', frame: 4 } }),
        aLink(1, 2, { kind: 'identity', detail: { reason: 'secret' } }),
        kept,
      ],
      documents: [{ type: NOTE, name: 'n', body: { text: 'secret', more: 'secret' } }],
    });
    await commit(store, {
      changedAssets: [secret({ sha256: 'secret-2', attributes: { town: 'secret' } })],
      documents: [{ type: NOTE, name: 'n', body: { text: 'later' } }],
    });
    const [lease, membership, cache] = [aLease(), aLease('w', { name: 'membership' }), { key: 'k', claim: 'c' }];
    for (const each of [lease, membership]) await store.acquireLease(each);
    const groups = [{ root: 0, size: 1, id: groupId('secret-id') }];
    await store.writeMembership(membership, cache, 2, { groups, members: [{ asset: 0, root: 0 }] });
    await store.stampMembership(membership, cache, 2);
    expect(await storedText(dir)).toContain('secret');

    const value = anAsset(0, { id: 'nobody', type: 'RECORD' });
    const overwrites = {
      assets: [1, 2].map((added) => ({ value, added })),
      entities: [{ no: 2, kind: 'identity', key: 'someone' }],
      documents: [{ type: NOTE, name: 'n', added: 1, value: { text: 'gone' } }],
    };
    await store.overwrite(lease, overwrites);
    await store.overwrite(lease, overwrites);

    expect(await storedText(dir)).not.toMatch(new RegExp(`secret|${groupId('secret-id')}`));
    for (const at of [1, 2]) {
      expect(await store.findNodes(at, 'asset', ['secret-id', 'nobody'])).toEqual([undefined, 0]);
      expect(await store.findNodes(at, 'identity', ['secret-key', 'someone'])).toEqual([undefined, 2]);
      expect(await store.listAssets(at, { type: 'RECORD' }, ALL)).toEqual([value]);
      expect(await store.countAssets(at, { sha256s: ['secret-1', 'secret-2'] })).toBe(0);
      expect(await store.countAssets(at, { label: 'shared' })).toBe(1);
      expect(await store.getDocuments(at, NOTE, ['n'])).toEqual([{ text: at === 1 ? 'gone' : 'later' }]);
    }
    const links = await store.getLinks(2, { nodes: [1], direction: 'out' });
    expect(links.sort((a, b) => a.to - b.to)).toEqual([
      aLink(1, 0, { detail: { frame: 4 } }),
      aLink(1, 2, { kind: 'identity' }),
      kept,
    ]);
    expect(await store.findGroups('k', 2, [groupId('nobody')])).toEqual([{ root: 0, size: 1 }]);
  });

  it('needs the lease', async () => {
    const store = await aStore();

    await expect(store.overwrite(aLease(), { assets: [], entities: [], documents: [] })).rejects.toMatchObject({
      code: 'LEASE_LOST',
    });
  });
});

describe('VectorIndex.erase', () => {
  it('takes a vector out of the searches of every open index, and its key off the disk', async () => {
    const dir = aFolder({}, scratchPath().slice(-12));
    const space = { name: 'erasable', dimensions: 2 };
    const [index, other] = [await openVectorIndex({ dir, services }), await openVectorIndex({ dir, services })];
    const found = async () =>
      (await other.search(space, [Float32Array.of(1, 0)], { limit: 5 }))[0]!.map(({ key }) => key);
    try {
      await index.put(
        space,
        ['open', 'secret'].map((key) => ({ key, vector: Float32Array.of(1, 0) })),
      );
      expect(await found()).toEqual(['open', 'secret']);

      await index.erase(space, ['secret']);

      expect(await found()).toEqual(['open']);
      const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
      expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes('secret'))).toEqual(
        [],
      );
    } finally {
      await Promise.all([index.close(), other.close()]);
    }
  });
});
