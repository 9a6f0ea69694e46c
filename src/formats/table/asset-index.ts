import { dirname, relative, resolve } from 'node:path';
import { groupBy, valueFor } from '../../model/batches.js';
import type { DeliveredRow } from '../../model/delivery.js';
import { withoutExtension } from '../../model/file-names.js';
import { foldName, tidyPath } from '../folder/file-finder.js';
import { partitionInPath } from '../folder/layout.js';
import { mediaTypeOf } from '../folder/media-types.js';

type Index = Map<string | undefined, DeliveredRow[]>;

/** Finds a dataset's rows by the names that another table may know them by. */
export class AssetIndex {
  private readonly indexes = new Map<string, Index>();

  constructor(
    private readonly rows: readonly DeliveredRow[],
    private readonly root = '',
  ) {}

  get size(): number {
    return this.rows.length;
  }

  /**
   * The rows that a row of the table at `file` means: by ID or relative path, else by file name or stem. Of several,
   * those in `partition` if there are any: in `test.csv`, `1.jpg` is `test/1.jpg` and not `train/1.jpg`.
   */
  find(file: string, { id, path: written }: { id: string; path: string }, partition?: string): DeliveredRow[] {
    const path = tidyPath(written || id, this.root);
    const found =
      this.atPath(path) ??
      this.withId(id) ??
      this.withId(path) ??
      this.atPath(tidyPath(relative(this.root, resolve(dirname(file), path)), this.root)) ??
      this.named(path);
    const own = partition === undefined ? [] : found.filter((row) => row.partition === partition);
    return own.length > 0 ? own : found;
  }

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
    const folded = foldName(path);
    const found =
      this.endingLike(folded, 'name', (own) => own) ??
      this.endingLike(mediaTypeOf(folded) ? withoutExtension(folded) : folded, 'stem', withoutExtension) ??
      [];
    // `test/1.jpg` is not `train/1.jpg`, even when that is the only 1.jpg here.
    const partition = partitionInPath(path);
    if (partition === undefined) return found;
    return found.filter((row) => (partitionInPath(row.facts.path!) ?? partition) === partition);
  }

  private endingLike(path: string, name: string, trim: (path: string) => string): DeliveredRow[] | undefined {
    let found: DeliveredRow[] | undefined;
    for (let depth = 1; found?.length !== 1 && depth <= path.split('/').length; depth++) {
      const ending = (whole: string): string => whole.split('/').slice(-depth).join('/');
      const index = this.index(`${name} ${depth}`, ({ facts }) => facts.path && ending(trim(foldName(facts.path))));
      const closer = index.get(ending(path));
      if (!closer) break;
      found = closer;
    }
    return found;
  }

  private index(name: string, keyOf: (row: DeliveredRow) => string | undefined): Index {
    return valueFor(this.indexes, name, () => groupBy(this.rows, keyOf));
  }
}

/** Two different files among the rows that one name found, which make the name ambiguous. */
export function rivalsIn(found: readonly DeliveredRow[]): string | undefined {
  const rival = found.find(({ facts }) => facts.path !== found[0]!.facts.path);
  return rival && `${found[0]!.facts.path} or ${rival.facts.path}`;
}
