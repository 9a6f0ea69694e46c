import { type TimedMoment, tickInFirst } from './align-time.js';
import { mergedRanges, TICKS_PER_SECOND } from './footage.js';
import type { Placing } from './framings.js';
import { PLAINLY_LIVELY } from './moment.js';
import { VIDEO_THRESHOLDS } from './thresholds.js';

/** A stretch reaches the start or end of a video if it comes this near. */
const END_SLACK = TICKS_PER_SECOND / 3;

/** Pieces that add up to this share of the shorter video are an edit of the longer. */
const EDIT_SHARE = 0.8;
const LARGEST_INTRO_SHARE = 0.5;

/** The share of moments that may have a spot that differs, and of time that may be vouched for by no motion. */
const MOST_SPOTTED_SHARE = 0.25;
const MOST_UNVOUCHED_SHARE = 0.5;

/** In a long copy the odd second looks alike but moves differently, where an encoder stuttered. */
const MOST_GLITCH_SHARE = 0.04;

/** One video's closing titles may be the next one's opening titles. */
const SHORTEST_SURE_OVERLAP = 3 * TICKS_PER_SECOND;

/** Moments in a row, none of which differs and some of which move alike. `from` and `to` are the shorter video's ticks. */
export interface Stretch {
  from: number;
  to: number;
  moments: TimedMoment[];
  /** How alike the motion is. */
  motion: number;
  placing: Placing;
}

/**
 * - `MOTIONLESS`: too little moves to tell the footage from another time before the same camera.
 * - `FAINT`: the motion is alike, but not beyond doubt.
 * - `SPOTS`: something is in one and not the other: another actor, or only a logo.
 * - `BRIEF`: one ends as the other begins, but only for a moment.
 * - `ELSEWHERE`: the two go on differently.
 */
export type Doubt = 'MOTIONLESS' | 'FAINT' | 'SPOTS' | 'BRIEF' | 'ELSEWHERE';

/** How a video is related to a shorter one. The times, in ticks, are of the longest piece that they share. */
export interface VideoMatch extends Placing {
  kind: 'COPY' | 'CONTAINS' | 'RELATED';
  /** Left out where none is left. */
  doubt?: Doubt;
  score: number;
  aStart: number;
  bStart: number;
  /** On the shorter video's clock, each of whose ticks is `rate` of the longer's. */
  ticks: number;
  rate: number;
  pieces: number;
}

/** Divides moments, in order of time, at those that differ, and keeps the runs that move alike. */
export function stretchesOf(moments: readonly TimedMoment[], placing: Placing): Stretch[] {
  const { look, copyMotion, spottedCopyMotion } = VIDEO_THRESHOLDS;
  const differs = (moment?: TimedMoment): boolean => !moment || moment.kind === 'DIFFERENT';
  const glitches = new Set(
    moments.filter(
      (each, i) => differs(each) && each.look >= look && !differs(moments[i - 1]) && !differs(moments[i + 1]),
    ),
  );
  if (glitches.size > MOST_GLITCH_SHARE * moments.length) glitches.clear();
  return dividedAt(moments, (moment) => differs(moment) && !glitches.has(moment))
    .filter((run) => run.some(isSame) && motionOf(run) >= (isSpotted(run) ? spottedCopyMotion : copyMotion))
    .map((run) => ({
      from: run[0]!.b,
      to: run.at(-1)!.b + run.at(-1)!.ticks,
      moments: run,
      motion: motionOf(run),
      placing,
    }));
}

/** How alike the motion is, on average over the moments that move alike. Faint motion counts for less. */
function motionOf(moments: readonly TimedMoment[]): number {
  const moving = moments.filter(isSame);
  const weights = moving.map(({ ticks, liveliness }) => ticks * Math.min(PLAINLY_LIVELY, liveliness) ** 2);
  return moving.reduce((sum, { motion }, i) => sum + motion * weights[i]!, 0) / weights.reduce((a, b) => a + b);
}

