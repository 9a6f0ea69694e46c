import type { Pixels } from '../model/pixels.js';

export const GLANCE_SIDE = 32;

const AREA = GLANCE_SIDE ** 2;
const [LUMA_BINS, CHROMA_BINS, CHROMA_STEP] = [6, 5, 14];
const BINS = LUMA_BINS * CHROMA_BINS ** 2;
/** Below this spread of grey levels a picture is blank, and resembles nothing. */
const LEAST_CONTRAST = 2;

/** Enough of a picture to tell whether a name or a tag is plausible: its grey thumbnail, then its colour histogram. */
export type Glance = Uint8Array;

/** Each is 1 for one picture, whichever way it is turned or mirrored. */
export interface Likeness {
  /** Of light and dark areas. It survives changes of colour, and small shifts. */
  layout: number;
  /** Of edges. Only the same picture scores well. */
  detail: number;
  /** It survives crops and rotations. */
  colour: number;
}

/** Takes a square of `GLANCE_SIDE` in red, green and blue. */
export function glanceAt({ data }: Pixels): Glance {
  const glance = new Uint8Array(AREA + BINS);
  const counts = new Float64Array(BINS);
  const chromaBin = (difference: number): number =>
    Math.max(0, Math.min(CHROMA_BINS - 1, Math.round(difference / CHROMA_STEP + (CHROMA_BINS - 1) / 2)));
  for (let at = 0; at < AREA; at++) {
    const red = data[at * 3]!;
    const green = data[at * 3 + 1]!;
    const blue = data[at * 3 + 2]!;
    const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    glance[at] = Math.round(luma);
    counts[
      (Math.floor((luma * LUMA_BINS) / 256) * CHROMA_BINS + chromaBin(red - luma)) * CHROMA_BINS +
        chromaBin(blue - luma)
    ]!++;
  }
  // As square roots, whose dot product is the Bhattacharyya coefficient.
  glance.set(
    counts.map((count) => Math.round(255 * Math.sqrt(count / AREA))),
    AREA,
  );
  return glance;
}

export function compareGlances(a: Glance, b: Glance): Likeness {
  const first = planesOf(a);
  const second = planesOf(b);
  if (!first || !second) return { layout: 0, detail: 0, colour: 0 };
  const layouts = SYMMETRIES.map((order) => dot(first.layout, second.layout, order));
  const layout = Math.max(...layouts);
  let colour = 0;
  for (let bin = AREA; bin < a.length; bin++) colour += (a[bin]! * b[bin]!) / 255 ** 2;
  return { layout, detail: dot(first.detail, second.detail, SYMMETRIES[layouts.indexOf(layout)]!), colour };
}

/** For each quarter turn and mirror image, where each pixel comes from. */
const SYMMETRIES = Array.from({ length: 8 }, (_, symmetry) =>
  Uint16Array.from({ length: AREA }, (_, at) => {
    const x = at % GLANCE_SIDE;
    const y = Math.floor(at / GLANCE_SIDE);
    const u = symmetry & 1 ? GLANCE_SIDE - 1 - x : x;
    const v = symmetry & 2 ? GLANCE_SIDE - 1 - y : y;
    return symmetry & 4 ? u * GLANCE_SIDE + v : v * GLANCE_SIDE + u;
  }),
);

type Planes = { layout: Float32Array; detail: Float32Array } | undefined;
const PLANES_KEPT = 256;
const recentPlanes = new Map<Glance, Planes>();

function planesOf(glance: Glance): Planes {
  if (!recentPlanes.has(glance)) {
    if (recentPlanes.size >= PLANES_KEPT) recentPlanes.clear();
    const grey = Float32Array.from(glance.subarray(0, AREA));
    const blurred = smooth(smooth(grey));
    const detail = grey.map((value, at) => value - blurred[at]!);
    normalise(detail);
    recentPlanes.set(glance, normalise(blurred) < LEAST_CONTRAST ? undefined : { layout: blurred, detail });
  }
  return recentPlanes.get(glance);
}

/** The mean of each pixel and its four neighbours. */
function smooth(plane: Float32Array): Float32Array {
  return plane.map((value, at) => {
    const x = at % GLANCE_SIDE;
    const sideways = (x > 0 ? plane[at - 1]! : value) + (x < GLANCE_SIDE - 1 ? plane[at + 1]! : value);
    return (value + sideways + (plane[at - GLANCE_SIDE] ?? value) + (plane[at + GLANCE_SIDE] ?? value)) / 5;
  });
}

/** To mean 0 and length 1, in place. Gives the standard deviation that it had. */
function normalise(plane: Float32Array): number {
  const mean = plane.reduce((sum, value) => sum + value, 0) / AREA;
  const length = Math.sqrt(plane.reduce((sum, value) => sum + (value - mean) ** 2, 0));
  for (let at = 0; at < AREA; at++) plane[at] = (plane[at]! - mean) / (length || 1);
  return length / GLANCE_SIDE;
}

function dot(a: Float32Array, b: Float32Array, order: Uint16Array): number {
  let sum = 0;
  for (let at = 0; at < AREA; at++) sum += a[at]! * b[order[at]!]!;
  return sum;
}
