import { closeLookArea, lookClosely } from '../../../matching/close-look.js';
import { type Fingerprint, VIEW_AREA } from '../../../matching/fingerprint.js';
import type { Match, Pair } from '../../../matching/match.js';
import { sharesOf } from '../../../matching/polygon.js';
import { mergedRanges, TICKS_PER_SECOND } from '../../../matching/video/footage.js';
import { compareWithFrame, FramePicker, type Place } from '../../../matching/video/place-still.js';
import { VideoError } from '../../../media/video-command.js';
import { type FrameListener, readRanges, type TickRange } from '../../../media/video-frames.js';
import { batchesOf, groupBy } from '../../../model/batches.js';
import type { Pixels } from '../../../model/pixels.js';
import { closeUp, type Inspected } from '../compare-files.js';
import { type MediaFile, readUnchanged } from '../inspect-file.js';
import type { Caches } from './caches.js';
import { findUnchanged } from './video-files.js';

/** Stills are sought on a finer clock, which shows every frame of a video of up to 120 a second. */
const FINE_TICKS = 4;
const FINE_TICKS_PER_SECOND = FINE_TICKS * TICKS_PER_SECOND;

/** Seeking costs a new process and the frames since the last whole one, about as much as decoding through this gap. */
const LONGEST_GAP = 10 * FINE_TICKS_PER_SECOND;
const RANGES_PER_PASS = 50;

/** Without the video's file a picture is proposed on its thumbnails alone, if it looks this much like one. */
const UNVERIFIED_LOOK = 0.97;

/** A picture that may be a frame of a video, both known by their keys. */
export interface PlacedStill extends Place {
  video: string;
  picture: string;
}

/** A match between the frame at `seconds` of the video `a` and the picture `b`. */
export interface StillPair extends Pair {
  seconds: number;
}

type Still = PlacedStill & { file: MediaFile };

/** A still with the frame of the video that is most like it. */
interface Picked {
  still: Still;
  picture: Inspected;
  frame: Fingerprint;
  fineTick: number;
  match: Match;
}

/** Decodes the frames near each still's place, and compares it with the nearest as two pictures are compared. */
export async function verifyStills(
  { file, stills }: { file: MediaFile; stills: Still[] },
  caches: Caches,
): Promise<StillPair[]> {
  const found = await findUnchanged(file);
  if ('reason' in found) return stills.flatMap(unverified);
  try {
    const picked = await pickFrames(found.path, stills, caches);
    const open = picked.filter(({ match }) => match.certainty === 'LOOK_CLOSER');
    for (const [area, alike] of groupBy(open, ({ frame, picture }) => closeLookArea(frame, picture.fingerprint))) {
      await lookAtFrames(found.path, area, alike);
    }
    return picked.map(({ still, fineTick, match }) => pairOf(still, match, fineTick / FINE_TICKS_PER_SECOND));
  } catch (error) {
    if (error instanceof VideoError) return stills.flatMap(unverified);
    throw error;
  }
}

async function pickFrames(path: string, stills: readonly Still[], { cache }: Caches): Promise<Picked[]> {
  const { width, height } = cache.read(stills[0]!.video)!.scan;
  const pictures = stills.map(({ picture }) => cache.read(picture) as Inspected);
  const ranges = stills.map(({ from, to }) => [from * FINE_TICKS, to * FINE_TICKS] as const);
  const picker = new FramePicker(
    stills.map(({ matrix }, i) => ({ view: pictures[i]!.fingerprint.view, matrix, range: ranges[i]! })),
  );
  await readPasses(path, VIEW_AREA, ranges, (frame, tick) => picker.offer(frame, tick));
  return stills.flatMap((still, i) => {
    const [best, picture] = [picker.bestFor(i), pictures[i]!];
    const compared =
      best && compareWithFrame(best.frame, { width: width!, height: height! }, picture.fingerprint, still.matrix);
    if (!compared) return [];
    // An animation may share nothing with the video but its first frame.
    if (picture.hasMorePages && compared.match.certainty !== 'DIFFERENT') compared.match.certainty = 'UNCLEAR';
    return { still, picture, fineTick: best.tick, ...compared };
  });
}

/** Settles each match on larger pictures. A few at a time, since every frame is held until its pass has ended. */
async function lookAtFrames(path: string, area: number, open: readonly Picked[]): Promise<void> {
  for (const batch of batchesOf(open, RANGES_PER_PASS)) {
    const frames = new Map<number, Pixels>();
    const ranges = batch.map(({ fineTick }) => [fineTick, fineTick + 1] as const);
    await readPasses(path, area, ranges, (frame, tick) => frames.set(tick, frame));
    for (const each of batch) {
      const [plane, read] = [frames.get(each.fineTick), readUnchanged(each.still.file)];
      if (!plane || 'reason' in read) continue;
      const picture = await closeUp(read.bytes, each.picture, area);
      each.match = lookClosely({ fingerprint: each.frame, plane }, picture, each.match);
    }
  }
}

async function readPasses(
  path: string,
  area: number,
  ranges: readonly TickRange[],
  onFrame: FrameListener,
): Promise<void> {
  const passes: TickRange[][] = [];
  for (const range of mergedRanges(ranges)) {
    const pass = passes.at(-1);
    if (pass && pass.length < RANGES_PER_PASS && range[0] - pass.at(-1)![1] <= LONGEST_GAP) pass.push(range);
    else passes.push([range]);
  }
  for (const pass of passes) await readRanges(path, { ticksPerSecond: FINE_TICKS_PER_SECOND, area }, pass, onFrame);
}

function unverified(still: Still): StillPair[] {
  const { look, matrix, tick } = still;
  const match = { kind: 'COPY', certainty: 'UNCLEAR', score: look, residual: 1 - look, matrix } as const;
  return look >= UNVERIFIED_LOOK
    ? [pairOf(still, { ...match, shares: sharesOf(matrix) }, tick / TICKS_PER_SECOND)]
    : [];
}

function pairOf({ video, picture }: Still, match: Match, seconds: number): StillPair {
  return { ...match, a: video, b: picture, seconds };
}