/** What it means that a video of `aTicks` and one of no more, `bTicks`, share these stretches. */
export function judgeStretches(stretches: readonly Stretch[], aTicks: number, bTicks: number): VideoMatch | undefined {
  const longest = stretches.toSorted((first, second) => second.to - second.from - (first.to - first.from))[0];
  if (!longest) return undefined;
  const pieces = mergedRanges(stretches.map(({ from, to }) => [from, to]));
  const { moments, motion, placing } = longest;
  const [first, ticks] = [moments[0]!, longest.to - longest.from];
  const time = { aStart: Math.max(0, first.a), bStart: first.b, ticks, rate: first.rate, pieces: pieces.length };
  const match = { score: motion, ...placing, ...time };

  const { starts, ends } = reachOf(longest, aTicks, bTicks);
  const doubt = doubtOf(moments);
  const copy = placing.isPasted ? 'CONTAINS' : 'COPY';
  // Nothing differs for as long as both run: a copy, an excerpt, or two cuts of one recording that overlap.
  if (starts.includes(true) && ends.includes(true)) {
    const isCopy = ticks >= VIDEO_THRESHOLDS.copyShare * Math.min(bTicks, aTicks / first.rate);
    if (isCopy) return { ...match, kind: copy, doubt };
    if (doubt === 'FAINT' || doubt === 'MOTIONLESS') return undefined;
    return { ...match, kind: 'CONTAINS', doubt: doubt ?? (ticks < SHORTEST_SURE_OVERLAP ? 'BRIEF' : undefined) };
  }
  const share = pieces.reduce((sum, [from, to]) => sum + to - from, 0) / bTicks;
  if (share >= EDIT_SHARE) return { ...match, kind: copy, doubt: 'ELSEWHERE' };
  // Two takes before one camera can move alike for a moment.
  if (!isFirm(stretches.flatMap((stretch) => stretch.moments))) return undefined;
  const isIntro = share < LARGEST_INTRO_SHARE && stretches.every((stretch) => isAtSameEnd(stretch, aTicks, bTicks));
  return { ...match, kind: isIntro ? 'RELATED' : 'CONTAINS', doubt: 'ELSEWHERE' };
}

/** Whether a stretch reaches the start, and the end, of each video. */
function reachOf({ from, to, moments }: Stretch, aTicks: number, bTicks: number): Record<'starts' | 'ends', boolean[]> {
  return {
    starts: [moments[0]!.a <= END_SLACK, from <= END_SLACK],
    ends: [tickInFirst(moments.at(-1)!, to) >= aTicks - END_SLACK, to >= bTicks - END_SLACK],
  };
}

function isAtSameEnd(stretch: Stretch, aTicks: number, bTicks: number): boolean {
  const { starts, ends } = reachOf(stretch, aTicks, bTicks);
  const isShort = stretch.to - stretch.from <= VIDEO_THRESHOLDS.introSeconds * TICKS_PER_SECOND;
  return isShort && (starts.every(Boolean) || ends.every(Boolean));
}

function doubtOf(moments: readonly TimedMoment[]): Doubt | undefined {
  if (!isFirm(moments)) return 'FAINT';
  const shown = ticksOf(moments.filter(({ kind }) => kind !== 'BLANK'));
  if (unvouchedTicks(moments) > MOST_UNVOUCHED_SHARE * shown) return 'MOTIONLESS';
  return isSpotted(moments) ? 'SPOTS' : undefined;
}

function isSpotted(moments: readonly TimedMoment[]): boolean {
  const spotted = moments.filter(
    ({ kind, worstSpot, look }) => worstSpot > 1 || (kind === 'SAME' && look < VIDEO_THRESHOLDS.look),
  );
  return ticksOf(spotted) > MOST_SPOTTED_SHARE * ticksOf(moments.filter(isSame));
}

function isFirm(moments: readonly TimedMoment[]): boolean {
  const { confirmMotion, longConfirmMotion, longConfirmSeconds } = VIDEO_THRESHOLDS;
  const isLong = ticksOf(moments.filter(isSame)) >= longConfirmSeconds * TICKS_PER_SECOND;
  return motionOf(moments) >= (isLong ? longConfirmMotion : confirmMotion);
}

/** Motion vouches for the quiet moments of its own shot only. An intro says nothing of the empty room after it. */
function unvouchedTicks(moments: readonly TimedMoment[]): number {
  const shots = dividedAt(moments, ({ hasCut }) => hasCut);
  return ticksOf(shots.filter((shot) => !shot.some(isSame)).flat());
}

/** The runs between the moments that divide. */
function dividedAt(moments: readonly TimedMoment[], divides: (moment: TimedMoment) => boolean): TimedMoment[][] {
  const runs: TimedMoment[][] = [[]];
  for (const moment of moments) {
    if (divides(moment)) runs.push([]);
    else runs.at(-1)!.push(moment);
  }
  return runs;
}

function isSame({ kind }: TimedMoment): boolean {
  return kind === 'SAME';
}

function ticksOf(moments: readonly TimedMoment[]): number {
  return moments.reduce((sum, { ticks }) => sum + ticks, 0);
}
