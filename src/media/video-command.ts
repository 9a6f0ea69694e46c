import { type ChildProcess, spawn } from 'node:child_process';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

/** Containers that hold their own pictures. Playlists and scripts, which name other files and addresses, are not here. */
const CONTAINERS = 'mov,matroska,avi,mpeg,mpegts,mpegvideo,asf,flv,ogg,mxf,yuv4mpegpipe,h264,hevc,m4v,gif,dv,ivf';

/** A damaged video can report every frame. */
const LONGEST_LOG = 4_096;

/**
 * - `NO_TOOL`: ffmpeg is not installed, lacks the codec, or did not run to its end. The file may be sound.
 * - `DAMAGED`: the file is not a video that ffmpeg can read.
 */
export class VideoError extends Error {
  constructor(
    readonly fault: 'NO_TOOL' | 'DAMAGED',
    message: string,
  ) {
    super(message);
  }
}

/** ffmpeg or ffprobe at work on one file. */
export interface VideoCommand {
  stdout: Readable;
  /** What was written to `pipe:3`. */
  sideText: Promise<string>;
  /** Waits for the end. @returns the first error that the tool overcame, if any. @throws VideoError if it failed. */
  finished(): Promise<string | undefined>;
  stop(): void;
}

/** Starts a tool on a file. Whatever the file is called or holds, nothing but that file is read. */
export function startOnVideo(
  tool: 'ffmpeg' | 'ffprobe',
  path: string,
  inputOptions: readonly string[],
  outputOptions: readonly string[],
): VideoCommand {
  const url = `file:${resolve(path)}`;
  const input = ['-protocol_whitelist', 'file', '-format_whitelist', CONTAINERS, ...inputOptions, '-i', url];
  const child = spawn(tool, ['-v', 'error', ...input, ...outputOptions], { stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  const ended = endOf(child, tool, url);
  // A caller that stops early never asks how it ended.
  ended.catch(() => {});
  return {
    stdout: child.stdout!,
    sideText: text(child.stdio[3] as Readable).catch(() => ''),
    finished: () => ended,
    stop: () => child.kill('SIGKILL'),
  };
}

function endOf(child: ChildProcess, tool: string, url: string): Promise<string | undefined> {
  let log = '';
  child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
    if (log.length < LONGEST_LOG) log += chunk;
  });
  return new Promise((done, fail) => {
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      const reason = code === 'ENOENT' ? 'is not on the PATH: install it and scan again' : `cannot be run (${code})`;
      fail(new VideoError('NO_TOOL', `${tool} ${reason}`));
    });
    child.on('close', (status, signal) => {
      const error = firstErrorOf(log.replaceAll(`${url}: `, ''));
      if (status === 0) done(error);
      // ffmpeg catches an interrupt, and then exits with 255.
      else if (signal || status === 255) fail(new VideoError('NO_TOOL', `${tool} was stopped before it had finished`));
      else if (/decoder.*not found|no decoder/i.test(log)) fail(new VideoError('NO_TOOL', `${tool} lacks its codec`));
      else fail(new VideoError('DAMAGED', error ?? `${tool} exited with ${status}`));
    });
  });
}

/** Without the memory address that ffmpeg puts first, which would make two scans differ. */
function firstErrorOf(log: string): string | undefined {
  if (log.includes('not on whitelist')) return 'it is not in a video container, but a playlist or another kind of file';
  if (log.includes('matches no streams')) return 'it has no video stream';
  return log.split(/\r?\n/)[0]!.replace(/^(\[[^\]]*\] )+/, '') || undefined;
}
