import { type Dirent, readdirSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { groupBy } from '../../model/batches.js';
import { folderOf, nameOf, stemOf } from '../../model/file-names.js';
import type { PathCheck } from '../../model/path-check.js';
import { mediaTypeOf } from './media-types.js';

/** A path as someone wrote it (`.\train\a.jpg`, or absolute), relative to `root` where it lies inside. */
export function tidyPath(written: string, root: string): string {
  if (!/\\|\/\/|(^|\/)\.\.?\/|^\/|^[a-z]:/i.test(written) || /^[a-z][a-z\d]+:\/\//i.test(written)) return written;
  const path = posix.normalize(written.replaceAll('\\', '/'));
  const prefix = posix.join(root.replaceAll('\\', '/'), '/');
  return path.startsWith(prefix) ? path.slice(prefix.length) : path;
}

/** Whether a tidy path leads out of its root. */
export function leavesRoot(path: string): boolean {
  return /^(\/|\.\.(\/|$)|[a-z]:\/)/i.test(path);
}

/** One spelling for the names that macOS or Windows would take for the same. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

interface Folder {
  /** As on disk, ending in a slash unless it is the root. */
  prefix: string;
  exact: Map<string, Dirent>;
  /** Null where two entries differ only by spelling. */
  folded?: Map<string, Dirent | null>;
  /** The names of its pictures and videos, by their folded stems. */
  stems?: Map<string, string[]>;
}

/** Finds the files that a table or list names, reading each folder once instead of asking the disk for each row. */
export class FileFinder {
  private readonly folders = new Map<string, Folder | undefined>();

  constructor(
    private readonly root: string,
    private readonly checkPath?: PathCheck,
  ) {}

  /** The file at a tidy path, relative to the root and spelt as on disk, which may differ in case or in Unicode form. */
  find(path: string): string | undefined {
    const folder = this.folderHolding(path);
    const entry = folder && entryIn(folder, nameOf(path));
    if (!entry) return undefined;
    const found = folder.prefix + entry.name;
    if (entry.isSymbolicLink()) this.checkPath?.(join(this.root, found));
    const isFile = entry.isSymbolicLink() ? attempt(() => statSync(join(this.root, found)).isFile()) : entry.isFile();
    return isFile ? found : undefined;
  }

  /** The picture or video at a tidy path, or if the path lacks such an extension, those that it is the stem of. */
  findMedia(path: string): string[] {
    if (mediaTypeOf(path)) return [this.find(path) ?? []].flat();
    const folder = this.folderHolding(path);
    if (!folder) return [];
    folder.stems ??= groupBy([...folder.exact.keys()].filter(mediaTypeOf).sort(), (name) => foldName(stemOf(name)));
    return folder.stems.get(foldName(nameOf(path)))?.flatMap((name) => this.find(folder.prefix + name) ?? []) ?? [];
  }

  /** The root's own folders, in order, each with a closing slash. */
  foldersAtTop(): string[] {
    const entries = [...(this.open('')?.exact.values() ?? [])];
    return entries.flatMap((entry) => (entry.isFile() || entry.name.startsWith('.') ? [] : `${entry.name}/`)).sort();
  }

  /** The first `most` folders below these, nearest first, each with a closing slash. Links are not followed. */
  foldersBelow(starts: readonly string[], most: number): string[] {
    const found = [...starts];
    for (let i = 0; i < found.length && found.length < most; i++) {
      const entries = [...(this.open(found[i]!.slice(0, -1))?.exact.values() ?? [])];
      const folders = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'));
      found.push(
        ...folders
          .map(({ name }) => `${found[i]}${name}/`)
          .sort()
          .slice(0, most - found.length),
      );
    }
    return found;
  }

  private folderHolding(path: string): Folder | undefined {
    return this.open(folderOf(isAbsolute(path) ? relative(this.root, path).replaceAll(sep, '/') : path));
  }

  private open(path: string): Folder | undefined {
    if (!this.folders.has(path)) this.folders.set(path, path === '' ? this.read('') : this.readBelow(path));
    return this.folders.get(path);
  }

  private readBelow(path: string): Folder | undefined {
    if (nameOf(path) === '..') return this.read(`${path}/`);
    const parent = this.open(folderOf(path));
    // A folder that may not be listed can still be passed through, on the way to one that may.
    if (!parent) return leavesRoot(path) ? this.read(`${path}/`) : undefined;
    const entry = entryIn(parent, nameOf(path));
    return entry && this.read(`${parent.prefix}${entry.name}/`);
  }

  private read(prefix: string): Folder | undefined {
    const folder = join(this.root, prefix);
    // A table may hold the paths of another machine, so a folder above the root is passed over and not refused.
    if (!leavesRoot(prefix)) this.checkPath?.(folder);
    const entries = attempt(() => {
      this.checkPath?.(folder);
      return readdirSync(folder, { withFileTypes: true });
    });
    return entries && { prefix, exact: new Map(entries.map((entry) => [entry.name, entry])) };
  }
}

function entryIn(folder: Folder, name: string): Dirent | undefined {
  const exact = folder.exact.get(name);
  if (exact) return exact;
  if (!folder.folded) {
    folder.folded = new Map();
    for (const entry of folder.exact.values()) {
      folder.folded.set(foldName(entry.name), folder.folded.has(foldName(entry.name)) ? null : entry);
    }
  }
  return folder.folded.get(foldName(name)) ?? undefined;
}

/** What cannot be opened counts as not there, and the caller lists it so. */
function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
