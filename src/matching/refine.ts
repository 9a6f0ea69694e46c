import { type Affine, affine, compose, solve } from './affine.js';
import { type FinePlane, LEVEL } from './plane.js';
import { POSITION_UNIT, sampleWithin, toPosition } from './warp.js';

/** The pictures are compared in blocks of this side, each with its own brightness and contrast. */
const BLOCK = 7;
const BLOCK_PIXELS = BLOCK * BLOCK;

/** The picture is divided into this many cells a side, and each offers its most textured block. */
const GRID = 6;

/** A block whose pixels vary less, in grey levels, is noise. */
const FLATTEST = 0.7 * LEVEL;

/** Misfit, as a share of a block's own variance, that is normal even between true copies. */
const USUAL_MISFIT = 0.03;

/** Refinement ends once no corner moves further, in pixels. */
const SETTLED = 0.06;

/** Holds back directions in which the blocks say nothing, such as along stripes. */
const DAMPING = 0.002;

const PARAMETERS = 6;

/** A block of the base picture. Its slopes have had all that a change of tone could explain taken out. */
interface Block {
  x: number;
  y: number;
  /** Where its pixels start in `samples`. */
  at: number;
  xx: number;
  xy: number;
  yy: number;
}

/** For each pixel of each block: its value and its two slopes, scaled so that the block's values have length 1. */
const samples = new Float64Array(GRID * GRID * BLOCK_PIXELS * 3);
const normal = new Float64Array(PARAMETERS * PARAMETERS);
const update = new Float64Array(PARAMETERS);
const levers = new Float64Array(3);

/**
 * Improves `m`, from the pixels of `base` to those of `other`, by Gauss-Newton steps. Each block says which way it
 * would move, and counts by how well it fits, so tone curves and overlays do not pull the result.
 *
 * @returns nothing if too few blocks resemble each other.
 */
export function refine(base: FinePlane, other: FinePlane, m: Affine, steps: number): Affine | undefined {
  const blocks = chooseBlocks(base);
  let matrix = m;
  for (let step = 0; step < steps; step++) {
    normal.fill(0);
    update.fill(0);
    let fitting = 0;
    for (const block of blocks) fitting += addBlock(block, base, other, matrix);
    if (fitting < 2) return undefined;
    let trace = 0;
    for (let i = 0; i < PARAMETERS; i++) trace += normal[i * (PARAMETERS + 1)]!;
    for (let i = 0; i < PARAMETERS; i++) normal[i * (PARAMETERS + 1)]! += (DAMPING * trace) / PARAMETERS + 1e-9;
    solve(normal, update);
    matrix = compose(correction(base), matrix);
    let moved = 0;
    for (let i = 0; i < PARAMETERS; i++) moved += Math.abs(update[i]!) / 2;
    if (moved < SETTLED) break;
  }
  return matrix;
}

/** `update` holds the displacement along x, then y, as linear in coordinates that run from -1 to 1. */
function correction({ width, height }: FinePlane): Affine {
  const { 0: xx, 1: xy, 2: x, 3: yx, 4: yy, 5: y } = update as unknown as Affine;
  return affine(
    1 - (2 * xx) / width,
    (-2 * xy) / height,
    xx + xy - x,
    (-2 * yx) / width,
    1 - (2 * yy) / height,
    yx + yy - y,
  );
}

function chooseBlocks(base: FinePlane): Block[] {
  const columns = Math.floor((base.width - 2) / BLOCK);
  const rows = Math.floor((base.height - 2) / BLOCK);
  const cellsAcross = Math.min(GRID, Math.ceil(base.width / 5) - 1);
  const cellsDown = Math.min(GRID, Math.ceil(base.height / 5) - 1);
  const across = Math.max(columns, cellsAcross);
  const down = Math.max(rows, cellsDown);
  const best = new Array<{ x: number; y: number; texture: number }>(cellsAcross * cellsDown);
  // Of a large picture a sample of the blocks is enough to choose from.
  const stride = Math.max(1, Math.floor(Math.min(across, down) / (GRID * 4)));
  for (let row = 0; row < down; row += stride) {
    const y = 1 + Math.round((row * (base.height - 2 - BLOCK)) / Math.max(1, down - 1));
    for (let column = 0; column < across; column += stride) {
      const x = 1 + Math.round((column * (base.width - 2 - BLOCK)) / Math.max(1, across - 1));
      const cell = Math.floor((row * cellsDown) / down) * cellsAcross + Math.floor((column * cellsAcross) / across);
      const texture = curvatureAt(base, x, y);
      if (texture > (best[cell]?.texture ?? 0)) best[cell] = { x, y, texture };
    }
  }
  const blocks: Block[] = [];
  for (const place of best) {
    const block = place && prepareBlock(base, place.x, place.y, blocks.length * BLOCK_PIXELS * 3);
    if (block) blocks.push(block);
  }
  return blocks;
}

/** A quick measure of how well a block pins down both directions. */
function curvatureAt({ width, data }: FinePlane, left: number, top: number): number {
  let acrossX = 0;
  let acrossY = 0;
  for (let y = top + 1; y < top + BLOCK; y += 2) {
    for (let at = y * width + left + 1, end = at + BLOCK - 1; at < end; at += 2) {
      acrossX += Math.abs(data[at - 1]! + data[at + 1]! - 2 * data[at]!);
      acrossY += Math.abs(data[at - width]! + data[at + width]! - 2 * data[at]!);
    }
  }
  return acrossX + acrossY + 4 * Math.min(acrossX, acrossY);
}

