import { valueFor } from '../../model/batches.js';
import { compareAligned } from '../compare.js';
import type { Plane } from '../plane.js';
import { findTiming, followTiming, type TimedMoment, type Track } from './align-time.js';
import { type Footage, mergedRanges, TICKS_PER_SECOND, ticksAround } from './footage.js';
import { framingsOf, isSameFraming, type Placing, placingOf, THUMBNAIL_CELLS } from './framings.js';
import { judgeStretches, type Stretch, stretchesOf, type VideoMatch } from './judge-stretches.js';
import { type Lens, lensesFor, likeness, type Patch } from './lens.js';
import { VIDEO_THRESHOLDS } from './thresholds.js';

/** The liveliest moment is sought this near a lead in the shorter video, and its twin this near one in the longer. */
const PROBE_REACH = 2 * TICKS_PER_SECOND;
const SEARCH_REACH = 15 * TICKS_PER_SECOND;

const LEADS_PER_SEARCH = 8;

/** Leads that come to nothing before the rest are given up, and one more for each `SEARCH_REACH` of the video. */
const MOST_FAILURES = 4;

/** The same speed, frames that were put together again at another usual rate, and double and half speed. */
const RATES = [1, 30 / 25, 25 / 30, 2, 1 / 2];
/** All but the first are tried only where some frame of the longer video looks this much like the lead. */
const RETIMED_LOOK = 0.985;
/** Where little moves any speed fits, so another must explain this many times as much. */
const RETIMED_GAIN = 1.2;

/** No other framing or speed could do much better than one whose motion is this alike, throughout or for this long. */
const SETTLING_MOTION = 0.95;
const SETTLING_TICKS = 20 * TICKS_PER_SECOND;

/** A video with more key frames than this, and one more for each `SEARCH_REACH`, is not motionless. */
const MOST_QUIET_KEYS = 6;
const QUIET_SAMPLES = 8;
/** In grey levels. */
const DARK_CONTRAST = 6;

const FRAMINGS_KEPT = 6;
const PATCHES_KEPT = 2_048;

/** Key frames of two videos that resemble each other, by their ticks. */
export interface Lead {
  a: number;
  b: number;
}

/**
 * Aligns two videos in space and time, and says how they are related, if they are. It reads only around the leads,
 * which come likeliest first, and wherever the two prove to share footage. The first video is the longer.
 */
export function compareVideos(a: Footage, b: Footage, leads: readonly Lead[]): VideoMatch | undefined {
  const framings = new Framings(a, b);
  const stretches: Stretch[] = [];
  let failuresLeft = MOST_FAILURES + b.ticks / SEARCH_REACH;
  for (const lead of leads) {
    if (failuresLeft < 1) break;
    if (stretches.some(({ from, to }) => lead.b >= from && lead.b < to)) continue;
    const near = leads.filter((other) => Math.abs(other.b - lead.b) <= SEARCH_REACH).slice(0, LEADS_PER_SEARCH);
    const ranges = mergedRanges([lead, ...near].map((each) => [each.a - SEARCH_REACH, each.a + SEARCH_REACH]));
    const found = stretchesFrom(framings, lead, ranges, stretches);
    if (found.length === 0) failuresLeft--;
    stretches.push(...found);
  }
  const match = judgeStretches(stretches, a.ticks, b.ticks);
  return match?.kind === 'COPY' || match?.isPasted ? match : (quietMatch(framings, leads[0]!) ?? match);
}

/** Two videos as one alignment in space shows them. */
interface Framing {
  placing: Placing;
  a: Track;
  b: Track;
  /** The places in the shorter video that have been sought with it. */
  tried: Set<number>;
}

/** Keeps the framings that were tried, since most leads of a pair suggest the same. */
class Framings {
  readonly #known: Framing[] = [];

  constructor(
    readonly a: Footage,
    readonly b: Footage,
  ) {}

  *of(lead: Lead): Generator<Framing> {
    const { a, b } = this;
    for (const matrix of framingsOf(a, lead.a, b.keyFrameAt(lead.b))) {
      let framing = this.#known.find((known) => isSameFraming(known.placing.matrix, matrix));
      if (!framing) {
        const lenses = lensesFor(a.thumbnailAt(lead.a), b.thumbnailAt(lead.b), matrix, THUMBNAIL_CELLS);
        if (!lenses) continue;
        const placing = placingOf(a.keyFrameAt(lead.a), b.keyFrameAt(lead.b), matrix);
        framing = { placing, a: trackOf(a, lenses[0]), b: trackOf(b, lenses[1]), tried: new Set() };
        this.#known.splice(0, this.#known.push(framing) - FRAMINGS_KEPT);
      }
      yield framing;
    }
  }
}

function trackOf(footage: Footage, lens: Lens): Track {
  const patches = new Map<Plane, Patch>();
  const at = (tick: number): Patch => {
    if (patches.size >= PATCHES_KEPT) patches.clear();
    const thumbnail = footage.thumbnailAt(tick);
    return valueFor(patches, thumbnail, () => lens(thumbnail));
  };
  return { ticks: footage.ticks, at };
}

