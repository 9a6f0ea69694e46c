import { epochMs } from '../model/asset.js';
import { isFold } from '../model/partition.js';
import type { Boundary, Evaluation } from './boundary.js';

/** By node number: a placed asset's time in milliseconds, or NaN, which fails every comparison. */
export function timesOf(boundary: Boundary, field: 'capturedAt' | 'labelledAt'): Float64Array {
  return boundary.once(`times ${field}`, () => {
    const times = new Float64Array(boundary.snapshot.nodeCount).fill(Number.NaN);
    for (const asset of boundary.placed) {
      const time = boundary.asset(asset)[field];
      if (time !== undefined) times[asset] = epochMs(time);
    }
    return times;
  });
}

/** The earliest and latest known time of some assets. Without any, `earliest` is above `latest`. */
export function rangeOf(times: Float64Array, lists: readonly Int32Array[]): { earliest: number; latest: number } {
  let [earliest, latest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const assets of lists) {
    for (const asset of assets) {
      if (times[asset]! < earliest) earliest = times[asset]!;
      if (times[asset]! > latest) latest = times[asset]!;
    }
  }
  return { earliest, latest };
}

/** The evaluations that could lie after their training data. Folds train each other, so they cannot. */
export function heldOut(boundary: Boundary): Evaluation[] {
  return boundary.evaluations.filter(({ name }) => !isFold(name));
}

export function formatDay(ms: number): string {
  return new Date(ms).toISOString().slice(0, 10);
}
