// Fits the keypoint descriptor to photographs, and rewrites src/matching/descriptor-table.ts.
// Usage: tsx scripts/fit-descriptor.ts FOLDER...    A new table needs a new RECIPE.
import { readFileSync, writeFileSync } from 'node:fs';
import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { type Affine, compose, inUnits, invert } from '../src/matching/affine.js';
import { pyramidOf, VIEW_AREA, viewOf } from '../src/matching/fingerprint.js';
import { chooseBlobs } from '../src/matching/keypoints.js';
import { HALF_PATCH, PATCH_UNIT, patchOf } from '../src/matching/patch.js';
import { LEVEL, type Plane, scratchPlane } from '../src/matching/plane.js';
import { smooth } from '../src/matching/smooth.js';
import { warp } from '../src/matching/warp.js';
import { decodePicture } from '../src/media/decode-picture.js';
import { seeded } from '../test/support/pictures.js';
import { listPictures } from './benchmarks/copies/make-copies.js';

const BITS = 31;

/** Two keypoints are one if their frames differ by less: in position, and in size and direction. */
const POSITION_TOLERANCE = 0.8;
const FRAME_TOLERANCE = 0.38;

/** Keeps a direction without noise, such as the patch's mean, from looking perfect. */
const NOISE_FLOOR = 2e-6;

/** Weights are written as whole numbers, in units of this share of a bit's noise. */
const PRECISION = 0.1;

const random = seeded(1);
const draw = (least: number, most: number): number => least + random() * (most - least);

/** A crop of the picture, maybe turned, a little stretched and with another gamma, and where it lies in the picture. */
function distort(picture: Plane): { copy: Plane; matrix: Affine } {
  const [zoom, stretch, angle] = [draw(0.5, 0.95), Math.exp(draw(-0.12, 0.12)), random() < 0.5 ? 0 : draw(0, 7)];
  const size = { width: Math.round(picture.width * zoom), height: Math.round(picture.height * zoom) };
  const middleX = picture.width / 2 + draw(-0.5, 0.5) * (picture.width - size.width);
  const middleY = picture.height / 2 + draw(-0.5, 0.5) * (picture.height - size.height);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turn: Affine = [cos * stretch, draw(-0.08, 0.08) - sin, middleX, sin, cos / stretch, middleY];
  const matrix = compose([1, 0, -size.width / 2, 0, 1, -size.height / 2], turn);
  const warped = scratchPlane()(size);
  warp(smooth(picture, scratchPlane()(picture)), matrix, warped);
  const gamma = Math.exp(draw(-0.4, 0.4));
  const data = Uint8Array.from(warped.data, (value) => 255 * (Math.max(0, value) / (255 * LEVEL)) ** gamma);
  return { copy: { ...size, data }, matrix: inUnits(matrix, size, picture) };
}

function patchesOf(picture: Plane): { samples: number[]; frame: Affine; isBright: boolean }[] {
  return chooseBlobs(pyramidOf(viewOf({ ...picture, channels: 1 }, VIEW_AREA))).map((blob) => {
    const { samples, frame } = patchOf(blob);
    return { samples: Array.from(samples, (sample) => sample / PATCH_UNIT), frame, isBright: blob.isBright };
  });
}

function covarianceOf(rows: Matrix): Matrix {
  const centred = rows.clone().subRowVector(rows.mean('column'));
  return centred.transpose().mmul(centred).div(rows.rows);
}

/** Linear discriminants: the uncorrelated directions in which patches vary most, beside how much an edit moves one. */
function fitHalf(isOdd: number, patches: number[][], changes: number[][]): { ratio: number; row: number[] }[] {
  const half = (rows: number[][]): Matrix =>
    new Matrix(rows.map((row) => row.slice(isOdd * HALF_PATCH, (isOdd + 1) * HALF_PATCH)));
  const samples = half(patches);
  const noise = covarianceOf(half(changes)).div(2).add(Matrix.eye(HALF_PATCH).mul(NOISE_FLOOR));
  const symmetric = (matrix: Matrix): Matrix => Matrix.add(matrix, matrix.transpose()).div(2);
  const whiten = inverse(new CholeskyDecomposition(symmetric(noise)).lowerTriangularMatrix);
  const eigen = new EigenvalueDecomposition(symmetric(whiten.mmul(covarianceOf(samples)).mmul(whiten.transpose())));
  const directions = whiten.transpose().mmul(eigen.eigenvectorMatrix).div(PRECISION).round();
  const projected = samples.mmul(directions);
  return eigen.realEigenvalues.map((ratio, i) => {
    const median = Float64Array.from(projected.getColumn(i)).sort()[projected.rows >> 1]!;
    return { ratio, row: [isOdd, isOdd ? 0 : Number(median.toFixed(2)), ...directions.getColumn(i)] };
  });
}

const [patches, changes]: [number[][], number[][]] = [[], []];
for (const path of listPictures(process.argv.slice(2))) {
  const { pixels } = await decodePicture(readFileSync(path), { longestSide: 640 });
  const picture = viewOf(pixels, Number.POSITIVE_INFINITY);
  const { copy, matrix } = distort(picture);
  const [before, after] = [patchesOf(picture), patchesOf(copy)];
  for (const original of before) {
    patches.push(original.samples);
    const toOriginal = compose(matrix, invert(original.frame));
    for (const { samples, frame, isBright } of after) {
      const [xx, xy, x, yx, yy, y] = compose(frame, toOriginal);
      if (isBright !== original.isBright || Math.hypot(x, y) > POSITION_TOLERANCE) continue;
      if (Math.hypot(xx - 1, xy, yx, yy - 1) > FRAME_TOLERANCE) continue;
      changes.push(samples.map((sample, i) => sample - original.samples[i]!));
    }
  }
}

const bits = [0, 1].flatMap((isOdd) => fitHalf(isOdd, patches, changes)).sort((a, b) => b.ratio - a.ratio);
writeFileSync(
  new URL('../src/matching/descriptor-table.ts', import.meta.url),
  `// Written by scripts/fit-descriptor.ts.

/** One row a bit: whether it reads the half of a patch that a mirror negates, its threshold, and its weights. */
// biome-ignore format: a table
export const DESCRIPTOR_TABLE: readonly (readonly number[])[] = [
${bits
  .slice(0, BITS)
  .map(({ row }) => `  [${row.join(',')}],`)
  .join('\n')}
];
`,
);
console.log(`Fitted to ${patches.length} patches and ${changes.length} matching pairs.`);
