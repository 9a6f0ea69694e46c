import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { scratchPath } from '../../support/scratch.js';
import { ALL, aLease, anAsset, aRevision, aStore, commit, ENGINE, NOTE } from './stores.js';

describe(`Writers on ${ENGINE}`, () => {
  it('give a new catalog and its lease to exactly one of many that open it at once', async () => {
    const dir = scratchPath();
    const stores = await Promise.all([1, 2, 3, 4, 5].map(() => aStore(dir)));
    const holders = await Promise.all(stores.map((store, index) => store.acquireLease(aLease(`writer ${index}`))));
    expect(new Set(holders).size).toBe(1);
  });

  it('hold the two leases apart, and free one only for its holder', async () => {
    const store = await aStore();
    await store.acquireLease(aLease('first'));
    expect(await store.acquireLease(aLease('second', { name: 'membership' }))).toBe('second');
    await store.releaseLease(aLease('second'));
    expect(await store.acquireLease(aLease('second'), 'someone else')).toBe('first');
    await store.releaseLease(aLease('first'));
    expect(await store.acquireLease(aLease('second'))).toBe('second');
  });

  it('take an expired lease, but not one that a write has extended', async () => {
    const store = await aStore();
    await store.acquireLease(aLease('first', { ttlMs: 1 }));
    await sleep(20);
    expect(await store.acquireLease(aLease('second', { ttlMs: 1 }))).toBe('second');
    await store.write(aLease('second'), 1, {});
    await sleep(20);
    expect(await store.acquireLease(aLease('third'))).toBe('second');
  });

  it('can change nothing once their lease is taken', async () => {
    const dir = scratchPath();
    const [store, rival, lost] = [await aStore(dir), await aStore(dir), aLease('stalled')];
    await store.acquireLease(lost);
    await store.write(lost, 1, { newAssets: [anAsset(0, { id: 'stalled' })] });
    expect(await rival.acquireLease(aLease(), 'stalled')).toBe('writer');

    const cache = { key: 'key', claim: 'claim' };
    for (const attempt of [
      () => store.write(lost, 1, { newAssets: [anAsset(1)] }),
      () => store.publish(lost, aRevision(1, 2)),
      () => store.undoUnpublished(lost),
      () => store.renewLease(lost),
      () => store.undoUnstamped(lost, cache.key),
      () => store.writeMembership(lost, cache, 1, {}),
      () => store.stampMembership(lost, cache, 1),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code: 'LEASE_LOST' });
    }
    await commit(rival, { newAssets: [anAsset(0)] });
    expect(await store.listAssets(1, {}, ALL)).toEqual([anAsset(0)]);
  });

  it('let one of several racing writes to a record win', async () => {
    const dir = scratchPath();
    const stores = await Promise.all([1, 2, 3].map(() => aStore(dir)));
    for (const version of [0, 1]) {
      const won = await Promise.all(stores.map((store, index) => store.putRecord(NOTE, 'job', { index }, version)));
      expect(won.filter(Boolean)).toHaveLength(1);
      const body = { index: won.indexOf(true) };
      expect(await stores[0]!.getRecord(NOTE, 'job')).toEqual({ name: 'job', version: version + 1, body });
    }
  });

  it('list and delete records without a lease or a revision', async () => {
    const store = await aStore();
    for (const name of ['b', 'c', 'a']) await store.putRecord(NOTE, name, name, 0);
    expect(await store.putRecord(NOTE, 'c', undefined, 2)).toBe(false);
    expect(await store.putRecord(NOTE, 'c', undefined, 1)).toBe(true);
    expect(await store.putRecord(NOTE, 'd', 'd', 1)).toBe(false);
    expect((await store.listRecords(NOTE)).map(({ body }) => body)).toEqual(['a', 'b']);
    expect(await store.listRecords({ label: 'Other' })).toEqual([]);
    expect(await store.putRecord(NOTE, 'c', 'again', 0)).toBe(true);
    expect(await store.getHead()).toEqual({ number: 0, nodeCount: 0 });
  });
});
