import { compareVideos } from '../../../matching/video/compare-videos.js';
import type { Footage } from '../../../matching/video/footage.js';
import type { VideoMatch } from '../../../matching/video/judge-stretches.js';
import { placeStill } from '../../../matching/video/place-still.js';
import type { Caches } from './caches.js';
import { FootageCache } from './footage-cache.js';
import type { PlacedStill } from './verify-stills.js';

/** Two videos to compare, the longer first, and the numbers of key frames that resemble each other. */
export interface VideoLeads {
  a: string;
  b: string;
  numbers: { a: number; b: number }[];
}

/** Pictures to seek in one video, each with the numbers of the key frames that resemble it. */
export interface StillLeads {
  video: string;
  stills: { picture: string; numbers: number[] }[];
}

export function compareLeads(task: VideoLeads, caches: Caches): VideoMatch | undefined {
  const [a, b] = [footageOf(task.a, caches), footageOf(task.b, caches)];
  if (!a || !b) return undefined;
  const leads = task.numbers.map((lead) => ({ a: keyTickOf(a, lead.a), b: keyTickOf(b, lead.b) }));
  return compareVideos(a, b, leads);
}

export function placeLeads({ video, stills }: StillLeads, caches: Caches): PlacedStill[] {
  const footage = footageOf(video, caches);
  if (!footage) return [];
  return stills.flatMap(({ picture, numbers }) => {
    const { fingerprint } = caches.cache.read(picture) ?? {};
    const keyTicks = new Set(numbers.map((number) => keyTickOf(footage, number)));
    const place = fingerprint && placeStill(footage, keyTicks, fingerprint);
    return place ? { ...place, video, picture } : [];
  });
}

export function footageOf(key: string, { catalogDir, cache }: Caches): Footage | undefined {
  return new FootageCache(catalogDir).open(key, cache.read(key)?.timeline);
}

/** The index may come from a machine whose ffmpeg rounds differently, and so chose a key frame more. */
function keyTickOf({ keyTicks }: Footage, number: number): number {
  return keyTicks[number] ?? keyTicks.at(-1)!;
}