function prepareBlock({ width, data }: FinePlane, x: number, y: number, start: number): Block | undefined {
  let sum = 0;
  let sumX = 0;
  let sumY = 0;
  let energy = 0;
  let withX = 0;
  let withY = 0;
  for (let row = 0, to = start; row < BLOCK; row++) {
    for (let at = (y + row) * width + x, end = at + BLOCK; at < end; at++, to += 3) {
      const value = data[at]!;
      const slopeX = (data[at + 1]! - data[at - 1]!) / 2;
      const slopeY = (data[at + width]! - data[at - width]!) / 2;
      samples[to] = value;
      samples[to + 1] = slopeX;
      samples[to + 2] = slopeY;
      sum += value;
      sumX += slopeX;
      sumY += slopeY;
      energy += value * value;
      withX += value * slopeX;
      withY += value * slopeY;
    }
  }
  const mean = sum / BLOCK_PIXELS;
  energy -= sum * mean;
  if (energy < FLATTEST ** 2 * BLOCK_PIXELS) return undefined;
  const scale = 1 / Math.sqrt(energy);
  const likeX = (withX - mean * sumX) / energy;
  const likeY = (withY - mean * sumY) / energy;
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (let at = start; at < start + BLOCK_PIXELS * 3; at += 3) {
    const value = (samples[at]! - mean) * scale;
    const slopeX = (samples[at + 1]! - sumX / BLOCK_PIXELS) * scale - likeX * value;
    const slopeY = (samples[at + 2]! - sumY / BLOCK_PIXELS) * scale - likeY * value;
    samples[at] = value;
    samples[at + 1] = slopeX;
    samples[at + 2] = slopeY;
    xx += slopeX * slopeX;
    xy += slopeX * slopeY;
    yy += slopeY * slopeY;
  }
  return { x, y, at: start, xx, xy, yy };
}

/** Whether one coordinate of all of a block's positions, from `first` by these two steps, is within a side. */
function isBlockWithin(first: number, step: number, down: number, length: number): boolean {
  const least = first + (Math.min(step, 0) + Math.min(down, 0)) * (BLOCK - 1);
  return least >= 0 && least + (Math.abs(step) + Math.abs(down)) * (BLOCK - 1) < (length - 1) * POSITION_UNIT;
}

/** Adds what one block asks for to the normal equations. @returns 1 if it resembles the other picture at all. */
function addBlock(block: Block, base: FinePlane, other: FinePlane, m: Affine): number {
  const { width, height, data } = other;
  const stepX = (m[0] * POSITION_UNIT) | 0;
  const stepY = (m[3] * POSITION_UNIT) | 0;
  const downX = (m[1] * POSITION_UNIT) | 0;
  const downY = (m[4] * POSITION_UNIT) | 0;
  let rowX = toPosition(m[0] * (block.x + 0.5) + m[1] * (block.y + 0.5) + m[2]);
  let rowY = toPosition(m[3] * (block.x + 0.5) + m[4] * (block.y + 0.5) + m[5]);
  if (!isBlockWithin(rowX, stepX, downX, width) || !isBlockWithin(rowY, stepY, downY, height)) return 0;
  let sum = 0;
  let energy = 0;
  let alike = 0;
  let alongX = 0;
  let alongY = 0;
  for (let row = 0, at = block.at | 0; row < BLOCK; row++, rowX = (rowX + downX) | 0, rowY = (rowY + downY) | 0) {
    for (let i = 0, x = rowX, y = rowY; i < BLOCK; i++, at = (at + 3) | 0, x = (x + stepX) | 0, y = (y + stepY) | 0) {
      const value = sampleWithin(data, width, x, y);
      sum = (sum + value) | 0;
      energy = (energy + Math.imul(value, value)) | 0;
      alike += value * samples[at]!;
      alongX += value * samples[(at + 1) | 0]!;
      alongY += value * samples[(at + 2) | 0]!;
    }
  }
  const length = Math.sqrt(energy - sum * (sum / BLOCK_PIXELS));
  const correlation = alike / length;
  if (!(length > 1 && correlation > 0.1)) return 0;
  const pullX = alongX / length;
  const pullY = alongY / length;
  const { xx, xy, yy } = block;
  // What moving this block alone would mend is no sign of a bad block.
  const slack = 0.05 * (xx + yy);
  const mendable =
    ((yy + slack) * pullX ** 2 - 2 * xy * pullX * pullY + (xx + slack) * pullY ** 2) /
    ((xx + slack) * (yy + slack) - xy * xy + 1e-12);
  const misfit = Math.max(0, 1 - correlation ** 2 - 0.7 * mendable);
  const weight = 1 / (USUAL_MISFIT + misfit);
  levers[0] = (2 * block.x + BLOCK) / base.width - 1;
  levers[1] = (2 * block.y + BLOCK) / base.height - 1;
  levers[2] = 1;
  for (let i = 0; i < 3; i++) {
    update[i]! += (weight * levers[i]! * pullX) / Math.max(correlation, 0.6);
    update[i + 3]! += (weight * levers[i]! * pullY) / Math.max(correlation, 0.6);
    for (let j = 0; j < 3; j++) {
      const both = weight * levers[i]! * levers[j]!;
      normal[i * PARAMETERS + j]! += both * xx;
      normal[i * PARAMETERS + j + 3]! += both * xy;
      normal[(i + 3) * PARAMETERS + j]! += both * xy;
      normal[(i + 3) * PARAMETERS + j + 3]! += both * yy;
    }
  }
  return 1;
}
