export interface Size {
  width: number;
  height: number;
}

/** One channel of a picture, rows from the top. Pixel `i` covers the coordinates from `i` to `i + 1`. */
export interface Plane<Samples = Uint8Array> extends Size {
  data: Samples;
}

/** A plane being worked on, in fractions of a grey level. Integers, since they are much the quickest. */
export type FinePlane = Plane<Int32Array>;

/** One grey level in a `FinePlane`. */
export const LEVEL = 16;

/** The size with the same shape that has about `area` pixels. */
export function sizeWithArea({ width, height }: Size, area: number): Size {
  const scale = Math.sqrt(area / (width * height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

/** A class, so that V8 gives these a shape of their own: one that other objects change slows every loop over a plane. */
class ScratchPlane implements FinePlane {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly data: Int32Array,
  ) {}
}

/**
 * Gives planes that all share one buffer, since allocating costs more than most of the work done on them. A plane
 * starts with any content, and lasts until the next is asked for.
 */
export function scratchPlane(): (size: Size) => FinePlane {
  let data = new Int32Array(0);
  return ({ width, height }) => {
    if (data.length < width * height) data = new Int32Array(Math.ceil(width * height * 1.25));
    return new ScratchPlane(width | 0, height | 0, data);
  };
}

/** The blur that a plane has from averaging over its pixels, in pixels squared. */
export const PIXEL_VARIANCE = 1 / 12;
