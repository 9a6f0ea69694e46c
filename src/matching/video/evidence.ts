import { describeMatch, isFirstTheSource, reversed } from '../evidence.js';
import type { Match } from '../match.js';
import type { Size } from '../plane.js';
import { TICKS_PER_SECOND } from './footage.js';
import type { Doubt, VideoMatch } from './judge-stretches.js';

/** Re-encoding may add or drop this many ticks at either end. */
const TICKS_NOTICED = TICKS_PER_SECOND / 2;

const DOUBTS: Record<Doubt, string> = {
  MOTIONLESS: 'but too little moves to tell it from another time',
  FAINT: 'but may differ',
  SPOTS: 'but differs in places',
  BRIEF: 'but only for a moment',
  ELSEWHERE: 'but differs elsewhere',
};

/** The size of a video's frames, and its length. */
export interface Extent extends Size {
  ticks: number;
}

/** Puts first the video to call the original: the longer, or of two as long, the one that shows more. A split screen always is. */
export function orientVideoMatch<Video extends Extent>(
  match: VideoMatch,
  longer: Video,
  shorter: Video,
  isLongerOlder: boolean,
): { a: Video; b: Video; match: VideoMatch } {
  const isAsLong = longer.ticks - shorter.ticks <= TICKS_NOTICED;
  if (!(isAsLong || match.isPasted) || (isFirstTheSource(asPictures(match), longer, shorter) ?? isLongerOlder)) {
    return { a: longer, b: shorter, match };
  }
  const { aStart, bStart, ticks, rate } = match;
  const { matrix, shares } = reversed(asPictures(match));
  const exchanged = { aStart: bStart, bStart: aStart, ticks: Math.round(ticks * rate), rate: 1 / rate };
  return { a: shorter, b: longer, match: { ...match, ...exchanged, matrix, shares } };
}

/** Says how the second video comes of the first: "an excerpt of 5 s from 7.3 s on, mirrored, scaled to 50%". */
export function describeVideoMatch(match: VideoMatch, a: Extent, b: Extent): string {
  const { doubt, rate, pieces } = match;
  const phrases = [describeTime(match, a, b)];
  if (pieces > 1) phrases.push(`the longest of ${pieces} shared pieces`);
  if (rate !== 1) phrases.push(`played at ${Math.round(rate * 100)}% speed`);
  phrases.push(describeMatch(asPictures(match), a, b));
  if (doubt) phrases.push(DOUBTS[doubt]);
  return phrases.join(', ');
}

export function describeStill(seconds: number): string {
  return `the frame at ${Number(seconds.toFixed(2))} s`;
}

function describeTime({ kind, aStart, bStart, ticks, rate }: VideoMatch, a: Extent, b: Extent): string {
  const length = inSeconds(ticks);
  if (kind === 'RELATED') return `the same ${length} ${aStart <= TICKS_NOTICED ? 'opening' : 'ending'}`;
  if (b.ticks - ticks > TICKS_NOTICED) {
    return `the same ${length} from ${inSeconds(aStart)} in the first and ${inSeconds(bStart)} in the second`;
  }
  const isWhole = a.ticks - ticks * rate <= TICKS_NOTICED * Math.max(1, rate);
  return isWhole ? `the same ${length} of video` : `an excerpt of ${length} from ${inSeconds(aStart)} on`;
}

/** The alignment in space alone. */
function asPictures({ matrix, shares, isPasted, score }: VideoMatch): Match {
  return { kind: isPasted ? 'CONTAINS' : 'COPY', certainty: 'SAME', score, residual: 0, matrix, shares };
}

function inSeconds(ticks: number): string {
  return `${Number((ticks / TICKS_PER_SECOND).toFixed(1))} s`;
}
