import { type Affine, determinant, inPixels, SYMMETRIES } from './affine.js';
import { compare } from './compare.js';
import { type Fingerprint, viewOf } from './fingerprint.js';
import { areaOf, LEVEL, type Plane, scratchPlane, sizeWithArea } from './plane.js';
import { smooth } from './smooth.js';
import { warp } from './warp.js';

const FRAME_AREA = 64 * 64;

/** A member is shrunk to this many of its own pixels for each of the frame's, and then smoothed. */
const OVERSAMPLING = 1.5;

/** A member of a scene, laid on the scene's anchor. */
export interface Framed {
  /** From the anchor's unit square to the member's. */
  matrix: Affine;
  /** 0 where the member shows nothing, and at least 1 elsewhere. */
  plane: Plane;
}

const [smoothScratch, warpedScratch] = [scratchPlane(), scratchPlane()];

/** Nothing if the member cannot be aligned with the anchor, as happens where the camera moves on. */
export function frameMember(anchor: Fingerprint, member: Fingerprint): Framed | undefined {
  const matrix = anchor === member ? SYMMETRIES[0] : compare(anchor, member)?.matrix;
  if (!matrix) return undefined;
  const size = sizeWithArea(anchor.view, Math.min(FRAME_AREA, areaOf(anchor.view)));
  const view = viewOf({ ...member.view, channels: 1 }, (areaOf(size) * OVERSAMPLING) / Math.abs(determinant(matrix)));
  const warped = warpedScratch(size);
  warp(smooth(view, smoothScratch(view)), inPixels(matrix, size, view), warped, 1);
  const data = new Uint8Array(areaOf(size));
  for (let i = 0; i < data.length; i++) data[i] = warped.data[i]! < 0 ? 0 : Math.max(1, warped.data[i]! / LEVEL + 0.5);
  return { matrix, plane: { ...size, data } };
}
