import type { CollectionAnnotations } from '../../formats/annotations/collection-annotations.js';
import type { Item } from '../../formats/writing/job.js';
import { linkStarts } from '../../grouping/links.js';
import { type Asset, factsByCollection } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import type { Collection } from '../../model/collection.js';
import { STATUSES } from '../../model/edge.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { SplitContents } from '../splits/contents.js';

/** A collection as of the split's revision, where its files are now. */
export interface Origin extends Pick<Collection, 'root'> {
  annotations?: CollectionAnnotations;
}

const CONFIRMED = STATUSES.indexOf('CONFIRMED');

/** The split's placed assets, once for each partition that they are in. */
export function itemsOf({ entries, snapshot }: SplitContents, origins: ReadonlyMap<string, Origin>): Item[] {
  const context = { origins, keysOf: keyReader(snapshot) };
  const items: Item[] = [];
  for (const { asset, group, partition, alsoIn = [] } of entries) {
    if (partition === null) continue;
    for (const each of [partition, ...alsoIn]) items.push(new SplitItem(asset, group, each, context));
  }
  return items;
}

class SplitItem implements Item {
  constructor(
    readonly asset: Asset,
    readonly group: string,
    readonly partition: string,
    private readonly context: { origins: ReadonlyMap<string, Origin>; keysOf: (no: number) => Map<string, string[]> },
  ) {}

  get root(): string {
    return this.context.origins.get(this.asset.collection)?.root ?? '';
  }

  keys(): Map<string, string[]> {
    return this.context.keysOf(this.asset.no);
  }

  /** Of several collections that list the asset, the first that annotates it. */
  annotation(): ReturnType<Item['annotation']> {
    for (const [collection, { path }] of factsByCollection(this.asset)) {
      const found = path === undefined ? undefined : this.context.origins.get(collection)?.annotations?.get(path);
      if (found) return found;
    }
    return undefined;
  }
}

function keyReader(snapshot: Snapshot): (no: number) => Map<string, string[]> {
  const { links, entities, assets } = snapshot;
  const starts = linkStarts(snapshot);
  return (no) => {
    const keys = new Map<string, string[]>();
    for (let i = starts[no]!; i < starts[no + 1]!; i++) {
      const [kind, to] = [links.kinds[links.kind[i]!]!, links.to[i]!];
      if (links.status[i] !== CONFIRMED || kind === 'scene') continue;
      const [known, key] = [valueFor(keys, kind, () => []), entities[to]?.key ?? assets[to]!.id];
      if (!known.includes(key)) known.push(key);
    }
    for (const known of keys.values()) known.sort();
    return keys;
  };
}
