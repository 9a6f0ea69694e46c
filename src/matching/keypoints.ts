import { type Affine, compose } from './affine.js';
import { type Blob, findBlobs } from './blobs.js';
import { bucketOf, describePatch, lastWeakBits } from './descriptor.js';
import { patchOf } from './patch.js';
import { areaOf, type FinePlane } from './plane.js';
import type { Polygon } from './polygon.js';
import { LEVEL_VARIANCE, scratchPyramid } from './pyramid.js';

const TRUE_SHAPE_KEYPOINTS = 144;

/** More are taken from the picture squashed to a square, where a stretched copy looks just like its original. */
const SQUARE_KEYPOINTS = 64;
const SQUARE_SCALE = 0.8;

export const FRAME_LENGTH = 6;

/** A blob that can be recognised in another picture, whatever its size, turn or mirroring. */
export interface Keypoint {
  descriptor: number;
  /** None in a keypoint that gives no words, and serves only to align two pictures. */
  weakBits: number;
  /** From its own frame, where it points along x, to the picture's unit square. */
  frame: Affine;
}

/** A picture's keypoints in columns, in the order of their `bucketOf`. */
export interface Keypoints {
  descriptors: Int32Array;
  weakBits: Int32Array;
  frames: Float32Array;
}

const squarePyramid = scratchPyramid();

/** The blobs that make a picture's keypoints. They last until the next call. */
export function chooseBlobs(levels: readonly FinePlane[], content?: Polygon): Blob[] {
  const side = Math.max(2, Math.round(Math.sqrt(areaOf(levels[0]!)) * SQUARE_SCALE));
  const square = squarePyramid({ plane: levels[0]!, variance: LEVEL_VARIANCE }, { width: side, height: side });
  return findBlobs(levels, TRUE_SHAPE_KEYPOINTS, content).concat(findBlobs(square, SQUARE_KEYPOINTS, content));
}

/**
 * Only the strongest `indexedShare` give words. `placement` says where the blob's picture lies in the whole, if it is one
 * panel of that.
 */
export function keypointOf(blob: Blob, indexedShare: number, placement?: Affine): Keypoint {
  const { samples, frame } = patchOf(blob);
  const descriptor = describePatch(samples, blob.isBright);
  return {
    descriptor,
    weakBits: blob.rank < indexedShare ? lastWeakBits() : 0,
    frame: placement ? compose(frame, placement) : frame,
  };
}

export function inColumns(keypoints: readonly Keypoint[]): Keypoints {
  const descriptors = new Int32Array(keypoints.length);
  const weakBits = new Int32Array(keypoints.length);
  const frames = new Float32Array(keypoints.length * FRAME_LENGTH);
  const sorted = keypoints.map((keypoint, i) => bucketOf(keypoint.descriptor) * keypoints.length + i);
  const order = new Int32Array(sorted).sort();
  for (let i = 0; i < order.length; i++) {
    const keypoint = keypoints[order[i]! % keypoints.length]!;
    descriptors[i] = keypoint.descriptor;
    weakBits[i] = keypoint.weakBits;
    for (let k = 0; k < FRAME_LENGTH; k++) frames[i * FRAME_LENGTH + k] = keypoint.frame[k]!;
  }
  return { descriptors, weakBits, frames };
}
