import { join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { type Asset, hasFile } from '../../model/asset.js';
import { UserError } from '../../model/errors.js';
import { countOf } from '../../model/phrases.js';
import type { JobOptions } from '../../model/progress.js';
import type { Companion, Header } from '../annotations/annotation.js';
import type { PlacedAnnotation } from '../annotations/collection-annotations.js';
import { partitionInName } from '../folder/layout.js';
import { folderNamer, safeName, UniquePaths } from './names.js';
import { checkSource, type Target } from './target.js';

/** Where pictures go that a trainer must not take for negatives. */
export const UNLISTED_FOLDER = 'unlisted';

const ITEMS_BETWEEN_PAUSES = 256;

/** Folders that belong to a format's layout, or to an earlier export's, and say nothing about the picture. */
const LAYOUT_FOLDER = /^(images?|jpegimages|labels|files|data|unlisted|fold\d+|obj|\.{0,2})$/i;

/** An asset in one partition. */
export interface Item {
  asset: Asset;
  group: string;
  partition: string;
  /** The absolute folder that the asset's path is relative to. */
  root: string;
  /** By kind, the keys of the entities that it is linked to, and the IDs of its parents. */
  keys(): Map<string, string[]>;
  /** Reads its annotations, if it has any. */
  annotation(): PlacedAnnotation | undefined;
}

export interface WriteOptions extends JobOptions {
  /** False lists the source's files where they are. */
  copy?: boolean;
  /** For YOLO from another format: write outlines, not boxes. */
  polygons?: boolean;
}

/** One export being written: what to write, where, and what the user must be told. */
export class Job {
  /** By asset ID, where the export holds its bytes. */
  readonly files = new Map<string, string>();
  readonly #remarks = new Map<string, { noun: string; count: number }>();
  readonly #warnings: string[] = [];
  #wrapper: string | undefined;
  readonly #unlistedPaths = new UniquePaths();
  /** A partition's name as a folder. */
  readonly folderOf = folderNamer([UNLISTED_FOLDER]);

  constructor(
    readonly target: Target,
    /** In ID order. */
    readonly items: readonly Item[],
    /** In the split's order. */
    readonly partitions: readonly string[],
    /** Of the datasets that the items' annotations come from. */
    readonly headers: readonly Header[],
    readonly options: WriteOptions,
  ) {}

  get copies(): boolean {
    return this.options.copy !== false;
  }

  get warnings(): string[] {
    const counted = [...this.#remarks].map(([text, { noun, count }]) => `${countOf(count, noun)}: ${text}`);
    return [...this.#warnings, ...counted];
  }

  warn(warning: string): void {
    this.#warnings.push(warning);
  }

  /** Whether the items have objects in them, and not only classes. */
  hasObjects(): boolean {
    return this.headers.some(({ format }) => format === 'yolo') || this.items.some(({ asset }) => asset.labelCounts);
  }

  /** Counts something that the export cannot carry, to be reported once. */
  remark(text: string, noun = 'asset', count = 1): void {
    this.#remarks.set(text, { noun, count: count + (this.#remarks.get(text)?.count ?? 0) });
  }

  keepsLabelsOnly({ asset }: Item): void {
    if (asset.annotationHash) this.remark('the export holds their labels, and no other annotations.');
  }

  /** Visits items in order, reporting progress and stopping when asked to. */
  async each<Each>(items: readonly Each[], visit: (item: Each) => Promise<void> | void): Promise<void> {
    const report = (done: number): void => this.options.onProgress?.({ stage: 'Writing', done, total: items.length });
    for (const [done, item] of items.entries()) {
      if (done % ITEMS_BETWEEN_PAUSES === 0) {
        report(done);
        await yieldToOthers();
        this.options.signal?.throwIfAborted();
      }
      const visiting = visit(item);
      if (visiting) await visiting;
    }
    report(items.length);
  }

  /** The item's path without the folders that only its old layout, partition or class explain. */
  nameOf({ asset, partition }: Item): string {
    this.#wrapper ??= wrapperOf(this.items);
    const folders = (asset.path?.slice(this.#wrapper.length) ?? asset.id).split('/');
    const name = folders.pop()!;
    const isClass = (folder: string): boolean => !asset.labelCounts && (asset.labels?.includes(folder) ?? false);
    const own = folders.filter((folder) => !isLayout(folder) && folder !== partition && !isClass(folder));
    return [...own, name].map(safeName).join('/');
  }

  /** The items that have a file, for a format that can hold no others. */
  itemsWithFiles(format: string): Item[] {
    const items = this.items.filter(({ asset }) => hasFile(asset));
    if (items.length === 0) throw noFilesError(format);
    const without = this.items.length - items.length;
    if (without > 0) this.remark('no file was ingested, so only the manifest lists them.', 'asset', without);
    return items;
  }

  /**
   * Copies the item's file, if it has one, to a path in the export.
   * @returns what to list it as: that path, or where files are not copied, the source's absolute path.
   */
  async place(item: Item, path: string): Promise<string> {
    const { asset, root } = item;
    if (!hasFile(asset)) return path;
    const source = join(root, asset.path);
    if (!this.copies) return checkSource(source, asset.sha256).then(() => source);
    await this.target.copy(source, path, asset.sha256);
    if (!this.files.has(asset.id)) this.files.set(asset.id, path);
    return path;
  }

  placeCompanion(root: string, { path, sha256 }: Companion, to: string): Promise<void> {
    return this.target.copy(join(root, path), to, sha256);
  }

  /** Keeps a picture that nobody annotated in its partition, but out of any trainer's sight. */
  async setAside(item: Item): Promise<void> {
    const wanted = `${UNLISTED_FOLDER}/${this.folderOf(item.partition)}/${this.nameOf(item)}`;
    await this.place(item, this.#unlistedPaths.claim(wanted, item.asset.id));
    const where = this.copies ? `they are under ${UNLISTED_FOLDER}/` : 'only the manifest lists them';
    this.remark(`no annotations, so ${where}, where no trainer takes them for negatives.`);
  }

  /** Refuses to go on without copying, in a format whose loaders look for files in its own folders. */
  requireCopies(format: string): void {
    if (this.copies) return;
    throw new UserError(
      'COPY_REQUIRED',
      `${format} cannot list files that lie outside the export.`,
      'Leave out --no-copy, or use --format csv.',
    );
  }
}

function noFilesError(format: string): UserError {
  return new UserError(
    'NO_FILES',
    `No asset of the split has a file, and ${format} is made of files.`,
    'Use --format csv or --format manifest, or ingest the pictures with --table.',
  );
}

function isLayout(folder: string): boolean {
  return LAYOUT_FOLDER.test(folder) || partitionInName(folder) !== undefined;
}

/** The folders that hold the whole dataset, such as `VOCdevkit/VOC2012/`. */
function wrapperOf(items: readonly Item[]): string {
  const paths = items.flatMap(({ asset }) => asset.path ?? []);
  let wrapper = '';
  for (const folder of paths[0]?.split('/').slice(0, -1) ?? []) {
    if ((isLayout(folder) && folder !== '..') || !paths.every((path) => path.startsWith(`${wrapper}${folder}/`))) break;
    wrapper += `${folder}/`;
  }
  return wrapper;
}
