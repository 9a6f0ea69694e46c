import { TICKS_PER_SECOND } from './footage.js';
import { likeness, type Patch } from './lens.js';
import { compareMoments, type Moment } from './moment.js';

const MOMENT_TICKS = TICKS_PER_SECOND;
/** How many frames of a moment are compared. */
const [FEWEST_FRAMES, MOST_FRAMES] = [3, 15];

/** Motion is first sought as the change over this many ticks. */
const CHANGE_TICKS = 10;
/** The likeliest few times by that change get a proper look. */
const TIMES_TRIED = 3;
const LEAST_CHANGE_LIKENESS = 0.4;

/** How far a frame may be from where the timing puts it: frames get dropped, and 24 a second get played at 25. */
const SLIPS = [0, -1, 1, -2, 2];
/** Slips could not change the verdict on a moment whose motion is more alike than the first, or less than the second. */
const [SETTLED_MOTION, HOPELESS_MOTION] = [0.99, 0.25];

/** Patches that are less alike show different scenes. */
const CUT_LIKENESS = 0.5;

/** The part of a video that it may share with another, tick by tick. */
export interface Track {
  ticks: number;
  /** Ticks that show one frame give the same object. */
  at(tick: number): Patch;
}

/** Tick `b` of the second video shows what tick `a` of the first does, and each later tick is `rate` of the first's. */
export interface Timing {
  a: number;
  b: number;
  rate: number;
}

/** A moment of the second video, from tick `b` for `ticks`, held against the first from tick `a`. */
export interface TimedMoment extends Moment, Timing {
  ticks: number;
  /** Some of it shows another scene than the tick before it did. */
  hasCut: boolean;
}

export function tickInFirst({ a, b, rate }: Timing, tick: number): number {
  return Math.round(a + (tick - b) * rate);
}

/**
 * Finds where the first video moves as the second does at its liveliest among the `probed` ticks.
 *
 * @param ranges the ticks of the first video to search.
 * @returns nothing if no moment there is the same, as when nothing moves.
 */
export function findTiming(
  a: Track,
  b: Track,
  probed: readonly [number, number],
  ranges: readonly (readonly [number, number])[],
  rate = 1,
): TimedMoment | undefined {
  const lag = Math.min(CHANGE_TICKS, b.ticks - 1);
  const probe = liveliestTick(b, probed, lag);
  const change = changeOf(b, probe, lag);
  const lagInA = Math.round(lag * rate);
  const peaks: { tick: number; score: number }[] = [];
  for (const [from, to] of ranges) {
    for (let tick = Math.max(0, from); tick < Math.min(to, a.ticks - lagInA); tick++) {
      const score = changeLikeness(a.at(tick), a.at(tick + lagInA), change);
      if (score < LEAST_CHANGE_LIKENESS) continue;
      const last = peaks.at(-1);
      if (!last || tick - last.tick > CHANGE_TICKS) peaks.push({ tick, score });
      else if (score > last.score) Object.assign(last, { tick, score });
    }
  }
  const moments = peaks
    .sort((first, second) => second.score - first.score)
    .slice(0, TIMES_TRIED)
    .flatMap(({ tick }) => {
      const timing = { a: tick, b: probe, rate };
      const [from, to] = overlapOf(a, b, timing);
      const start = Math.max(from, Math.min(probe - ((MOMENT_TICKS - lag) >> 1), to - MOMENT_TICKS));
      return to > start ? bestMoment(a, b, timing, start, Math.min(to, start + MOMENT_TICKS)) : [];
    });
  return moments.filter(({ kind }) => kind === 'SAME').sort((first, second) => second.motion - first.motion)[0];
}

/** Compares all that two videos have in common under a timing, moment by moment outwards from it. In order of time. */
export function followTiming(a: Track, b: Track, timing: Timing): TimedMoment[] {
  const [before, after]: [TimedMoment[], TimedMoment[]] = [[], []];
  for (let [at, current] = [timing.b, timing]; at < overlapOf(a, b, current)[1]; ) {
    const end = overlapOf(a, b, current)[1];
    const moment = bestMoment(a, b, current, at, end - at < 1.5 * MOMENT_TICKS ? end : at + MOMENT_TICKS);
    after.push(moment);
    [at, current] = [at + moment.ticks, moment];
  }
  for (let [at, current] = [timing.b, timing]; at > overlapOf(a, b, current)[0]; ) {
    const start = overlapOf(a, b, current)[0];
    const moment = bestMoment(a, b, current, at - start < 1.5 * MOMENT_TICKS ? start : at - MOMENT_TICKS, at);
    before.push(moment);
    [at, current] = [moment.b, moment];
  }
  // A few ticks at either end say too little to count against the rest.
  const moments = [...before.reverse(), ...after];
  return moments.map((moment) =>
    moment.kind === 'DIFFERENT' && moment.ticks < MOMENT_TICKS / 4 ? { ...moment, kind: 'QUIET' } : moment,
  );
}

