import { valueFor } from '../model/batches.js';
import { areaOf, type FinePlane, LEVEL, type Plane, scratchPlane } from './plane.js';
import { matchTone } from './tone.js';
import { OUTSIDE } from './warp.js';

/** The background is the median of this many members. */
const MEMBERS_IN_BACKGROUND = 63;

/** A member's foreground is the pixels furthest from the background: no more than these, and at least this far. */
const MOST_FOREGROUND_PIXELS = 384;
const FAINTEST_FOREGROUND = 4;

/** No pixel counts for more than this many grey levels, so a watermark cannot outweigh all that agrees. */
const LOUDEST = 40;

/** In a larger scene a member is compared only with those that share most of its foreground. */
const LARGEST_SEARCHED_WHOLE = 600;
const SHORTLIST = 48;
const SHORTLIST_PIXELS = 32;
const MEMBERS_PER_PIXEL = 128;

const NEIGHBOURS = 4;

/** A pixel this far from the background is part of a thing. */
const THING = 20;
const SMALLEST_THING = 3;

/** What lies on top changes this many times the pixels that usually differ between neighbours, and no fewer than these. */
const COVER_PER_STEP = 1.5;
const SMALLEST_COVER = 24;
const FEWEST_STEPS = 7;

/** A thing that has moved leaves the background where it was. Under a cover no more than this share of the change does. */
const MOST_VACATED_SHARE = 0.05;

const TONE_ROUNDS = 2;
const LARGEST_PULL = 16 * LEVEL;

/** In a foreground: the member does not show this pixel. */
const UNSEEN = -128;

/** The members of a scene that are most like one of them. */
export interface Neighbours {
  /** The nearest first. */
  nearest: number[];
  /** It shows what the nearest does, except where something large lies on top, such as a watermark. */
  coversNearest: boolean;
}

interface Foreground {
  /** By pixel: the member less the background, or `UNSEEN`. */
  levels: Int8Array;
  /** Where that is largest, the largest first. */
  pixels: Uint16Array;
}

const [memberScratch, tamedScratch, tonedScratch] = [scratchPlane(), scratchPlane(), scratchPlane()];

/**
 * Finds each asked member's nearest among framed pictures, by what they show besides the scene's background.
 * The planes are overwritten.
 */
export function neighboursInScene(planes: readonly Plane[], asked: readonly number[]): Neighbours[] {
  const background = backgroundOf(planes);
  const foregrounds = planes.map((plane) => foregroundOf(plane, background));
  const shortlistOf = planes.length > LARGEST_SEARCHED_WHOLE ? shortlister(foregrounds) : () => [...planes.keys()];
  const found = asked.map((member) => {
    const { levels } = foregrounds[member]!;
    const nearest = shortlistOf(member)
      .filter((other) => other !== member)
      .map((other) => ({ other, gain: explained(levels, foregrounds[other]!) }))
      .sort((a, b) => b.gain - a.gain || a.other - b.other)
      .slice(0, NEIGHBOURS)
      .map(({ other }) => other);
    return { nearest, ...changesFrom(levels, foregrounds[nearest[0] ?? member]!.levels) };
  });
  const steps = Uint32Array.from(found, ({ changed }) => changed).filter((changed) => changed >= SMALLEST_THING);
  const usualStep = steps.length >= FEWEST_STEPS ? steps.sort()[steps.length >> 1]! : 0;
  const leastCover = Math.max(SMALLEST_COVER, COVER_PER_STEP * usualStep);
  return found.map(({ nearest, changed, vacated, kept }) => ({
    nearest,
    coversNearest: changed >= leastCover && vacated <= changed * MOST_VACATED_SHARE && kept >= SMALLEST_THING,
  }));
}

function backgroundOf(planes: readonly Plane[]): FinePlane {
  const step = Math.ceil(planes.length / MEMBERS_IN_BACKGROUND);
  const sample = planes.filter((_, i) => i % step === 0);
  const background = scratchPlane()(planes[0]!);
  const values = new Uint8Array(sample.length);
  for (let at = 0; at < areaOf(background); at++) {
    for (const [i, { data }] of sample.entries()) values[i] = data[at]!;
    const firstSeen = values.sort().lastIndexOf(0) + 1;
    background.data[at] = firstSeen < values.length ? values[(firstSeen + values.length) >> 1]! * LEVEL : OUTSIDE;
  }
  return background;
}

