import { bestFirst } from '../../../matching/pairs.js';
import { batchesOf, groupBy } from '../../../model/batches.js';
import { compareText } from '../../../model/order.js';
import type { JobOptions } from '../../../model/progress.js';
import { PictureIndex } from '../picture-index.js';
import type { Pictures } from '../pictures.js';
import { type FrameIndex, keyFramesOf, strengthsOf } from './frame-index.js';
import type { PlacedStill, StillPair } from './verify-stills.js';
import type { Videos } from './videos.js';

const PICTURES_PER_SEARCH = 250;

/** Stills of one video that are verified together, in few passes over it and in bounded memory. */
const STILLS_PER_TASK = 200;

/** A key frame's search among the pictures widens by this factor for as long as all that it finds are good leads. */
const [FIRST_LIMIT, WIDENING] = [16, 8];
const GOOD_STRENGTH = 0.25;

/** Besides the video that looks most like a picture, those that look this much like it may hold it too. */
const RIVAL_LOOK = 0.98;
/** Of those, one whose frame scores this much lower is a worse copy of the best, or shows its room at another time. */
const RIVAL_SCORE_GAP = 0.1;

/** Finds the pictures that are frames of videos, where either is fresh. In each pair `a` is the video. */
export async function findStills(
  pictures: Pictures,
  videos: Videos,
  index: FrameIndex,
  { onProgress }: JobOptions,
): Promise<StillPair[]> {
  const keys = [...pictures.fresh, ...(await earlierPicturesLike(videos, pictures))];
  const placed: PlacedStill[] = [];
  for (const batch of batchesOf(keys, PICTURES_PER_SEARCH))
    placed.push(...(await place(batch, pictures, videos, index)));

  const videoFiles = await videos.filesOf(placed.map(({ video }) => video));
  const files = await pictures.filesOf(placed.map(({ picture }) => picture));
  const tasks = [...groupBy(placed, ({ video }) => video)].flatMap(([video, all]) =>
    [...batchesOf(all.sort(inOrderOfTime), STILLS_PER_TASK)].map((stills) => ({
      file: videoFiles.get(video)!,
      stills: stills.map((still) => ({ ...still, file: files.get(still.picture)! })),
    })),
  );
  let done = 0;
  const found = await videos.workers.map('verifyStillsOf', tasks, (count) => {
    done += count;
    onProgress?.({ stage: 'Finding stills', done, total: tasks.length });
  });
  // A picture that surely is a frame of one video merely resembles the others of that camera.
  return [...groupBy(found.flat(), ({ b }) => b).values()].flatMap((pairs) => {
    const sure = pairs.filter(({ certainty }) => certainty === 'SAME');
    const bar = Math.max(...sure.map(({ score }) => score)) - RIVAL_SCORE_GAP;
    return sure.length > 0 ? sure.filter(({ score }) => score >= bar) : (bestFirst(pairs).slice(0, 1) as StillPair[]);
  });
}

/** Where in which videos these pictures may be, to judge by thumbnails. */
async function place(keys: string[], pictures: Pictures, videos: Videos, index: FrameIndex): Promise<PlacedStill[]> {
  const leads = await index.search(keys.map((key) => pictures.cache.read(key)?.fingerprint));
  await videos.load(leads.flat().map(({ video }) => video));
  const tasks = keys.flatMap((picture, i) =>
    [...groupBy(leads[i]!, ({ video }) => video)].flatMap(([video, own]) => {
      const isNew = videos.fresh.has(video) || pictures.fresh.has(picture);
      return isNew && videos.get(video) ? { picture, video, numbers: own.map(({ number }) => number) } : [];
    }),
  );
  const byVideo = [...groupBy(tasks, ({ video }) => video)].map(([video, stills]) => ({ video, stills }));
  const placed = (await videos.workers.map('placeStills', byVideo)).flat();
  return [...groupBy(placed, ({ picture }) => picture).values()].flatMap((own) =>
    own
      .sort((a, b) => b.look - a.look || compareText(a.video, b.video))
      .filter(({ look }, i) => i === 0 || look >= RIVAL_LOOK),
  );
}

/** The pictures of earlier scans that resemble some key frame of a fresh video, however many there are. */
async function earlierPicturesLike(videos: Videos, pictures: Pictures): Promise<string[]> {
  if (videos.fresh.size === 0) return [];
  const spaces = await PictureIndex.spacesOf(pictures);
  if ((await spaces.size()) <= pictures.fresh.size) return [];
  const found = new Set<string>();
  for (const video of videos.fresh) {
    for (const batch of keyFramesOf(videos.footageOf(video))) {
      let asking = batch.map(({ fingerprint }) => fingerprint);
      for (let limit = FIRST_LIMIT; asking.length > 0; limit *= WIDENING) {
        const answers = (await spaces.search(asking, limit)).map(strengthsOf);
        asking = asking.filter((_, i) => {
          const before = found.size;
          for (const { key } of answers[i]!.flat()) found.add(key);
          return found.size > before && answers[i]!.some((route) => (route[limit - 1]?.score ?? 0) >= GOOD_STRENGTH);
        });
      }
    }
  }
  const earlier = [...found].filter((key) => !pictures.fresh.has(key)).sort(compareText);
  await pictures.load(earlier);
  return earlier.filter((key) => pictures.get(key));
}

function inOrderOfTime(a: PlacedStill, b: PlacedStill): number {
  return a.tick - b.tick || compareText(a.picture, b.picture);
}
