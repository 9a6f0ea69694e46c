import { describe, expect, it } from '@jest/globals';
import { scratchPath } from '../../support/scratch.js';
import { diceFor } from './dice.js';
import { emptyState, expectAgreement, nodeCountOf, randomRevision } from './model.js';
import { ALL, aLease, aLink, anAsset, aRevision, aStore, commit, ENGINE } from './stores.js';

const SEEDS = Array.from({ length: ENGINE === 'SQLite' ? 12 : 4 }, (_, seed) => seed);

describe(`History on ${ENGINE}`, () => {
  it.each(SEEDS)(
    'agrees with a copy of each revision through repeats, undos and reads during writes (seed %i)',
    async (seed) => {
      const [dice, dir, lease] = [diceFor(seed), scratchPath(), aLease()];
      const [writer, reader] = [await aStore(dir), await aStore(dir)];
      const states = [emptyState()];
      await writer.acquireLease(lease);
      while (states.length < 6) {
        const number = states.length;
        const [batches, state] = randomRevision(dice, states.at(-1)!, number);
        const check = (at = dice.below(states.length)) =>
          expectAgreement(dice.pick([writer, reader]), dice, states, at, state);
        const isAbandoned = dice.below(3) === 0;
        const write = async () => {
          for (const batch of batches.slice(0, isAbandoned ? 1 + dice.below(batches.length + 2) : undefined)) {
            for (let times = 1 + dice.below(2); times > 0; times--) await writer.write(lease, number, batch);
          }
          await writer.renewLease(lease);
        };
        await Promise.all([write(), check()]);
        await check(number - 1);
        if (isAbandoned) {
          await Promise.all([writer.undoUnpublished(lease), check()]);
          continue;
        }
        await writer.publish(lease, aRevision(number, nodeCountOf(state)));
        states.push(state);
        await check(number);
      }
      const revisions = states.map((state, number) => aRevision(number, nodeCountOf(state)));
      expect(await reader.getHead()).toEqual({ number: 5, nodeCount: revisions[5]!.nodeCount });
      expect(await reader.listRevisions(ALL)).toEqual(revisions.slice(1));
      expect(await reader.listRevisions({ after: 2, limit: 2 })).toEqual(revisions.slice(3, 5));
    },
  );

  it('undoes a draft far larger than one transaction', async () => {
    const [store, lease] = [await aStore(), aLease()];
    await commit(store, { newAssets: [anAsset(0)] });
    const nos = Array.from({ length: 10_500 }, (_, index) => index + 1);
    await store.acquireLease(lease);
    await store.write(lease, 2, { newAssets: nos.map((no) => anAsset(no)) });
    await store.write(lease, 2, { newLinks: nos.map((no) => aLink(0, no)) });
    await store.write(lease, 2, {
      placements: { set: 's', split: 's', items: nos.map((asset) => ({ asset, partition: 'a' })) },
    });

    await commit(store, { newAssets: [anAsset(1, { id: 'other' })] });

    expect((await store.listAssets(2, {}, ALL)).map(({ id }) => id)).toEqual(['asset-0', 'other']);
    expect((await store.getLinkColumns(2)).from).toHaveLength(0);
    expect(await store.listPlacements('s', {}, ALL)).toEqual([]);
    expect(await store.findNodes(2, 'asset', ['asset-1', 'asset-10500'])).toEqual([undefined, undefined]);
  });

  it('keeps a large batch once if it arrives twice, and none of it from a writer that has lost the lease', async () => {
    const [store, lease] = [await aStore(), aLease()];
    const nos = Array.from({ length: 6_000 }, (_, no) => no);
    const batches = [
      { newAssets: nos.map((no) => anAsset(no)) },
      { newLinks: nos.slice(1).map((no) => aLink(no, no % 7 ? 0 : 1)) },
    ];
    await commit(store, ...batches.flatMap((batch) => [batch, batch]));
    await store.acquireLease(lease);
    await store.acquireLease(aLease('usurper'), lease.holder);

    const late = store.write(lease, 2, { newAssets: nos.map((no) => anAsset(no + nos.length)) });

    await expect(late).rejects.toMatchObject({ code: 'LEASE_LOST' });
    expect(await store.countAssets(2, {})).toBe(nos.length);
    expect((await store.getLinkColumns(1)).from).toHaveLength(nos.length - 1);
  });

  it('gives each link and edge once, in a look-up of more nodes than one query takes', async () => {
    const store = await aStore();
    const edge = {
      id: 'e',
      a: 1,
      b: 0,
      kind: 'COPY',
      status: 'PENDING',
      score: 1,
      method: '',
      version: '',
      evidence: '',
    } as const;
    await commit(store, { newAssets: [anAsset(0), anAsset(1)], newLinks: [aLink(0, 1)], edges: [edge] });
    const nodes = [0, ...Array.from({ length: 25_000 }, (_, index) => index + 2), 1];

    for (const direction of ['in', 'out', 'both'] as const) {
      expect(await store.getLinks(1, { nodes, direction })).toEqual([aLink(0, 1)]);
    }
    expect(await store.getEdgesOf(1, nodes)).toEqual([edge]);
    expect((await store.getAssets(1, nodes)).findLastIndex(Boolean)).toBe(nodes.length - 1);
  });

  it('shows a reader one revision while every asset is changed again and again', async () => {
    const dir = scratchPath();
    const [writer, reader] = [await aStore(dir), await aStore(dir)];
    const versionOf = (label: string) =>
      Array.from({ length: 500 }, (_, no) => anAsset(no, { labels: [label.repeat(40)] }));
    await commit(writer, { newAssets: versionOf('1') });
    let isWriting = true;
    const write = async () => {
      for (const label of '23456') await commit(writer, { changedAssets: versionOf(label) });
    };
    const read = async () => {
      while (isWriting) {
        const { number } = await reader.getHead();
        const label = String(number).repeat(40);
        expect(await reader.listAssets(number, { label }, ALL)).toEqual(versionOf(String(number)));
      }
    };
    const writing = write().finally(() => {
      isWriting = false;
    });
    await Promise.all([writing, read()]);
  });
});
