import { type Affine, compose, invert } from '../affine.js';
import type { Plane, Size } from '../plane.js';
import { boxAround, intersection, mapped, WHOLE } from '../polygon.js';
import { toPosition, within } from '../warp.js';
import { BLANK_CONTRAST } from './sampler.js';

/** With fewer cells in common there is nothing to judge. */
const FEWEST_CELLS = 32;

/** This share of each side is left out: a thumbnail's pixels there also hold what lies beyond a crop. */
const MARGIN = 0.04;

/** The part of a frame that two videos share, as a grid of cells with mean 0 and variance 1. */
export interface Patch {
  cells: Float32Array;
  /** The standard deviation that the cells had, in grey levels. It is 0 for a blank patch, whose cells are all 0. */
  contrast: number;
}

/** Takes patches from frames of one size. */
export type Lens = (frame: Plane) => Patch;

/**
 * Lenses for two pictures that give the same cells where both show the same.
 *
 * @param matrix from the first picture's unit square to the second's.
 * @param side the most cells across and down.
 */
export function lensesFor(first: Size, second: Size, matrix: Affine, side: number): [Lens, Lens] | undefined {
  const shared = intersection(mapped(WHOLE, matrix), WHOLE);
  if (shared.length < 3) return undefined;
  const { left, top, right, bottom } = boxAround(shared);
  const toShared: Affine = [(1 - 2 * MARGIN) / side, 0, MARGIN, 0, (1 - 2 * MARGIN) / side, MARGIN];
  const toSecond = compose(toShared, [right - left, 0, left, 0, bottom - top, top]);
  const toFirst = compose(toSecond, invert(matrix));
  const [xx, xy, x0, yx, yy, y0] = toFirst;
  const cells: number[] = [];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const x = xx * (column + 0.5) + xy * (row + 0.5) + x0;
      const y = yx * (column + 0.5) + yy * (row + 0.5) + y0;
      if (x > 0 && x < 1 && y > 0 && y < 1) cells.push(row * side + column);
    }
  }
  if (cells.length < FEWEST_CELLS) return undefined;
  return [lensOf(first, toFirst, cells, side), lensOf(second, toSecond, cells, side)];
}

/** Each cell is the mean of two by two points. */
function lensOf({ width, height }: Size, toUnits: Affine, cells: readonly number[], side: number): Lens {
  const [xx, xy, x0, yx, yy, y0] = compose(toUnits, [width, 0, 0, 0, height, 0]);
  // For each point: its upper left pixel, and how far it lies towards the next across and down, in 256ths.
  const taps = new Int32Array(cells.length * 4 * 3);
  for (let point = 0, at = 0; point < cells.length * 4; point++) {
    const cell = cells[point >> 2]!;
    const column = (cell % side) + (point & 1 ? 0.75 : 0.25);
    const row = ((cell / side) | 0) + (point & 2 ? 0.75 : 0.25);
    const x = within(toPosition(xx * column + xy * row + x0), width);
    const y = within(toPosition(yx * column + yy * row + y0), height);
    taps[at++] = (y >> 16) * width + (x >> 16);
    taps[at++] = (x >> 8) & 255;
    taps[at++] = (y >> 8) & 255;
  }
  return ({ data }) => {
    const values = new Float32Array(cells.length);
    for (let cell = 0, tap = 0; cell < values.length; cell++) {
      let sum = 0;
      for (const end = tap + 12; tap < end; tap += 3) {
        const pixel = taps[tap]!;
        const across = taps[tap + 1]!;
        const upper = (data[pixel]! << 8) + across * (data[pixel + 1]! - data[pixel]!);
        const lower = (data[pixel + width]! << 8) + across * (data[pixel + width + 1]! - data[pixel + width]!);
        sum += (upper << 8) + taps[tap + 2]! * (lower - upper);
      }
      values[cell] = sum / (4 * 256 * 256);
    }
    return patchOf(values);
  };
}

/** Takes over `cells`, which are in grey levels. */
export function patchOf(cells: Float32Array): Patch {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < cells.length; i++) {
    sum += cells[i]!;
    squares += cells[i]! * cells[i]!;
  }
  const mean = sum / cells.length;
  const contrast = Math.sqrt(Math.max(0, squares / cells.length - mean * mean));
  if (contrast < BLANK_CONTRAST) return { cells: cells.fill(0), contrast: 0 };
  for (let i = 0; i < cells.length; i++) cells[i] = (cells[i]! - mean) / contrast;
  return { cells, contrast };
}

/** The correlation of two patches: 1 for the same picture at any brightness and contrast, and 0 if either is blank. */
export function likeness({ cells: a }: Patch, { cells: b }: Patch): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum / a.length;
}