/** What the videos share under the framing and timing near a lead that explain most, unless that is `known`. */
function stretchesFrom(
  framings: Framings,
  lead: Lead,
  ranges: readonly [number, number][],
  known: readonly Stretch[],
): Stretch[] {
  let best = { stretches: [] as Stretch[], worth: 0 };
  for (const [framing, moment] of timingsNear(framings, lead, ranges)) {
    if (known.some(({ from, to }) => moment.b >= from && moment.b + moment.ticks / 2 < to)) break;
    const moments = followTiming(framing.a, framing.b, moment);
    const stretches = stretchesOf(moments, framing.placing);
    const worth = stretches.reduce((sum, { from, to, motion }) => sum + (to - from) * motion, 0);
    if (worth > best.worth * (moment.rate === 1 ? 1 : RETIMED_GAIN)) best = { stretches, worth };
    const overlap = moments.reduce((sum, { ticks }) => sum + ticks, 0);
    if (worth >= SETTLING_MOTION * Math.min(overlap, SETTLING_TICKS)) break;
  }
  return best.stretches;
}

/** Moments near a lead that both videos have, under each framing and speed that has not been tried there. */
function* timingsNear(
  framings: Framings,
  lead: Lead,
  ranges: readonly [number, number][],
): Generator<[Framing, TimedMoment]> {
  // A fixed camera may wait long for something to happen, which the next key frame then shows.
  const next = Math.min(ticksAround(framings.b, lead.b)[1], lead.b + SEARCH_REACH - PROBE_REACH);
  const probed = [lead.b - PROBE_REACH, next + PROBE_REACH] as const;
  const place = Math.round(lead.b / PROBE_REACH);
  for (const framing of framings.of(lead)) {
    if (framing.tried.has(place)) continue;
    framing.tried.add(place);
    for (const rate of RATES) {
      const moment = findTiming(framing.a, framing.b, probed, ranges, rate);
      if (moment) yield [framing, moment];
      if (rate === 1 && closestLook(framings.a, framing, lead) < RETIMED_LOOK) break;
    }
  }
}

/** How much the longer video comes to look like the shorter's key frame near a lead. */
function closestLook(footage: Footage, { a, b }: Framing, lead: Lead): number {
  const [from, to] = ticksAround(footage, lead.a);
  const wanted = b.at(lead.b);
  let best = 0;
  for (let tick = Math.max(from, lead.a - SEARCH_REACH); tick < Math.min(to, lead.a + SEARCH_REACH); tick++) {
    best = Math.max(best, likeness(a.at(tick), wanted));
  }
  return best;
}

/** A video in which nothing moves, or so dark that encoding has lost its motion, can only be matched by its looks, which leaves it to a reviewer. */
function quietMatch(framings: Framings, lead: Lead): VideoMatch | undefined {
  const { a, b } = framings;
  const isCalm = b.keyTicks.length <= MOST_QUIET_KEYS + b.ticks / SEARCH_REACH;
  for (const framing of framings.of(lead)) {
    const isDark = Math.min(framing.a.at(lead.a).contrast, framing.b.at(lead.b).contrast) < DARK_CONTRAST;
    if (!isCalm && !isDark) return undefined;
    const offset = quietOffset(framing, lead);
    const moments = followTiming(framing.a, framing.b, { a: offset, b: 0, rate: 1 });
    const time = { aStart: offset, bStart: 0, ticks: b.ticks, rate: 1, pieces: 1 };
    const look = Math.min(...moments.map((moment) => (moment.kind === 'BLANK' ? 1 : moment.look)));
    if (isDark && look >= VIDEO_THRESHOLDS.quietLook) {
      return { kind: 'COPY', doubt: 'FAINT', score: look, ...framing.placing, ...time };
    }
    if (moments.some(({ kind }) => kind === 'DIFFERENT')) continue;
    const keyTick = a.keyTicks.findLast((tick) => tick <= offset + lead.b) ?? lead.a;
    const still = compareAligned(a.keyFrameAt(keyTick), b.keyFrameAt(lead.b), framing.placing.matrix);
    if (still?.kind !== 'COPY' || still.certainty === 'DIFFERENT') continue;
    return { kind: 'COPY', doubt: 'MOTIONLESS', score: still.score, ...framing.placing, ...time };
  }
  return undefined;
}

/** Where all of the shorter video looks most like the longer. Light that drifts, or noise, often tells the time. */
function quietOffset({ a, b }: Framing, lead: Lead): number {
  const ticks = Array.from({ length: QUIET_SAMPLES }, (_, i) => Math.floor(((i + 0.5) * b.ticks) / QUIET_SAMPLES));
  const last = Math.min(a.ticks - b.ticks, lead.a - lead.b + SEARCH_REACH);
  const first = Math.max(0, Math.min(last, lead.a - lead.b - SEARCH_REACH));
  const looks = new Float64Array(Math.max(0, last - first) + 1);
  for (const tick of ticks) {
    for (let i = 0; i < looks.length; i++) looks[i]! += likeness(a.at(first + i + tick), b.at(tick));
  }
  return first + looks.indexOf(Math.max(...looks));
}