/** The ticks of the second video that the first has too. */
function overlapOf(a: Track, b: Track, timing: Timing): [from: number, to: number] {
  const inSecond = (tick: number): number => Math.round(timing.b + (tick - timing.a) / timing.rate);
  return [Math.max(0, inSecond(0)), Math.min(b.ticks, inSecond(a.ticks))];
}

function bestMoment(a: Track, b: Track, timing: Timing, from: number, to: number): TimedMoment {
  const inA = (tick: number, slip = 0): Patch => a.at(within(a, tickInFirst(timing, tick) + slip));
  const inB = (tick: number, slip = 0): Patch => b.at(within(b, tick - slip));
  const all = Array.from({ length: to - from }, (_, i) => from + i);
  const even = thinned(all);
  const hasCut = even.some((tick) => likeness(inB(from - 1), inB(tick)) < CUT_LIKENESS);
  const place = { a: tickInFirst(timing, from), b: from, rate: timing.rate, ticks: to - from, hasCut };
  const plain = compareMoments(
    even.map((tick) => inA(tick)),
    even.map((tick) => inB(tick)),
  );
  if (plain.kind === 'BLANK' || plain.motion >= SETTLED_MOTION || plain.motion < HOPELESS_MOTION) {
    return { ...plain, ...place };
  }

  // The video with fewer frames shows each for longer than it was true. So each is taken as it appears, and held
  // against the likeliest of the other's frames around that time.
  const [newInA, newInB] = [inA, inB].map((at) => all.filter((tick) => at(tick) !== at(tick - 1)));
  const [leader, follower, fresh] = newInA!.length < newInB!.length ? [inA, inB, newInA!] : [inB, inA, newInB!];
  if (fresh.length < FEWEST_FRAMES) return { ...plain, ...place };
  const ticks = thinned(fresh);
  const led = ticks.map((tick) => leader(tick));
  const slips = ticks.map((tick, i) => {
    const looks = SLIPS.map((slip) => likeness(led[i]!, follower(tick, slip)));
    return SLIPS[looks.indexOf(Math.max(...looks))]!;
  });
  const moment = compareMoments(
    led,
    ticks.map((tick, i) => follower(tick, slips[i])),
  );
  if (moment.kind !== 'SAME' || moment.motion <= plain.motion) return { ...plain, ...place };
  return { ...moment, ...place, a: place.a + slips.sort((first, second) => first - second)[slips.length >> 1]! };
}

function within({ ticks }: Track, tick: number): number {
  return Math.max(0, Math.min(ticks - 1, tick));
}

function thinned(ticks: readonly number[]): number[] {
  const step = Math.ceil(ticks.length / MOST_FRAMES);
  return ticks.filter((_, i) => i % step === 0);
}

/** Cuts and fades from black are passed over where anything else moves: two different events can share those. */
function liveliestTick(track: Track, [from, to]: readonly [number, number], lag: number): number {
  const last = Math.min(to, track.ticks - 1 - lag);
  let best = { tick: Math.max(0, Math.min(from, last)), change: 0 };
  for (let tick = best.tick; tick <= last; tick += 2) {
    const [before, after] = [track.at(tick), track.at(tick + lag)];
    const alike = likeness(before, after);
    const change = before.contrast * after.contrast === 0 ? 0 : (1 - alike) * (alike < 0.3 ? 0.001 : 1);
    if (change > best.change) best = { tick, change };
  }
  return best.tick;
}

/** At unit length. */
function changeOf(track: Track, tick: number, lag: number): Float32Array {
  const before = track.at(tick).cells;
  const change = track.at(tick + lag).cells.map((value, cell) => value - before[cell]!);
  const length = Math.hypot(...change) || 1;
  return change.map((value) => value / length);
}

function changeLikeness({ cells: before }: Patch, { cells: after }: Patch, change: Float32Array): number {
  let [along, energy] = [0, 1e-9];
  for (let cell = 0; cell < change.length; cell++) {
    const step = after[cell]! - before[cell]!;
    along += step * change[cell]!;
    energy += step * step;
  }
  return along / Math.sqrt(energy);
}
