import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Pixels } from '../model/pixels.js';
import { startOnVideo, VideoError } from './video-command.js';

/** The first video stream that is not a cover picture. */
export const MAIN_STREAM = ['-map', '0:V:0'];

const FRAME_MARK = 'FRAME\n'.length;

/** A file that reported errors and ends this much sooner than it says it does has lost its end. */
const MOST_MISSING_SECONDS = 1;

/** A video is read on a clock: tick `n` shows the frame that is on screen `n / ticksPerSecond` after its start. */
export interface FrameOptions {
  ticksPerSecond: number;
  /** Larger frames are shrunk to about this many pixels. */
  area: number;
  /** Decoding threads. One costs the least; by default there is one for each core. */
  threads?: number;
}

/** From one tick up to, but not including, another. */
export type TickRange = readonly [from: number, to: number];

/** Hears of each tick in order. A frame that is still on screen is given as the same object again. */
export type FrameListener = (frame: Pixels, tick: number) => void;

export interface VideoFacts {
  /** Of the upright frames before any shrinking. */
  width: number;
  height: number;
  ticks: number;
}

/**
 * Decodes a video, or its first `mostTicks`, to upright luma frames in one pass, holding one frame at a time.
 *
 * @throws VideoError without ffmpeg, and for a file that is damaged, cut short or no video.
 */
export async function readVideo(
  path: string,
  options: FrameOptions & { mostTicks: number },
  onFrame: FrameListener,
): Promise<VideoFacts> {
  // The checksum of one whole frame comes with its size. Asking ffprobe would cost as much as decoding a short clip.
  const sizeOutput = [...MAIN_STREAM, '-frames:v', '1', '-f', 'framecrc', 'pipe:3'];
  const output = [...frameOutput(options, [], options.mostTicks), ...sizeOutput];
  const { ticks, error, sideText } = await decode(path, threadsOf(options), output, onFrame);
  const size = /^#dimensions 0: (\d+)x(\d+)/m.exec(sideText);
  if (ticks === 0 || !size) throw new VideoError('DAMAGED', error ?? 'it has no frames');
  const seconds = ticks / options.ticksPerSecond;
  if (error && ticks < options.mostTicks && (await declaredSeconds(path)) > seconds + MOST_MISSING_SECONDS) {
    throw new VideoError('DAMAGED', `it breaks off after ${seconds.toFixed(1)} s (${error})`);
  }
  return { width: Number(size[1]), height: Number(size[2]), ticks };
}

/** Decodes a few dozen ranges of a video at most, which ascend and do not overlap. It seeks to the first. */
export async function readRanges(
  path: string,
  options: FrameOptions,
  ranges: readonly TickRange[],
  onFrame: FrameListener,
): Promise<void> {
  const { ticksPerSecond } = options;
  // A second early, since the frame that is on screen at the first tick may have begun before it.
  const startSeconds = Math.max(0, Math.floor(ranges[0]![0] / ticksPerSecond) - 1);
  const skipped = startSeconds * ticksPerSecond;
  const wanted = ranges.map(([from, to]) => `between(n,${from - skipped},${to - skipped - 1})`).join('+');
  const ticks = ranges.flatMap(([from, to]) => Array.from({ length: to - from }, (_, i) => from + i));
  const output = frameOutput(options, [`select='${wanted}'`, 'setpts=N'], ticks.length);
  const seek = startSeconds > 0 ? ['-noaccurate_seek', '-ss', String(startSeconds)] : [];
  await decode(path, [...threadsOf(options), ...seek], output, (frame, i) => onFrame(frame, ticks[i]!));
}

function threadsOf({ threads }: FrameOptions): string[] {
  return threads ? ['-threads', String(threads), '-filter_threads', '1'] : [];
}

function frameOutput({ area, ticksPerSecond }: FrameOptions, filters: readonly string[], count: number): string[] {
  const side = (length: string): string => `'max(1,round(${length}*min(1,sqrt(${area}/(iw*ih)))))'`;
  const scale = `scale=${side('iw')}:${side('ih')}:flags=area`;
  const graph = [scale, 'format=gray', `fps=${ticksPerSecond}:start_time=0`, ...filters].join(',');
  return [...MAIN_STREAM, '-vf', graph, '-frames:v', String(count), '-f', 'yuv4mpegpipe', 'pipe:1'];
}

async function decode(
  path: string,
  input: readonly string[],
  output: readonly string[],
  onFrame: FrameListener,
): Promise<{ ticks: number; error: string | undefined; sideText: string }> {
  const command = startOnVideo('ffmpeg', path, ['-nostdin', ...input], output);
  try {
    const ticks = await readStream(command.stdout, onFrame);
    return { ticks, error: await command.finished(), sideText: await command.sideText };
  } finally {
    command.stop();
  }
}

/** Reads YUV4MPEG2: a line with the size, then frames that each follow a mark. @returns how many there were. */
async function readStream(stream: Readable, onFrame: FrameListener): Promise<number> {
  let [header, ticks, filled] = ['', 0, 0];
  let [width, height] = [0, 0];
  let record = Buffer.alloc(0);
  let shown: Pixels | undefined;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    let at = 0;
    if (width === 0) {
      at = chunk.indexOf('\n') + 1;
      header += chunk.toString('latin1', 0, at || chunk.length);
      if (at === 0) continue;
      [width, height] = [Number(/ W(\d+)/.exec(header)![1]), Number(/ H(\d+)/.exec(header)![1])];
      record = Buffer.alloc(FRAME_MARK + width * height);
    }
    while (at < chunk.length) {
      const copied = chunk.copy(record, filled, at);
      at += copied;
      filled = (filled + copied) % record.length;
      if (filled > 0) break;
      const data = record.subarray(FRAME_MARK);
      if (!shown || !data.equals(shown.data)) shown = { width, height, channels: 1, data: new Uint8Array(data) };
      onFrame(shown, ticks++);
    }
  }
  return ticks;
}

/** Not a number if the file does not say. Not every container knows the length of each stream. */
async function declaredSeconds(path: string): Promise<number> {
  const query = ['-select_streams', 'V:0', '-show_entries', 'stream=duration:format=duration', '-of', 'json'];
  const command = startOnVideo('ffprobe', path, [], query);
  const answer = await text(command.stdout);
  await command.finished();
  const { streams, format } = JSON.parse(answer);
  return Number(streams[0]?.duration ?? format.duration);
}
