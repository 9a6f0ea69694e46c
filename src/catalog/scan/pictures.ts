import type { Sketch } from '../../matching/fingerprint.js';
import { type Asset, hasFile } from '../../model/asset.js';
import { batchesOf } from '../../model/batches.js';
import { FingerprintCache } from '../../stores/fingerprint-cache.js';
import { allOf } from '../core/paging.js';
import type { View } from '../core/view.js';
import { assetsWith, identicalSetsOf } from './identical.js';
import { inspectAssets } from './inspect-assets.js';
import type { MediaFile } from './inspect-file.js';
import type { Inspection } from './inspection.js';
import { mediaFilesOf } from './media-files.js';
import { RECIPE } from './recipe.js';
import { isVideo } from './video/is-video.js';
import type { Workers } from './workers.js';

/** Identical assets, which are matched once for all of them. */
export interface Picture {
  /** The SHA-256 of its oldest file, under which it is fingerprinted and indexed. */
  key: string;
  /** Its oldest asset, where its edges end. */
  hub: Asset;
  /** The assets whose files were decoded, oldest first. */
  files: Asset[];
}

/** Nothing for assets without pixels to compare. Videos are matched apart from pictures. */
export function pictureOf(identical: readonly Asset[], ofVideo = false): Picture | undefined {
  const files = identical.filter(
    (asset) => hasFile(asset) && asset.scan?.outcome === 'CHECKED' && isVideo(asset) === ofVideo,
  );
  return files[0] && { key: files[0].sha256!, hub: identical[0]!, files };
}

/** The pictures that one scan deals with: its new ones, and those of the catalog that they lead to. */
export class Pictures {
  readonly cache: FingerprintCache<Inspection>;
  /** The keys of the pictures that have not been matched before, in order. */
  readonly fresh: ReadonlySet<string>;
  /** Null for a key that names no picture now: its file has changed, and the index has yet to hear. */
  readonly #byKey = new Map<string, Picture | null>();

  /** `sets` are the identical sets of the `scanned` assets. */
  constructor(
    readonly view: View,
    readonly workers: Workers,
    scanned: readonly Asset[],
    sets: readonly Asset[][],
    private readonly sketches?: ReadonlyMap<string, Sketch>,
  ) {
    this.cache = new FingerprintCache(view.catalog.dir, RECIPE);
    const isScanned = new Set(scanned);
    const fresh = sets.flatMap((set) => this.pictureOf(set) ?? []).filter(({ files }) => isScanned.has(files[0]!));
    for (const picture of fresh) this.#byKey.set(picture.key, picture);
    this.fresh = new Set(fresh.map(({ key }) => key).sort());
  }

  /** Only for a key that is fresh or was loaded. */
  get(key: string): Picture | undefined {
    return this.#byKey.get(key) ?? undefined;
  }

  /** Nothing if its fingerprint is lost. */
  sketchOf(key: string): Sketch | undefined {
    return this.sketches?.get(key) ?? this.cache.read(key)?.fingerprint;
  }

  /** Looks up pictures from earlier scans, and fingerprints again any that this machine's cache lacks. */
  async load(keys: Iterable<string>): Promise<void> {
    const unknown = [...new Set(keys)].filter((key) => !this.#byKey.has(key));
    for (const key of unknown) this.#byKey.set(key, null);
    for (const batch of batchesOf(unknown, 5_000)) {
      const sets = await identicalSetsOf(this.view, await allOf(assetsWith(this.view, 'sha256s', batch)));
      const found = sets.flatMap((set) => this.pictureOf(set) ?? []).filter(({ key }) => this.#byKey.get(key) === null);
      await this.restoreFingerprints(found);
      for (const picture of found) this.#byKey.set(picture.key, picture);
    }
  }

  async restoreFingerprints(pictures: readonly Picture[]): Promise<void> {
    const lost = pictures.filter(({ key }) => !this.cache.read(key));
    const files = lost.flatMap(({ key, files }) => files.filter(({ sha256 }) => sha256 === key));
    if (files.length > 0) await inspectAssets(this.view, files, this.workers, {});
  }

  /** Where the files of these pictures should be, by key. */
  filesOf(keys: Iterable<string>): Promise<Map<string, MediaFile>> {
    return mediaFilesOf(
      this.view,
      [...new Set(keys)].flatMap((key) => this.get(key)!.files),
    );
  }

  protected pictureOf(identical: readonly Asset[]): Picture | undefined {
    return pictureOf(identical);
  }
}
