import { groupBy } from '../../model/batches.js';
import type { DeliveredRow } from '../../model/delivery.js';
import { nameOf, stemOf, withoutExtension } from '../../model/file-names.js';
import { foldName } from '../folder/file-finder.js';
import { partitionInPath } from '../folder/layout.js';
import { mediaTypeOf } from '../folder/media-types.js';

/** Finds a dataset's rows by the names that another table may know them by. */
export class AssetIndex {
  private readonly indexes = new Map<string, Map<string | undefined, DeliveredRow[]>>();

  constructor(private readonly rows: readonly DeliveredRow[]) {}

  withId(id: string): DeliveredRow[] | undefined {
    return this.index('id', (row) => row.id).get(id.normalize());
  }

  atPath(path: string): DeliveredRow[] | undefined {
    return this.index('path', (row) => row.facts.path?.normalize()).get(path.normalize());
  }

  /**
   * The rows whose file has the name, or else the stem, of `path`. Where several files do, those that share most
   * folders with it: a table may come from a machine where the dataset lay elsewhere.
   */
  named(path: string): DeliveredRow[] {
    const name = foldName(nameOf(path));
    const keyed =
      (part: (path: string) => string) =>
      (row: DeliveredRow): string | undefined =>
        row.facts.path === undefined ? undefined : foldName(part(row.facts.path));
    const candidates =
      this.index('name', keyed(nameOf)).get(name) ??
      this.index('stem', keyed(stemOf)).get(mediaTypeOf(name) ? withoutExtension(name) : name) ??
      [];
    // `test/1.jpg` is not `train/1.jpg`, even when that is the only 1.jpg here.
    const partition = partitionInPath(path);
    const possible =
      partition === undefined
        ? candidates
        : candidates.filter((row) => (partitionInPath(row.facts.path!) ?? partition) === partition);
    if (possible.length < 2 || !path.includes('/')) return possible;
    const byShared = groupBy(possible, (row) => countSharedFolders(path, row.facts.path!));
    return byShared.get(Math.max(...byShared.keys()))!;
  }

  private index(
    name: string,
    keyOf: (row: DeliveredRow) => string | undefined,
  ): Map<string | undefined, DeliveredRow[]> {
    if (!this.indexes.has(name)) this.indexes.set(name, groupBy(this.rows, keyOf));
    return this.indexes.get(name)!;
  }
}

/** Counted outwards from the file. */
function countSharedFolders(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => foldName(path).split('/').reverse().slice(1)) as [string[], string[]];
  const differing = first.findIndex((folder, depth) => folder !== second[depth]);
  return differing < 0 ? first.length : differing;
}
