import { posix } from 'node:path';
import { valueFor } from '../../model/batches.js';
import { folderOf } from '../../model/file-names.js';
import { foldName, leavesRoot, tidyPath } from '../folder/file-finder.js';
import { partitionInPath } from '../folder/layout.js';
import { listingOf } from './listed-partitions.js';

/**
 * Finds the file that an annotation file means, among the dataset's own files and nowhere else.
 *
 * Few formats say what their names are relative to, and many hold paths of the machine that they were made on. So a
 * name is looked for beside the annotation file, then as the end of a path.
 */
export class Locator {
  readonly #paths: Set<string>;
  #byEnding: Map<string, string[]> | undefined;

  constructor(
    private readonly root: string,
    paths: readonly string[],
  ) {
    this.#paths = new Set(paths);
  }

  /**
   * @param namedIn the annotation file's path.
   * @returns every file that fits equally well: none, one, or for an ambiguous name several.
   */
  find(written: string, namedIn: string): string[] {
    const name = tidyPath(written, this.root);
    const beside = posix.join(folderOf(namedIn), name);
    if (this.#paths.has(beside)) return [beside];
    const folded = foldName(name);
    this.#byEnding ??= indexEndings(this.#paths);
    for (const ending of endingsOf(folded)) {
      // `clip1/0001.jpg` is not `clip2/0001.jpg`, though the start of another machine's path may well differ.
      const fits = (path: string): boolean => ending === folded || leavesRoot(name) || foldName(path) === ending;
      const candidates = this.#byEnding.get(ending)?.filter(fits) ?? [];
      if (candidates.length > 0) return likeliest(candidates, name, namedIn);
    }
    return [];
  }

  /** What to call a file that is not on disk. */
  pathOfMissing(written: string, namedIn: string): string {
    const name = tidyPath(written, this.root).normalize();
    const isInPartition = partitionInPath(namedIn) !== undefined && partitionInPath(name) === undefined;
    return isInPartition && !leavesRoot(name) ? posix.join(folderOf(namedIn), name) : name;
  }
}

/** `a/b/c`, `b/c`, `c`. */
export function endingsOf(path: string): string[] {
  const segments = path.split('/');
  return segments.map((_, start) => segments.slice(start).join('/'));
}

function indexEndings(paths: Iterable<string>): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const path of paths)
    for (const ending of endingsOf(foldName(path))) valueFor(index, ending, () => []).push(path);
  return index;
}

/** Narrows by one preference after another. Partitions often number their pictures alike, so those count most. */
function likeliest(candidates: string[], name: string, namedIn: string): string[] {
  const home = partitionInPath(name) ?? partitionInPath(namedIn);
  let best = candidates.filter((path) => home === undefined || (partitionInPath(path) ?? home) === home);
  const scores: ((path: string) => number)[] = [
    (path) => Number(listingOf(folderOf(path)).partition === listingOf(namedIn).partition),
    (path) => sharedFolders(path, namedIn),
    (path) =>
      Number(
        folderOf(path)
          .split('/')
          .some((folder) => namedIn.includes(folder)),
      ),
    (path) => Number(path.endsWith(name)),
    (path) => -path.split('/').length,
  ];
  for (const score of scores) {
    if (best.length < 2) break;
    const scored = best.map(score);
    const highest = scored.reduce((a, b) => Math.max(a, b));
    best = best.filter((_, i) => scored[i] === highest);
  }
  return best;
}

function sharedFolders(a: string, b: string): number {
  const [ofA, ofB] = [a.split('/').slice(0, -1), b.split('/')];
  const differing = ofA.findIndex((folder, depth) => folder !== ofB[depth]);
  return differing < 0 ? ofA.length : differing;
}
