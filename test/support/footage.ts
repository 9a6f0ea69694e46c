import type { Fingerprint } from '../../src/matching/fingerprint.js';
import { shrinkToLuma } from '../../src/matching/shrink.js';
import { type Footage, TICKS_PER_SECOND } from '../../src/matching/video/footage.js';
import { Sampler } from '../../src/matching/video/sampler.js';
import type { Pixels } from '../../src/model/pixels.js';
import { aPhoto, seeded } from './pictures.js';

export const [FRAME_WIDTH, FRAME_HEIGHT] = [160, 120];

/** The luma of a made-up recording at any time. */
export type Scene = (seconds: number) => Pixels;

const backdrops = new Map<number, Uint8Array>();
const [BACKDROP_WIDTH, BACKDROP_HEIGHT] = [FRAME_WIDTH * 3, FRAME_HEIGHT * 2];

function backdropOf(seed: number) {
  if (!backdrops.has(seed)) {
    const photo = aPhoto(seed, BACKDROP_WIDTH, BACKDROP_HEIGHT);
    backdrops.set(seed, shrinkToLuma(photo, photo).data);
  }
  return backdrops.get(seed)!;
}

/** From -1 to 1, smooth and never repeating. */
function wander(random: () => number, speed: number) {
  const waves = [0, 1, 2].map(() => [speed * (0.3 + random()), 7 * random()] as const);
  return (seconds: number) => waves.reduce((sum, [rate, phase]) => sum + Math.sin(rate * seconds + phase), 0) / 3;
}

/** Actors that wander before a backdrop. Scenes with one `room` and no `pan` come from one fixed camera. */
export function aScene(seed: number, { room = seed, pan = false, actors = 3, cameraSeed = seed } = {}): Scene {
  const [random, cameraRandom] = [seeded(seed), seeded(cameraSeed + 1000)];
  const backdrop = backdropOf(room);
  const camera = [wander(cameraRandom, 0.5), wander(cameraRandom, 0.5)];
  const cast = Array.from({ length: actors }, (_, i) => ({
    x: wander(random, 1.5),
    y: wander(random, 1.5),
    tone: i % 2 ? 20 : 235,
  }));
  return (seconds) => {
    const [left, top] = [FRAME_WIDTH, FRAME_HEIGHT / 2].map((room, i) =>
      Math.round(room * (1 + (pan ? camera[i]!(seconds) : 0))),
    );
    const data = new Uint8Array(FRAME_WIDTH * FRAME_HEIGHT);
    for (let y = 0; y < FRAME_HEIGHT; y++) {
      const start = (top! + y) * BACKDROP_WIDTH + left!;
      data.set(backdrop.subarray(start, start + FRAME_WIDTH), y * FRAME_WIDTH);
    }
    for (const actor of cast) {
      const [x, y] = [Math.round(70 + 68 * actor.x(seconds)), Math.round(48 + 46 * actor.y(seconds))];
      for (let row = y; row < y + 22; row++) data.fill(actor.tone, row * FRAME_WIDTH + x, row * FRAME_WIDTH + x + 16);
    }
    return { width: FRAME_WIDTH, height: FRAME_HEIGHT, channels: 1, data };
  };
}

export const black: Scene = () => ({
  width: FRAME_WIDTH,
  height: FRAME_HEIGHT,
  channels: 1,
  data: new Uint8Array(FRAME_WIDTH * FRAME_HEIGHT),
});

/** `first` for so many seconds, then `second` from its start. */
export function cutTo(first: Scene, seconds: number, second: Scene): Scene {
  return (time) => (time < seconds ? first(time) : second(time - seconds));
}

export function from(seconds: number, scene: Scene): Scene {
  return (time) => scene(time + seconds);
}

/** What the scan would keep of a scene filmed at some frame rate, without a file or ffmpeg. */
export function footageOf(scene: Scene, seconds: number, framesPerSecond = TICKS_PER_SECOND): Footage {
  const sampler = new Sampler();
  const frames = Array.from({ length: Math.ceil(seconds * framesPerSecond) }, (_, i) => scene(i / framesPerSecond));
  const samples = Array.from({ length: Math.round(seconds * TICKS_PER_SECOND) }, (_, tick) =>
    sampler.sample(frames[Math.floor((tick * framesPerSecond) / TICKS_PER_SECOND + 1e-9)]!, tick),
  );
  return {
    ticks: samples.length,
    keyTicks: samples.flatMap(({ fingerprint }, tick) => (fingerprint ? tick : [])),
    thumbnailAt: (tick) => samples[tick]!.thumbnail,
    keyFrameAt: (tick) => samples[tick]!.fingerprint as Fingerprint,
  };
}
