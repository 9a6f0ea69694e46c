import { type Affine, compose, determinant, inPixels, invert, SYMMETRIES, scaling } from './affine.js';
import { agreementOf } from './agreement.js';
import { type Fingerprint, viewOf } from './fingerprint.js';
import { contentOf } from './judge.js';
import { bestSymmetry } from './outline.js';
import { keepWithin, overlay } from './overlay.js';
import { areaOf, LEVEL, type Plane, scratchPlane, sizeWithArea } from './plane.js';
import { boxAround, mapped, sharesOf, WHOLE } from './polygon.js';
import { proposeAlignments } from './propose.js';
import { asPixels } from './shrink.js';
import { smooth } from './smooth.js';
import { warp } from './warp.js';

const FRAME_AREA = 64 * 64;

/** A member is shrunk to this many of its own pixels for each of the frame's, and then smoothed. */
const OVERSAMPLING = 1.5;

/** An alignment with this merit needs no rival, and one below the second is none. */
const SURE_MERIT = 0.72;
const LEAST_MERIT = 0.3;

/** A floor or a board has many alignments that are nearly right, and keypoints may rank the right one low. */
const ALL_RIVALS = { most: 24, share: 0 };

const REFINING_STEPS = 5;

/** A member of a scene, laid on the scene's anchor. */
export interface Framed {
  /** From the anchor's unit square to the member's. */
  matrix: Affine;
  /** 0 where the member shows nothing, and at least 1 elsewhere. */
  plane: Plane;
}

const [smoothScratch, warpedScratch] = [scratchPlane(), scratchPlane()];

/**
 * Lays a member on the anchor, starting from `hint` if there is one.
 * @returns nothing if the two cannot be aligned, as happens where the camera moves on.
 */
export function frameMember(anchor: Fingerprint, member: Fingerprint, hint?: Affine): Framed | undefined {
  const matrix = bestAlignment(anchor, member, hint);
  if (!matrix) return undefined;
  const size = sizeWithArea(anchor.view, Math.min(FRAME_AREA, areaOf(anchor.view)));
  const view = viewOf(asPixels(member.view), (areaOf(size) * OVERSAMPLING) / Math.abs(determinant(matrix)));
  const warped = warpedScratch(size);
  warp(smooth(view, smoothScratch(view)), inPixels(matrix, size, view), warped, 1);
  const [, content] = contentOf(anchor, member, matrix);
  if (content !== WHOLE) keepWithin(warped, mapped(content, compose(invert(matrix), scaling(size.width, size.height))));
  const data = new Uint8Array(areaOf(size));
  for (let i = 0; i < data.length; i++) data[i] = warped.data[i]! < 0 ? 0 : Math.max(1, warped.data[i]! / LEVEL + 0.5);
  return { matrix, plane: { ...size, data } };
}

function bestAlignment(anchor: Fingerprint, member: Fingerprint, hint?: Affine): Affine | undefined {
  const refined = (start: Affine, plane: 'glimpse' | 'view'): { matrix: Affine; merit: number } => {
    const parts = contentOf(anchor, member, start);
    const laid = overlay(anchor[plane], member[plane], start, { parts, steps: REFINING_STEPS });
    if (!laid) return { matrix: start, merit: 0 };
    // Sliding along a pattern leaves part of the member off the anchor.
    return { matrix: laid.matrix, merit: agreementOf(laid).oneSided * Math.max(...sharesOf(laid.matrix, ...parts)) };
  };
  let best = { matrix: SYMMETRIES[0]!, merit: 0 };
  for (const start of startsFor(anchor, member, hint)) {
    const tried = refined(start, 'glimpse');
    if (tried.merit > best.merit) best = tried;
    if (best.merit >= SURE_MERIT) break;
  }
  return best.merit >= LEAST_MERIT ? refined(best.matrix, 'view').matrix : undefined;
}

/** The likeliest and cheapest first. */
function* startsFor(anchor: Fingerprint, member: Fingerprint, hint?: Affine): Generator<Affine> {
  if (hint) yield hint;
  yield SYMMETRIES[bestSymmetry(anchor.outline, member.outline).symmetry]!;
  const [from, to] = [anchor, member].map(({ content = WHOLE }): Affine => {
    const { left, top, right, bottom } = boxAround(content);
    return scaling(right - left, bottom - top, left, top);
  });
  yield compose(invert(from!), to!);
  for (const { matrix } of proposeAlignments(anchor.keypoints, member.keypoints, ALL_RIVALS)) yield matrix;
}
