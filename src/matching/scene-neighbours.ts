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
const SMALLEST_THING = 4;

/** In a foreground: the member does not show this pixel. */
const UNSEEN = -128;

/** The members of a scene that are most like one of them. */
export interface Neighbours {
  /** The nearest first. */
  nearest: number[];
  /** It shows all that the nearest does, except where something lies on top: a watermark, or one more chess piece. */
  coversNearest: boolean;
}

interface Foreground {
  /** By pixel: the member less the background, or `UNSEEN`. */
  levels: Int8Array;
  /** Where that is largest, the largest first. */
  pixels: Uint16Array;
}

const [memberScratch, tonedScratch] = [scratchPlane(), scratchPlane()];

/**
 * Finds each asked member's nearest among framed pictures, by what they show besides the scene's background.
 * The planes are overwritten.
 */
export function neighboursInScene(planes: readonly Plane[], asked: readonly number[]): Neighbours[] {
  const background = backgroundOf(planes);
  const foregrounds = planes.map((plane) => foregroundOf(plane, background));
  const shortlistOf = planes.length > LARGEST_SEARCHED_WHOLE ? shortlister(foregrounds) : () => [...planes.keys()];
  return asked.map((member) => {
    const { levels } = foregrounds[member]!;
    const nearest = shortlistOf(member)
      .filter((other) => other !== member)
      .map((other) => ({ other, gain: explained(levels, foregrounds[other]!) }))
      .sort((a, b) => b.gain - a.gain || a.other - b.other)
      .slice(0, NEIGHBOURS)
      .map(({ other }) => other);
    return { nearest, coversNearest: nearest.length > 0 && covers(levels, foregrounds[nearest[0]!]!) };
  });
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
  const toned = matchTone(member, background, tonedScratch(plane)).data;
  const levels = new Int8Array(data.buffer, data.byteOffset, data.length);
  const ranked: number[] = [];
  for (let at = 0; at < data.length; at++) {
    const level = Math.max(-127, Math.min(127, Math.round((toned[at]! - background.data[at]!) / LEVEL)));
    levels[at] = toned[at] === OUTSIDE ? UNSEEN : level;
    // Packed so that sorting puts the loudest first, and a 16-bit array then keeps the pixel alone.
    if (toned[at] !== OUTSIDE && Math.abs(level) >= FAINTEST_FOREGROUND)
      ranked.push(((127 - Math.abs(level)) << 16) | at);
  }
  return { levels, pixels: new Uint16Array(new Uint32Array(ranked).sort().subarray(0, MOST_FOREGROUND_PIXELS)) };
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

/** A thing that has moved leaves the background where it was. One that is only hidden does not. */
function covers(levels: Int8Array, { levels: theirs, pixels }: Foreground): boolean {
  let [things, kept, vacated] = [0, 0, 0];
  for (const at of pixels) {
    const [mine, size] = [levels[at]!, Math.abs(theirs[at]!)];
    if (mine === UNSEEN || size < THING) continue;
    things++;
    kept += +(Math.abs(mine - theirs[at]!) < size / 2);
    vacated += +(Math.abs(mine) < size / 4);
  }
  return kept >= Math.max(SMALLEST_THING, things / 2) && vacated <= things / 50;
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
