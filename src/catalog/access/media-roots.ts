import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { COLLECTION } from '../../model/collection.js';
import { UserError } from '../../model/errors.js';
import type { Catalog } from '../core/catalog.js';
import { viewOf } from '../core/view.js';

/** The only folders under which a server reads files. A path counts where it really leads, through any links. */
export class MediaRoots {
  /** @param folders real paths, as `openMediaRoots` gives them. */
  constructor(readonly folders: readonly string[]) {}

  /** A client's path made absolute, with its links left in, or a refusal. A relative one starts at the first root. */
  admit(path: string): string {
    const absolute = resolve(this.folders[0] ?? '', path);
    this.resolve(absolute);
    return absolute;
  }

  /**
   * Where the path really leads, or a refusal. A path that leads nowhere counts where its nearest folder is, so the
   * answer never tells what exists outside the roots.
   */
  resolve(path: string): string {
    const absolute = resolve(path);
    let existing = absolute;
    while (!existsSync(existing)) existing = dirname(existing);
    const real = realpathSync.native(existing);
    if (this.folders.some((folder) => `${real}${sep}`.startsWith(join(folder, sep)))) {
      return join(real, absolute.slice(existing.length));
    }
    throw new UserError(
      'OUTSIDE_MEDIA_ROOTS',
      `${path} is outside the server's media roots, or is a symbolic link that leaves them.`,
      'Start the server with --media-root for the folder that really holds it.',
    );
  }

  /** The same catalog, which refuses to read any dataset file outside these roots. */
  confine(catalog: Catalog): Catalog {
    return catalog.through({ checkPath: (path) => this.resolve(path) });
  }
}

/** The folders given or, without any, those of the collections that the catalog has now. */
export async function openMediaRoots(catalog: Catalog, given?: readonly string[]): Promise<MediaRoots> {
  const wrong = given?.find((folder) => !statSync(folder, { throwIfNoEntry: false })?.isDirectory());
  if (wrong !== undefined) {
    throw new UserError('PATH_NOT_FOUND', `The media root ${wrong} is not a folder.`, 'Check the path.');
  }
  const { graph, at } = await viewOf(catalog);
  const folders = given ?? (await graph.listDocuments(at, COLLECTION)).map(({ root }) => root).filter(existsSync);
  return new MediaRoots([...new Set(folders.map((folder) => realpathSync.native(folder)))]);
}
