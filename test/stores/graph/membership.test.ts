import { describe, expect, it } from '@jest/globals';
import { groupBy } from '../../../src/model/batches.js';
import type { GraphStore, MembershipChanges } from '../../../src/stores/graph-store.js';
import { type Dice, diceFor } from './dice.js';
import { aLease, anAsset, aStore, commit, ENGINE } from './stores.js';

const NOS = Array.from({ length: 12 }, (_, no) => no);
const CACHE = { key: 'binds', claim: 'identities' };
const lease = aLease('grouper', { name: 'membership' });

/** Each asset's root, or undefined where it is absent. */
type Roots = (number | undefined)[];

function groupsOf(roots: Roots) {
  return [...groupBy(roots, (root) => root)]
    .flatMap(([root, members]) => (root === undefined ? [] : [{ root, size: members.length }]))
    .sort((a, b) => b.size - a.size || a.root - b.root);
}

function changesBetween(before: Roots, after: Roots): MembershipChanges[] {
  const onlyIn = (one: Roots, other: Roots) =>
    groupsOf(one).filter(
      ({ root, size }) => !groupsOf(other).some((group) => group.root === root && group.size === size),
    );
  const moved = NOS.filter((no) => before[no] !== after[no]);
  return [
    {
      retiredGroups: onlyIn(before, after).map(({ root }) => root),
      retiredMembers: moved.filter((no) => before[no] !== undefined),
      groups: onlyIn(after, before).map((group) => ({ ...group, id: `g${group.root}` })),
    },
    { members: moved.flatMap((asset) => (after[asset] === undefined ? [] : [{ asset, root: after[asset] }])) },
  ];
}

async function expectGroups(store: GraphStore, dice: Dice, at: number, roots: Roots) {
  const groups = groupsOf(roots);
  const groupOf = (no?: number) => groups.find(({ root }) => root === no);
  const asked = [...NOS, 0, 99];
  expect(await store.getGroupsOf(CACHE.key, at, asked)).toEqual(asked.map((no) => groupOf(roots[no])));
  expect(
    await store.findGroups(
      CACHE.key,
      at,
      asked.map((no) => `g${no}`),
    ),
  ).toEqual(asked.map(groupOf));
  expect(
    await store.getMembershipOf(
      CACHE.key,
      at,
      asked.map((no) => `asset-${no}`),
      'set',
    ),
  ).toEqual(
    asked.map((no) =>
      no === 99
        ? undefined
        : { no, groupId: groupOf(roots[no]) && `g${roots[no]}`, partitions: no === 1 ? ['test', null] : [] },
    ),
  );
  const [minSize, start, limit] = [dice.below(4), dice.below(groups.length), 1 + dice.below(5)];
  const large = groups.filter(({ size }) => size >= minSize);
  expect(await store.countGroups(CACHE.key, at, minSize)).toBe(large.length);
  expect(await store.listGroups(CACHE.key, at, minSize, { after: groups[start - 1], limit })).toEqual(
    large.slice(start, start + limit),
  );
  expect(await store.listMembers(CACHE.key, at, asked, { after: start, limit })).toEqual(
    asked.map((root) => NOS.filter((no) => roots[no] === root && no > start).slice(0, limit)),
  );
}

describe(`Cached groups on ${ENGINE}`, () => {
  it.each([1, 2, 3])('stay right at every stamp through repeats and undos (seed %i)', async (seed) => {
    const [store, dice] = [await aStore(), diceFor(seed)];
    const items = [
      { asset: 1, partition: 'test' },
      { asset: 1, partition: null },
    ];
    await commit(store, { newAssets: NOS.map((no) => anAsset(no)), placements: { set: 'set', split: 'set', items } });
    await store.acquireLease(lease);
    const other = { key: 'other', claim: 'files' };
    for (const changes of changesBetween([], NOS)) await store.writeMembership(lease, other, 1, changes);
    await store.stampMembership(lease, other, 1);

    const stamped: [number, Roots][] = [];
    for (let revision = 1; revision <= 12; revision++) {
      const before = stamped.at(-1)?.[1] ?? [];
      const roots = NOS.map((no) => (dice.below(3) ? before[no] : dice.pick([undefined, 0, 1, 2, 3, 11])));
      await store.undoUnstamped(lease, CACHE.key);
      for (const changes of changesBetween(before, roots)) {
        for (let times = 1 + dice.below(2); times > 0; times--)
          await store.writeMembership(lease, CACHE, revision, changes);
      }
      if (dice.below(3)) {
        await store.stampMembership(lease, CACHE, revision);
        stamped.push([revision, roots]);
      }
      expect(await store.getMembershipStamps(CACHE.key)).toEqual(stamped.map(([at]) => at));
      if (stamped.length === 0) continue;
      for (const [at, expected] of [stamped.at(-1)!, dice.pick(stamped)]) await expectGroups(store, dice, at, expected);
    }
    expect(await store.countGroups(other.key, 1, 1)).toBe(NOS.length);
  });

  it('can be stamped for the empty catalog', async () => {
    const store = await aStore();
    await store.acquireLease(lease);
    await store.stampMembership(lease, CACHE, 0);
    expect(await store.getMembershipStamps(CACHE.key)).toEqual([0]);
    await expect(store.getGroupsOf(CACHE.key, 0, [])).resolves.toEqual([]);
    await expect(store.getMembershipOf(CACHE.key, 0, ['a'])).resolves.toEqual([undefined]);
  });
});
