import type { VideoMatch } from '../../../matching/video/judge-stretches.js';
import { batchesOf, groupBy } from '../../../model/batches.js';
import { compareText } from '../../../model/order.js';
import type { JobOptions } from '../../../model/progress.js';
import { type FrameIndex, type FrameLead, keyFramesOf } from './frame-index.js';
import type { VideoLeads } from './tasks.js';
import type { Videos } from './videos.js';

/** A video is compared with this many others, and one more for each second that it lasts: each may be an excerpt. */
const FEWEST_COMPARED = 5;

const VIDEOS_PER_BATCH = 100;

/** After an interrupted scan a video's own frames are in the index, and take up this many places at most. */
const MOST_OWN_FRAMES = 200;

/** A match between two videos that are known by their keys; `a` is the longer. */
export interface VideoPair extends VideoMatch {
  a: string;
  b: string;
}

/** Compares each fresh video with the likeliest others of the whole catalog, and puts it in the index. */
export async function findVideoPairs(videos: Videos, index: FrameIndex, options: JobOptions): Promise<VideoPair[]> {
  // Each is sought before it is put, or its own frames would crowd out all others. Sources thus precede their excerpts.
  const longestFirst = (a: string, b: string): number => videos.secondsOf(b) - videos.secondsOf(a) || compareText(a, b);
  const ordered = [...videos.fresh].sort(longestFirst);
  const unsought = new Set(ordered);
  const pairs: VideoPair[] = [];
  for (const batch of batchesOf(ordered, VIDEOS_PER_BATCH)) {
    options.onProgress?.({ stage: 'Matching videos', done: ordered.length - unsought.size, total: ordered.length });
    const tasks: VideoLeads[] = [];
    for (const key of batch) {
      options.signal?.throwIfAborted();
      for (const [other, leads] of await likeliestFor(key, videos, index, unsought)) {
        const isLonger = longestFirst(key, other) < 0;
        const numbers = leads.map(({ own, number }) => (isLonger ? { a: own, b: number } : { a: number, b: own }));
        tasks.push({ a: isLonger ? key : other, b: isLonger ? other : key, numbers });
      }
      await index.put(key, videos.footageOf(key));
      unsought.delete(key);
    }
    const matches = await videos.workers.map('compareVideoPair', tasks);
    pairs.push(...tasks.flatMap(({ a, b }, i) => (matches[i] ? { ...matches[i], a, b } : [])));
  }
  return pairs;
}

type Lead = FrameLead & { own: number };

/** The videos that most of this one's key frames lead to, each with its leads, the strongest first. */
async function likeliestFor(
  key: string,
  videos: Videos,
  index: FrameIndex,
  unsought: ReadonlySet<string>,
): Promise<[string, Lead[]][]> {
  const footage = videos.footageOf(key);
  const spare = (await index.has(key)) ? Math.min(footage?.keyTicks.length ?? 0, MOST_OWN_FRAMES) : 0;
  const leads: Lead[] = [];
  for (const batch of keyFramesOf(footage)) {
    const found = await index.search(
      batch.map(({ fingerprint }) => fingerprint),
      unsought,
      spare,
    );
    leads.push(...batch.flatMap(({ number: own }, i) => found[i]!.map((lead) => ({ ...lead, own }))));
  }
  const byVideo = groupBy(leads, ({ video }) => video);
  await videos.load(byVideo.keys());
  const votesOf = (own: Lead[]): number => own.reduce((sum, { strength, rank }) => sum + strength / (1 + rank), 0);
  return [...byVideo]
    .filter(([other]) => videos.get(other))
    .sort((first, second) => votesOf(second[1]) - votesOf(first[1]) || compareText(first[0], second[0]))
    .slice(0, FEWEST_COMPARED + Math.ceil(videos.secondsOf(key)))
    .map(([other, own]) => [other, own.sort((first, second) => second.strength - first.strength)]);
}
