import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Scene } from './footage.js';
import { scratchPath } from './scratch.js';

const FRAMES_PER_SECOND = 25;

/** Runs ffmpeg to make one file. It fails, as the test should, where ffmpeg is missing. */
export function ffmpeg(args: string[], extension: string, input?: Uint8Array) {
  const path = `${scratchPath()}.${extension}`;
  const { error, status, stderr } = spawnSync('ffmpeg', ['-v', 'error', ...args, '-threads', '1', path], { input });
  if (error || status !== 0) throw error ?? new Error(String(stderr));
  return { path, bytes: readFileSync(path) };
}

const H264 = ['-pix_fmt', 'yuv420p', '-preset', 'veryfast', '-g', '50'];

export function aVideo(scene: Scene, seconds: number, { extension = 'mp4', args = [] as string[] } = {}) {
  const frames = Array.from({ length: seconds * FRAMES_PER_SECOND }, (_, i) => scene(i / FRAMES_PER_SECOND));
  const { width, height } = frames[0]!;
  const raw = [
    '-f',
    'rawvideo',
    '-pix_fmt',
    'gray',
    '-s',
    `${width}x${height}`,
    '-r',
    `${FRAMES_PER_SECOND}`,
    '-i',
    '-',
  ];
  return ffmpeg([...raw, ...H264, ...args], extension, Buffer.concat(frames.map(({ data }) => data)));
}

export function reencoded({ path }: { path: string }, filter: string, inputArgs: string[] = []) {
  return ffmpeg([...inputArgs, '-i', path, '-vf', filter, ...H264, '-crf', '27'], 'mp4').bytes;
}

/** One frame as a JPEG, by its number. */
export function stillOf({ path }: { path: string }, frame: number, filter = 'null') {
  return ffmpeg(['-i', path, '-vf', `trim=start_frame=${frame},${filter}`, '-frames:v', '1', '-q:v', '3'], 'jpg').bytes;
}
