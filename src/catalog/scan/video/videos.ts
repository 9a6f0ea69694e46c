import type { Footage } from '../../../matching/video/footage.js';
import type { Asset } from '../../../model/asset.js';
import { inspectAssets } from '../inspect-assets.js';
import { type Picture, Pictures, pictureOf } from '../pictures.js';
import { FootageCache } from './footage-cache.js';

/** The videos that one scan deals with. As with pictures, identical files are matched once for all of them. */
export class Videos extends Pictures {
  /** Only for a key that is fresh or was loaded. Nothing if both the frames and the file are gone. */
  footageOf(key: string): Footage | undefined {
    return this.get(key) && this.#open(key);
  }

  secondsOf(key: string): number {
    return this.get(key)!.files[0]!.scan!.durationSeconds!;
  }

  override async restoreFingerprints(videos: readonly Picture[]): Promise<void> {
    const lost = videos.flatMap(({ key, files }) => (this.#open(key) ? [] : files));
    if (lost.length > 0) await inspectAssets(this.view, lost, this.workers, {});
  }

  protected override pictureOf(identical: readonly Asset[]): Picture | undefined {
    return pictureOf(identical, true);
  }

  #open(key: string): Footage | undefined {
    return new FootageCache(this.view.catalog.dir).open(key, this.cache.read(key)?.timeline);
  }
}