function foregroundOf(plane: Plane, background: FinePlane): Foreground {
  const { data } = plane;
  const member = memberScratch(plane);
  for (let at = 0; at < data.length; at++) member.data[at] = data[at] === 0 ? OUTSIDE : data[at]! * LEVEL;
  const toned = backgroundToned(background, member).data;
  const gain = spreadOf(background.data, toned, data.length) / spreadOf(toned, toned, data.length);
  const levels = new Int8Array(data.buffer, data.byteOffset, data.length);
  const ranked: number[] = [];
  for (let at = 0; at < data.length; at++) {
    const level = Math.max(-127, Math.min(127, Math.round(((member.data[at]! - toned[at]!) * gain) / LEVEL)));
    levels[at] = toned[at] === OUTSIDE ? UNSEEN : level;
    // Packed so that sorting puts the loudest first, and a 16-bit array then keeps the pixel alone.
    if (toned[at] !== OUTSIDE && Math.abs(level) >= FAINTEST_FOREGROUND)
      ranked.push(((127 - Math.abs(level)) << 16) | at);
  }
  return { levels, pixels: new Uint16Array(new Uint32Array(ranked).sort().subarray(0, MOST_FOREGROUND_PIXELS)) };
}

/** The background in the member's tones. Each round lets the member's foreground pull on the curve less. */
function backgroundToned(background: FinePlane, member: FinePlane): FinePlane {
  let toned = matchTone(background, member, tonedScratch(member));
  const tamed = tamedScratch(member);
  for (let round = 0; round < TONE_ROUNDS; round++) {
    for (let at = 0; at < areaOf(member); at++) {
      const pull = Math.max(-LARGEST_PULL, Math.min(LARGEST_PULL, member.data[at]! - toned.data[at]!));
      tamed.data[at] = toned.data[at] === OUTSIDE ? OUTSIDE : toned.data[at]! + pull;
    }
    toned = matchTone(background, tamed, toned);
  }
  return toned;
}

/** The standard deviation where `mask` is not `OUTSIDE`, and one level more, so that a flat scene has one. */
function spreadOf(values: Int32Array, mask: Int32Array, length: number): number {
  let count = 1e-9;
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < length; at++) {
    if (mask[at] === OUTSIDE) continue;
    count++;
    sum += values[at]!;
    squares += values[at]! ** 2;
  }
  return Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)) + LEVEL;
}

/** How much less is left of a member's foreground once the other's is taken from it. */
function explained(levels: Int8Array, { levels: theirs, pixels }: Foreground): number {
  let gain = 0;
  for (let i = 0; i < pixels.length; i++) {
    const mine = levels[pixels[i]!]!;
    if (mine === UNSEEN) continue;
    const left = mine - theirs[pixels[i]!]!;
    gain += Math.min(mine * mine, LOUDEST * LOUDEST) - Math.min(left * left, LOUDEST * LOUDEST);
  }
  return gain;
}

/** Counts the pixels where a member differs from another, and those of the other's things that are gone, or still there. */
function changesFrom(levels: Int8Array, theirs: Int8Array): { changed: number; vacated: number; kept: number } {
  let changed = 0;
  let vacated = 0;
  let kept = 0;
  for (let at = 0; at < levels.length; at++) {
    const mine = levels[at]!;
    const other = theirs[at]!;
    if (mine === UNSEEN || other === UNSEEN) continue;
    changed += +(Math.abs(mine - other) >= THING);
    if (Math.abs(other) < THING) continue;
    vacated += +(Math.abs(mine) < Math.abs(other) / 4);
    kept += +(Math.abs(mine - other) < Math.abs(other) / 2);
  }
  return { changed, vacated, kept };
}

function shortlister(foregrounds: readonly Foreground[]): (member: number) => number[] {
  const wordsOf = ({ levels, pixels }: Foreground): number[] =>
    Array.from(pixels.subarray(0, SHORTLIST_PIXELS), (at) => 2 * at + +(levels[at]! > 0));
  const membersWith = new Map<number, number[]>();
  for (const [member, foreground] of foregrounds.entries()) {
    for (const word of wordsOf(foreground)) valueFor(membersWith, word, () => []).push(member);
  }
  return (member) => {
    const votes = new Map<number, number>();
    for (const word of wordsOf(foregrounds[member]!)) {
      const members = membersWith.get(word)!;
      if (members.length > MEMBERS_PER_PIXEL) continue;
      for (const other of members) votes.set(other, (votes.get(other) ?? 0) + 1);
    }
    return [...votes]
      .sort((a, b) => b[1] - a[1] || a[0] - b[0])
      .slice(0, SHORTLIST)
      .map(([other]) => other);
  };
}
