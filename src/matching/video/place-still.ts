import { valueFor } from '../../model/batches.js';
import type { Pixels } from '../../model/pixels.js';
import type { Affine } from '../affine.js';
import { compare, compareAligned } from '../compare.js';
import { type Fingerprint, fingerprintOf } from '../fingerprint.js';
import type { Match } from '../match.js';
import type { Plane, Size } from '../plane.js';
import { type Footage, TICKS_PER_SECOND, ticksAround } from './footage.js';
import { framingsOf, THUMBNAIL_CELLS } from './framings.js';
import { type Lens, lensesFor, likeness, type Patch } from './lens.js';
import { brightened } from './sampler.js';

/** A picture that looks less like every thumbnail is not worth decoding the video for. */
const LEAST_LOOK = 0.85;
const SETTLING_LOOK = 0.995;

/** How far from a key frame a still is sought, where nothing changed for long. */
const SEARCH_REACH = 60 * TICKS_PER_SECOND;

/** Thumbnails cannot rule out a tick that differs up to this many times as much as the best, or by this little. */
const RIVAL_FACTOR = 1.5;
const RIVAL_MARGIN = 0.0002;
const [LEAST_REACH, MOST_REACH] = [3, 2 * TICKS_PER_SECOND];

/** Cells a side in which decoded frames are told apart. */
const FRAME_CELLS = 48;

/** Where in a video a picture may be: most likely at `tick`, and otherwise from `from` up to `to`. */
export interface Place {
  tick: number;
  from: number;
  to: number;
  /** Its correlation with the thumbnail at `tick`. */
  look: number;
  /** From the video's unit square to the picture's. */
  matrix: Affine;
}

/** Seeks a picture among all the thumbnails near some key frames that resemble it. */
export function placeStill(video: Footage, keyTicks: Iterable<number>, picture: Fingerprint): Place | undefined {
  let best: Place | undefined;
  for (const keyTick of keyTicks) {
    for (const matrix of framingsOf(video, keyTick, picture)) {
      const place = placeUnder(matrix, video, keyTick, picture.glimpse);
      if (place && place.look > (best?.look ?? LEAST_LOOK)) best = place;
      if (best && best.look >= SETTLING_LOOK) break;
    }
  }
  return best;
}

function placeUnder(matrix: Affine, video: Footage, keyTick: number, glimpse: Plane): Place | undefined {
  const thumbnail = video.thumbnailAt(keyTick);
  const lenses = lensesFor(thumbnail, glimpse, matrix, THUMBNAIL_CELLS);
  if (!lenses) return undefined;
  const wanted = lenses[1](glimpse);
  // Key frames that are all but alike come in runs, and the index may have named any of them.
  const [before, after] = ticksAround(video, keyTick);
  const first = Math.max(0, Math.max(before, keyTick - SEARCH_REACH) - TICKS_PER_SECOND);
  const end = Math.min(video.ticks, Math.min(after, keyTick + SEARCH_REACH) + TICKS_PER_SECOND);
  const misses = Array.from(
    { length: end - first },
    (_, i) => 1 - likeness(lenses[0](video.thumbnailAt(first + i)), wanted),
  );
  const least = Math.min(...misses);
  const at = misses.indexOf(least);
  const isRival = (miss: number, i: number): boolean =>
    Math.abs(i - at) <= (miss <= least * RIVAL_FACTOR + RIVAL_MARGIN ? MOST_REACH : LEAST_REACH);
  const [from, to] = [first + misses.findIndex(isRival), first + misses.findLastIndex(isRival) + 1];
  return { tick: first + at, from, to, look: 1 - least, matrix };
}

/** A picture's view, and how and from which tick up to which it may lie on a video. */
export interface Sought {
  view: Plane;
  matrix: Affine;
  range: readonly [number, number];
}

/** Is offered a video's frames in order, and keeps for each picture the one that is most like it. */
export class FramePicker {
  readonly #best: ({ frame: Pixels; tick: number; look: number } | undefined)[] = [];
  readonly #wanted = new Map<Sought, { name: string; lens: Lens; patch: Patch } | undefined>();
  #last: { frame: Pixels; patches: Map<string, Patch>; seenBy: Set<Sought> } | undefined;

  constructor(private readonly sought: readonly Sought[]) {}

  offer(frame: Pixels, tick: number): void {
    if (this.#last?.frame !== frame) this.#last = { frame, patches: new Map(), seenBy: new Set() };
    const { patches, seenBy } = this.#last;
    for (const [i, each] of this.sought.entries()) {
      if (tick < each.range[0] || tick >= each.range[1] || seenBy.has(each)) continue;
      seenBy.add(each);
      const wanted = valueFor(this.#wanted, each, () => {
        const lenses = lensesFor(frame, each.view, each.matrix, FRAME_CELLS);
        return lenses && { name: each.matrix.join(), lens: lenses[0], patch: lenses[1](each.view) };
      });
      if (!wanted) continue;
      const look = likeness(
        valueFor(patches, wanted.name, () => wanted.lens(frame)),
        wanted.patch,
      );
      if (look > (this.#best[i]?.look ?? 0)) this.#best[i] = { frame, tick, look };
    }
  }

  bestFor(i: number): { frame: Pixels; tick: number } | undefined {
    return this.#best[i];
  }
}

/** Compares a shrunk frame of a video of this size with a picture, as two pictures are compared. */
export function compareWithFrame(
  pixels: Pixels,
  size: Size,
  picture: Fingerprint,
  matrix: Affine,
): { frame: Fingerprint; match: Match } | undefined {
  const shrunk = fingerprintOf(brightened(pixels));
  if (!shrunk) return undefined;
  // Whether a close look is due depends on what shrinking has lost, which the frame itself no longer shows.
  const frame = { ...shrunk, size, isPrint: picture.isPrint };
  const aligned = compareAligned(frame, picture, matrix);
  const match = aligned?.certainty === 'SAME' ? aligned : (compare(frame, picture) ?? aligned);
  return match && match.kind !== 'RELATED' ? { frame, match } : undefined;
}
