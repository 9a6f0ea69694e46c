import { type Affine, invert, SYMMETRIES } from '../affine.js';
import type { Fingerprint } from '../fingerprint.js';
import { contentOf } from '../judge.js';
import { bestSymmetry } from '../outline.js';
import { overlay } from '../overlay.js';
import { isPastedIn } from '../pasted.js';
import { intersection, mapped, sharesOf, WHOLE } from '../polygon.js';
import { proposeAlignment } from '../propose.js';
import { type Footage, TICKS_PER_SECOND, ticksAround } from './footage.js';
import { lensesFor, likeness } from './lens.js';

/** Cells a side in which thumbnails are compared. */
export const THUMBNAIL_CELLS = 16;

/** Two key frames are up to a few frames apart, so both bars are lower than for two pictures. */
const LEAST_COSINE = 0.6;
const LEAST_SUPPORT = 4;

/** One of the two must show this much of the other, and the other this much. */
const [LEAST_LARGER_SHARE, LEAST_SMALLER_SHARE] = [0.5, 0.1];

const REFINING_STEPS = 6;
const TRACKING_STEPS = 3;
/** A camera that moves makes key frames more often than this. */
const TRACKING_REACH = TICKS_PER_SECOND;

/** A video that fills no more than this share of another may be one panel of a split screen. */
const LARGEST_PANEL_SHARE = 0.6;

/** How one video's frames lie on another's. `matrix` and `shares` are as in a `Match`. */
export interface Placing {
  matrix: Affine;
  shares: [number, number];
  /** The one that shows more has the other pasted in among other pictures. */
  isPasted: boolean;
}

/** What an alignment of two key frames means for their videos. */
export function placingOf(a: Fingerprint, b: Fingerprint, matrix: Affine): Placing {
  const [partA, partB] = contentOf(a, b, matrix);
  const shares = sharesOf(matrix, partA, partB);
  const inB = intersection(mapped(WHOLE, matrix), WHOLE);
  const [larger, part] = shares[0] < shares[1] ? [a, mapped(inB, invert(matrix))] : [b, inB];
  return { matrix, shares, isPasted: Math.min(...shares) <= LARGEST_PANEL_SHARE && isPastedIn(larger, part) };
}

/**
 * The ways in which a picture may lie on a video, to judge by one key frame that resembles it: whole, or as their
 * keypoints say. Each is from the video's unit square to the picture's. Later ones cost more to find.
 */
export function* framingsOf(video: Footage, keyTick: number, picture: Fingerprint): Generator<Affine> {
  const key = video.keyFrameAt(keyTick);
  const { symmetry, cosine } = bestSymmetry(key.outline, picture.outline);
  if (cosine >= LEAST_COSINE) yield SYMMETRIES[symmetry]!;
  const proposal = proposeAlignment(key.keypoints, picture.keypoints);
  if (!proposal || proposal.support < LEAST_SUPPORT || !isPlausible(proposal.matrix)) return;
  const matrix = overlay(key.view, picture.view, proposal.matrix, { steps: REFINING_STEPS })?.matrix ?? proposal.matrix;
  if (cosine >= LEAST_COSINE && isSameFraming(matrix, SYMMETRIES[symmetry]!)) return;
  yield matrix;
  yield tracked(video, keyTick, picture, matrix);
}

/** Whether two alignments agree to about half a pixel of a thumbnail. */
export function isSameFraming(first: Affine, second: Affine): boolean {
  return first.every((entry, i) => Math.abs(entry - second[i]!) < 0.012);
}

function isPlausible(matrix: Affine): boolean {
  const shares = sharesOf(matrix);
  return Math.max(...shares) >= LEAST_LARGER_SHARE && Math.min(...shares) >= LEAST_SMALLER_SHARE;
}

/**
 * The camera may have moved between the key frame and the frame that the picture shows. So the alignment is carried
 * along from frame to frame, both ways, to the one that it fits best.
 */
function tracked(video: Footage, keyTick: number, picture: Fingerprint, start: Affine): Affine {
  const [from, to] = ticksAround(video, keyTick);
  let best = { matrix: start, fit: Number.NEGATIVE_INFINITY };
  for (const step of [1, -1]) {
    let matrix = start;
    for (let tick = keyTick; tick >= from && tick < to && Math.abs(tick - keyTick) <= TRACKING_REACH; tick += step) {
      const thumbnail = video.thumbnailAt(tick);
      const refined = overlay(thumbnail, picture.glimpse, matrix, { steps: TRACKING_STEPS })?.matrix;
      const lenses = refined && isPlausible(refined) && lensesFor(thumbnail, picture.glimpse, refined, THUMBNAIL_CELLS);
      if (!lenses) break;
      matrix = refined;
      const fit = likeness(lenses[0](thumbnail), lenses[1](picture.glimpse));
      if (fit > best.fit) best = { matrix, fit };
    }
  }
  return best.matrix;
}
