import type { Affine } from './affine.js';
import { type Blob, findBlobs } from './blobs.js';
import { describePatch } from './descriptor.js';
import { patchOf } from './patch.js';
import { areaOf, type FinePlane } from './plane.js';
import type { Polygon } from './polygon.js';
import { scratchPyramid } from './pyramid.js';

const TRUE_SHAPE_KEYPOINTS = 112;

/** More are taken from the picture squashed to a square, where a stretched copy looks just like its original. */
const SQUARE_KEYPOINTS = 48;
const SQUARE_SCALE = 0.6;

const FRAME_LENGTH = 6;

/** Blobs that can be recognised in another picture, whatever its size, turn or mirroring. Dark ones come first. */
export interface Keypoints {
  descriptors: Int32Array;
  weakBits: Int32Array;
  /** The frame of each one's patch, one after the other. */
  frames: Float32Array;
}

const squarePyramid = scratchPyramid();

/** The blobs that make a picture's keypoints. `factor` multiplies their number. */
export function chooseBlobs(levels: readonly FinePlane[], factor = 1, content?: Polygon): Blob[] {
  const side = Math.max(1, Math.round(Math.sqrt(areaOf(levels[0]!)) * SQUARE_SCALE));
  return [
    // Blobs of the finest level are lost to the mildest edits.
    ...findBlobs(levels.slice(1), TRUE_SHAPE_KEYPOINTS * factor, content),
    ...findBlobs(squarePyramid(levels[0]!, { width: side, height: side }), SQUARE_KEYPOINTS * factor, content),
  ];
}

export function describeBlobs(blobs: readonly Blob[]): Keypoints {
  const descriptors = new Int32Array(blobs.length);
  const weakBits = new Int32Array(blobs.length);
  const frames = new Float32Array(blobs.length * FRAME_LENGTH);
  let [dark, bright] = [0, blobs.length];
  for (const blob of blobs) {
    const i = blob.isBright ? --bright : dark++;
    const { samples, frame } = patchOf(blob);
    const described = describePatch(samples, blob.isBright);
    descriptors[i] = described.descriptor;
    weakBits[i] = described.weakBits;
    for (let k = 0; k < FRAME_LENGTH; k++) frames[i * FRAME_LENGTH + k] = frame[k]!;
  }
  return { descriptors, weakBits, frames };
}

/** From a keypoint's own frame, or the mirror image of that, to its picture's unit square. */
export function frameOf({ frames }: Keypoints, keypoint: number, isMirrored = false): Affine {
  const at = keypoint * FRAME_LENGTH;
  const across = isMirrored ? -1 : 1;
  return [
    frames[at]!,
    across * frames[at + 1]!,
    frames[at + 2]!,
    frames[at + 3]!,
    across * frames[at + 4]!,
    frames[at + 5]!,
  ];
}
