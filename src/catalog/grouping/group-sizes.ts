// How many of a cache's groups have each size, kept beside it so that counting them costs the same for any number.
import { sumOf } from '../../model/counting.js';
import type { DocumentType } from '../../model/document.js';
import type { Group } from '../../model/group.js';
import type { GraphStore, Page } from '../../stores/graph-store.js';
import { pagesOf } from '../core/paging.js';

/** Named by the cache's key. It is right at one stamp only, so one that a crash left behind is never used. */
const GROUP_SIZES: DocumentType<{ at: number; counts: [size: number, groups: number][] }> = { label: 'GroupSizes' };

/** The sizes of the groups that a regrouping ended and began. */
export interface SizeChanges {
  retired: Iterable<number>;
  added: Iterable<number>;
}

export async function countGroups(store: GraphStore, key: string, at: number, minSize: number): Promise<number> {
  const kept = (await store.getRecord(GROUP_SIZES, key))?.body;
  if (kept?.at !== at) return store.countGroups(key, at, minSize);
  return sumOf(kept.counts, ([size, groups]) => (size >= minSize ? groups : 0));
}

/** Call it under the cache's lease, once that is stamped `at`. `stamp` is the one before, if there was any. */
export async function saveGroupSizes(
  store: GraphStore,
  key: string,
  { stamp, at }: { stamp: number | undefined; at: number },
  { retired, added }: SizeChanges,
): Promise<void> {
  const record = await store.getRecord(GROUP_SIZES, key);
  const earlier = stamp === undefined ? [] : record?.body.at === stamp && record.body.counts;
  const counts = new Map(earlier || []);
  const count = (size: number, by: number): unknown => counts.set(size, (counts.get(size) ?? 0) + by);
  if (earlier) {
    for (const size of retired) count(size, -1);
    for (const size of added) count(size, 1);
  } else {
    const list = (page: Page<Group>): Promise<Group[]> => store.listGroups(key, at, 1, page);
    for await (const page of pagesOf(list, (group) => group)) for (const { size } of page) count(size, 1);
  }
  const body = { at, counts: [...counts].filter(([, groups]) => groups > 0) };
  await store.putRecord(GROUP_SIZES, key, body, record?.version ?? 0);
}
