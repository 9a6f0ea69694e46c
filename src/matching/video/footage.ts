import type { Fingerprint } from '../fingerprint.js';
import type { Plane } from '../plane.js';

/** Every video is sampled on one clock, so that a shift in time is a whole number whatever the frame rates were. */
export const TICKS_PER_SECOND = 30;

export const THUMBNAIL_AREA = 32 * 32;

export interface Timeline {
  ticks: number;
  /** The ticks of the key frames, ascending. A frame is one if it shows something that the key frame before did not. */
  keyTicks: readonly number[];
}

/** All that matching needs of one video: a thumbnail for every tick, and a fingerprint for each key frame. */
export interface Footage extends Timeline {
  thumbnailAt(tick: number): Plane;
  /** Only for one of `keyTicks`. */
  keyFrameAt(tick: number): Fingerprint;
}

/** The ticks that a key frame stands for: from the key frame before it up to the one after. */
export function ticksAround({ keyTicks, ticks }: Footage, keyTick: number): [from: number, to: number] {
  const i = keyTicks.indexOf(keyTick);
  return [keyTicks[i - 1] ?? 0, keyTicks[i + 1] ?? ticks];
}

/** The fewest ascending ranges that cover the same ticks, bridging gaps of up to `gap`. */
export function mergedRanges(ranges: readonly (readonly [number, number])[], gap = 0): [number, number][] {
  const merged: [number, number][] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1] + gap) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged;
}
