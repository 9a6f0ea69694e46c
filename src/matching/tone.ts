import { areaOf, type FinePlane, LEVEL } from './plane.js';
import { OUTSIDE } from './warp.js';

const BINS = 32;
const RANGE = 256 * LEVEL;
const BIN_BITS = Math.log2(RANGE / BINS);

/** The curve is tabulated at every half grey level. */
const TABLE_BITS = 3;

/** A bin with fewer pixels could be one object, which a curve must not explain away. */
const LEAST_BIN_SHARE = 0.004;

const counts = new Int32Array(BINS);
const sourceSums = new Float64Array(BINS);
const targetSums = new Float64Array(BINS);
const table = new Int32Array(RANGE >> TABLE_BITS);

/** Writes `source` into `out` through the rising curve that makes it most like `target`. Either may have `OUTSIDE`. */
export function matchTone(source: FinePlane, target: FinePlane, out: FinePlane): FinePlane {
  const area = areaOf(source) | 0;
  const stride = area > 4000 ? 3 : 1;
  fillBins(source.data, target.data, area, stride);
  tabulate(risingKnots(Math.max(2, (area / stride) * LEAST_BIN_SHARE)));
  applyTable(source.data, target.data, area, out.data);
  return out;
}

function fillBins(from: Int32Array, to: Int32Array, area: number, stride: number): void {
  counts.fill(0);
  sourceSums.fill(0);
  targetSums.fill(0);
  for (let i = 0; i < area; i += stride) {
    if ((from[i]! | to[i]!) < 0) continue;
    const bin = from[i]! >> BIN_BITS;
    counts[bin]!++;
    sourceSums[bin]! += from[i]!;
    targetSums[bin]! += to[i]!;
  }
}

function applyTable(from: Int32Array, to: Int32Array, area: number, out: Int32Array): void {
  for (let i = 0; i < area; i++) out[i] = (from[i]! | to[i]!) < 0 ? OUTSIDE : table[from[i]! >> TABLE_BITS]!;
}

interface Knot {
  count: number;
  x: number;
  y: number;
}

/** Pools neighbouring bins until each is large enough and none is lower than the one before. */
function risingKnots(leastCount: number): Knot[] {
  const knots: Knot[] = [];
  for (let bin = 0; bin < BINS; bin++) {
    const count = counts[bin]!;
    if (count === 0) continue;
    let knot = { count, x: sourceSums[bin]! / count, y: targetSums[bin]! / count };
    for (let last = knots.at(-1); last && (last.count < leastCount || last.y > knot.y + LEVEL); last = knots.at(-1)) {
      knot = pooled(knots.pop()!, knot);
    }
    knots.push(knot);
  }
  if (knots.length > 1 && knots.at(-1)!.count < leastCount) knots.push(pooled(knots.pop()!, knots.pop()!));
  return knots;
}

function pooled(a: Knot, b: Knot): Knot {
  const count = a.count + b.count;
  return { count, x: (a.x * a.count + b.x * b.count) / count, y: (a.y * a.count + b.y * b.count) / count };
}

/** Straight between knots, and beyond the outermost straight on. */
function tabulate(knots: readonly Knot[]): void {
  for (let i = 0, next = 1; i < table.length; i++) {
    const x = (i + 0.5) * 2 ** TABLE_BITS;
    while (next < knots.length - 1 && knots[next]!.x < x) next++;
    const before = knots[next - 1];
    const after = knots[next];
    const slope = after ? (after.y - before!.y) / (after.x - before!.x) : 1;
    table[i] = Math.min(RANGE - 1, Math.max(0, (before?.y ?? 0) + slope * (x - (before?.x ?? 0))));
  }
}
