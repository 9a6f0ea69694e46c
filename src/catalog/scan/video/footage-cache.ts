import type { Fingerprint } from '../../../matching/fingerprint.js';
import type { Plane } from '../../../matching/plane.js';
import { type Footage, TICKS_PER_SECOND, type Timeline } from '../../../matching/video/footage.js';
import type { Sample } from '../../../matching/video/sampler.js';
import { FingerprintCache } from '../../../stores/fingerprint-cache.js';
import { RECIPE } from '../recipe.js';

/** A video is kept in reels of this length, so that neither writing nor reading it takes memory for the whole. */
const REEL_TICKS = 10 * TICKS_PER_SECOND;
const REELS_HELD = 12;

interface Reel {
  /** One for each tick. Ticks that show one frame share an object, and it is stored once. */
  thumbnails: Plane[];
  keyFrames: Map<number, Fingerprint>;
}

/** The thumbnails and key frames of videos, by the SHA-256 of their files. */
export class FootageCache {
  readonly #reels: FingerprintCache<Reel>;

  constructor(catalogDir: string) {
    this.#reels = new FingerprintCache(catalogDir, `frames-${RECIPE}`);
  }

  /** Takes the sample of each tick in turn. `finish` gives what is needed to open the footage again. */
  startWriting(sha256: string): { add(sample: Sample): void; finish(): Timeline } {
    let reel: Reel = { thumbnails: [], keyFrames: new Map() };
    let ticks = 0;
    const keyTicks: number[] = [];
    const flush = (): void => {
      if (reel.thumbnails.length > 0) this.#reels.write(reelKey(sha256, ticks - 1), reel);
      reel = { thumbnails: [], keyFrames: new Map() };
    };
    return {
      add: ({ thumbnail, fingerprint }) => {
        reel.thumbnails.push(thumbnail);
        if (fingerprint) {
          reel.keyFrames.set(ticks, fingerprint);
          keyTicks.push(ticks);
        }
        if (++ticks % REEL_TICKS === 0) flush();
      },
      finish: () => {
        flush();
        return { ticks, keyTicks };
      },
    };
  }

  /** Nothing if any of it is missing. */
  open(sha256: string, timeline: Timeline | undefined): Footage | undefined {
    if (!timeline) return undefined;
    for (let tick = 0; tick < timeline.ticks; tick += REEL_TICKS) {
      if (!this.#reels.has(reelKey(sha256, tick))) return undefined;
    }
    const held = new Map<number, Reel>();
    const reelAt = (tick: number): Reel => {
      const number = Math.floor(tick / REEL_TICKS);
      if (!held.has(number)) {
        if (held.size >= REELS_HELD) held.delete(held.keys().next().value!);
        held.set(number, this.#read(reelKey(sha256, tick)));
      }
      return held.get(number)!;
    };
    return {
      ...timeline,
      thumbnailAt: (tick) => reelAt(tick).thumbnails[tick % REEL_TICKS]!,
      keyFrameAt: (tick) => reelAt(tick).keyFrames.get(tick)!,
    };
  }

  /** Frames of a file that proved damaged, or not to be the one that was ingested. */
  discard(sha256: string): void {
    this.#reels.remove(sha256);
  }

  #read(key: string): Reel {
    const reel = this.#reels.read(key);
    if (reel) return reel;
    this.#reels.remove(key);
    throw new Error(`The cached frames ${key} were damaged, and have been dropped. Scan again to make them anew.`);
  }
}

/** A video's reels fill a folder of its name, which `eraseFingerprints` removes as it would a picture's entry. */
function reelKey(sha256: string, tick: number): string {
  return `${sha256}/${Math.floor(tick / REEL_TICKS)}`;
}
