import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Skipped } from '../../model/delivery.js';
import { extensionOf } from '../../model/file-names.js';
import { compareText } from '../../model/order.js';
import type { PathCheck } from '../../model/path-check.js';
import { liesInPartition } from './layout.js';
import { separateMasks } from './masks.js';
import { mediaTypeOf } from './media-types.js';

/** Every file below a folder. Paths are relative to it, with forward slashes, spelt as on disk, and sorted. */
export interface FolderListing {
  root: string;
  /** Pictures and videos: the assets. */
  media: string[];
  /** Pictures that annotate one of `media`, by the path of the picture that each belongs to. */
  masks: { path: string; of: string }[];
  /** Everything else that can be read: label files, tables, READMEs. `describeOthers` gives each a reason. */
  others: string[];
  /** What the walk could not or would not enter: hidden files, broken links, loops, closed folders. */
  skipped: Skipped[];
}

/** Ours or a tool's, and of no interest to anyone. Listing them would make a second ingest differ from the first. */
const UNMENTIONED = new Set(['.unseen', '.git', '.DS_Store']);
const HIDDEN = /^(\.|__MACOSX$|@eaDir$)/;

/** Lists a folder. Symbolic links are followed, except into a folder that contains them. */
export function walkFolder(root: string, catalogDir?: string, checkPath?: PathCheck): FolderListing {
  const catalog = catalogDir !== undefined && existsSync(catalogDir) ? realpathSync(catalogDir) : undefined;
  const [pictures, others, skipped]: [string[], string[], Skipped[]] = [[], [], []];

  function visit(prefix: string, real: string, ancestors: readonly string[]): void {
    for (const entry of entriesOf(real, prefix, skipped)) {
      if (UNMENTIONED.has(entry.name)) continue;
      const path = prefix + entry.name;
      const kind = entry.isSymbolicLink() ? follow(join(real, entry.name)) : entry;
      const folder = kind?.isDirectory() ? realpathSync.native(join(real, entry.name)) : undefined;
      if (folder !== undefined && folder === catalog) continue;
      if (kind && entry.isSymbolicLink() && !HIDDEN.test(entry.name)) checkPath?.(join(root, path));
      if (HIDDEN.test(entry.name)) skipped.push(hidden(path, entry, real));
      else if (kind?.isFile()) (mediaTypeOf(path) ? pictures : others).push(path);
      else if (folder === undefined) skipped.push(notAFile(path, kind));
      else if (ancestors.some((ancestor) => join(ancestor, '/').startsWith(join(folder, '/')))) {
        skipped.push({ path, reason: 'a link to a folder that contains it' });
      } else visit(`${path}/`, folder, [...ancestors, folder]);
    }
  }

  checkPath?.(root);
  const real = realpathSync.native(root);
  visit('', real, [real]);
  skipped.sort((a, b) => compareText(a.path, b.path));
  return { root, ...separateMasks(pictures.sort()), others: others.sort(), skipped };
}

function entriesOf(folder: string, prefix: string, skipped: Skipped[]): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const reason = `the folder cannot be opened (${(error as NodeJS.ErrnoException).code})`;
    skipped.push({ path: prefix.slice(0, -1) || '.', reason, unread: true });
    return [];
  }
}

/** Loaders such as torchvision's take hidden pictures too. What macOS names `._a.jpg` is none. */
function hidden(path: string, entry: Dirent, parent: string): Skipped {
  const isPicture = ({ name }: Dirent): boolean => mediaTypeOf(name) !== undefined && !name.startsWith('._');
  const contents = (): Dirent[] => (entry.isDirectory() ? entriesOf(join(parent, entry.name), '', []) : [entry]);
  if (!liesInPartition(path) || !contents().some(isPicture)) return { path, reason: 'hidden' };
  return { path, reason: 'hidden, though a loader may take it', unread: true };
}

/** What a link leads to, or nothing where it leads nowhere or in a circle. */
function follow(link: string): Stats | undefined {
  return existsSync(link) ? statSync(link) : undefined;
}

function notAFile(path: string, kind: Dirent | Stats | undefined): Skipped {
  const reason = kind ? 'not a regular file' : 'a broken link';
  // A broken link without an extension may have led to a whole folder of pictures.
  return mediaTypeOf(path) || (!kind && extensionOf(path) === '') ? { path, reason, unread: true } : { path, reason };
}
