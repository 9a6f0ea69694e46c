import type { Fingerprint } from '../../../matching/fingerprint.js';
import type { Footage } from '../../../matching/video/footage.js';
import { batchesOf } from '../../../model/batches.js';
import { openVectorIndex } from '../../../stores/open-stores.js';
import type { VectorIndex, VectorMatch } from '../../../stores/vector-index.js';
import { assetPages } from '../../core/paging.js';
import { FingerprintSpaces, LEAST_OUTLINE_COSINE, type Resemblances } from '../fingerprint-spaces.js';
import { RECIPE } from '../recipe.js';
import { isVideo } from './is-video.js';
import type { Videos } from './videos.js';

const FRAMES_PER_CALL = 250;

/** Key frames are many, so two shared words are chance more often than between pictures. */
const LEAST_WORDS = 3;
/** This many shared words are as good a sign as the very same outline. */
const SURE_WORDS = 40;

/** Neighbouring key frames of one video take up several places each. */
const FRAMES_PER_SEARCH = 16;
const VIDEOS_PER_ROUTE = 4;

/** A key frame that resembles what was sought. */
export interface FrameLead {
  video: string;
  /** Its place among its video's key frames. */
  number: number;
  /** Its video's place among those that one route found, from 0. */
  rank: number;
  /** From 0 to 1, by either route. */
  strength: number;
}

/** Proposes the videos, and the moments in them, that a picture or a key frame may come from. */
export class FrameIndex {
  private constructor(private readonly spaces: FingerprintSpaces) {}

  /** Opens the index with the videos of earlier scans in it. One that was lost is built again. */
  static async open(videos: Videos): Promise<FrameIndex> {
    const spaces = new FingerprintSpaces(await videos.view.catalog.resource(openVectorIndex), 'frame-');
    const index = new FrameIndex(spaces);
    await spaces.completeWith(async () => {
      for await (const page of assetPages(videos.view)) {
        const keys = page.flatMap((asset) => (isVideo(asset) && asset.scan?.recipe === RECIPE && asset.sha256) || []);
        await videos.load(keys);
        for (const key of new Set(keys)) await index.put(key, videos.footageOf(key));
      }
    });
    return index;
  }

  async isEmpty(): Promise<boolean> {
    return (await this.spaces.size()) === 0;
  }

  async put(video: string, footage: Footage | undefined): Promise<void> {
    for (const batch of keyFramesOf(footage)) {
      await this.spaces.put(batch.map(({ number, fingerprint }) => ({ key: frameKey(video, number), fingerprint })));
    }
  }

  /** For each fingerprint and by each route, the best key frame of each of the likeliest videos but the `barred`. */
  async search(
    fingerprints: readonly (Fingerprint | undefined)[],
    barred?: ReadonlySet<string>,
    spare = 0,
  ): Promise<FrameLead[][]> {
    const found = await this.spaces.search(fingerprints, FRAMES_PER_SEARCH + spare);
    return found.map((each) => strengthsOf(each).flatMap((matches) => bestOfEachVideo(matches, barred)));
  }

  async has(video: string): Promise<boolean> {
    return (await this.spaces.has([frameKey(video, 0)]))[0]!;
  }
}

/** Takes these videos out of the index, for good. It needs no cache, which another machine may hold. */
export async function eraseVideos(index: VectorIndex, sha256s: readonly string[]): Promise<void> {
  const spaces = new FingerprintSpaces(index, 'frame-');
  const isIndexed = await spaces.has(sha256s.map((video) => frameKey(video, 0)));
  const keys: string[] = [];
  for (const video of sha256s.filter((_, i) => isIndexed[i])) {
    for (let first = 0, hasMore = true; hasMore; first += FRAMES_PER_CALL) {
      const batch = Array.from({ length: FRAMES_PER_CALL }, (_, i) => frameKey(video, first + i));
      keys.push(...batch);
      hasMore = (await spaces.has(batch.slice(-1)))[0]!;
    }
  }
  if (keys.length > 0) await spaces.erase(keys);
}

/** A video's key frames in order, a few at a time. */
export function* keyFramesOf(
  footage: Footage | undefined,
): Generator<{ number: number; tick: number; fingerprint: Fingerprint }[]> {
  for (const batch of batchesOf(footage?.keyTicks.entries() ?? [], FRAMES_PER_CALL)) {
    yield batch.map(([number, tick]) => ({ number, tick, fingerprint: footage!.keyFrameAt(tick) }));
  }
}

/** Each route's matches that are more than chance, scored from 0 to 1. */
export function strengthsOf({ byWords, byOutline }: Resemblances): VectorMatch[][] {
  return [
    byWords.flatMap(({ key, score }) => (score >= LEAST_WORDS ? { key, score: Math.min(1, score / SURE_WORDS) } : [])),
    byOutline.map(({ key, score }) => ({ key, score: (score - LEAST_OUTLINE_COSINE) / (1 - LEAST_OUTLINE_COSINE) })),
  ];
}

function bestOfEachVideo(matches: readonly VectorMatch[], barred?: ReadonlySet<string>): FrameLead[] {
  const leads = new Map<string, FrameLead>();
  for (const { key, score } of matches) {
    const [video, number] = key.split('/') as [string, string];
    if (barred?.has(video) || leads.has(video) || leads.size >= VIDEOS_PER_ROUTE) continue;
    leads.set(video, { video, number: Number(number), rank: leads.size, strength: score });
  }
  return [...leads.values()];
}

function frameKey(video: string, number: number): string {
  return `${video}/${number}`;
}
