import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { readRanges, readVideo } from '../../src/media/video-frames.js';
import { renderVideoPreview } from '../../src/media/video-preview.js';
import { aScene, black, type Scene } from '../support/footage.js';
import { aFile, aFolder } from '../support/scratch.js';
import { aVideo, ffmpeg } from '../support/videos.js';

/** Frame `n` is a flat grey that tells `n` modulo 50. */
const counting: Scene = (seconds) => ({ ...black(0), data: black(0).data.fill(5 * (Math.round(seconds * 25) % 50)) });
const numberOf = (level: number) => Math.round(level / 5);

const OPTIONS = { ticksPerSecond: 50, area: 40 * 30, mostTicks: 1_000 };
const read = (path: string) => readVideo(path, OPTIONS, () => {});

describe.each(['mp4', 'mkv', 'mts'])('a video in %s', (extension) => {
  const video = aVideo(counting, 5, { extension, args: ['-crf', '1'] });

  it('is read on a clock, shrunk, with its true size', async () => {
    const seen: number[] = [];
    const facts = await readVideo(video.path, OPTIONS, ({ data, width }) => seen.push(numberOf(data[width]!)));
    expect(facts).toEqual({ width: 160, height: 120, ticks: 250 });
    expect(seen).toEqual(seen.map((_, tick) => (tick >> 1) % 50));
  });

  it('gives the same frames for ranges that it seeks to', async () => {
    const seen: number[][] = [];
    const ranges = [
      [160, 162],
      [221, 223],
    ] as const;
    await readRanges(video.path, OPTIONS, ranges, ({ data }, tick) => seen.push([tick, numberOf(data[0]!)]));
    expect(seen).toEqual([160, 161, 221, 222].map((tick) => [tick, (tick >> 1) % 50]));
  });

  it('previews the frame that is on screen at a time', async () => {
    const preview = await renderVideoPreview(video.path, { seconds: 3.3, longestSide: 80 });
    const { data, info } = await sharp(preview).raw().toBuffer({ resolveWithObject: true });
    expect([info.width, info.height, numberOf(data[0]!)]).toEqual([80, 60, 82 % 50]);
    await expect(renderVideoPreview(video.path, { seconds: 60 })).rejects.toThrow('no frame at 60 s');
  });
});

describe('reading a video', () => {
  const video = aVideo(aScene(1), 4, { args: ['-movflags', 'faststart'] });

  it('turns it as its metadata says', async () => {
    // The first row of the track header's matrix, and the second: a quarter turn.
    const turned = Buffer.from(video.bytes);
    const matrix = turned.indexOf('tkhd') + 44;
    for (const [i, value] of [0, 1, 0, -1, 0].entries()) turned.writeInt32BE(value * 0x10000, matrix + 4 * i);
    const path = aFile('phone.mp4', turned);
    expect(await read(path)).toMatchObject({ width: 120, height: 160 });
    expect(await sharp(await renderVideoPreview(path)).metadata()).toMatchObject({ width: 120, height: 160 });
  });

  it.each(['-i.mp4', 'concat:a|b.mp4', "it's 100%d [a].mp4"])('takes the name %s for a name', async (name) => {
    expect(await read(aFile(name, video.bytes))).toMatchObject({ ticks: 200 });
  });

  it.each([
    ['cut short', () => video.bytes.subarray(0, video.bytes.length / 2), /breaks off after/],
    ['not a video', () => 'text', /./],
    ['only sound', () => ffmpeg(['-f', 'lavfi', '-i', 'sine=d=1'], 'mp4').bytes, /no video stream/],
  ])('refuses a file that is %s', async (_, content, message) => {
    await expect(read(aFile('a.mp4', content()))).rejects.toMatchObject({
      fault: 'DAMAGED',
      message: expect.stringMatching(message),
    });
  });

  it('follows no playlist to another file', async () => {
    const dir = aFolder({ 'real.mp4': video.bytes, 'list.mp4': 'ffconcat version 1.0\nfile real.mp4\n' });
    await expect(read(join(dir, 'list.mp4'))).rejects.toThrow('a playlist');
    await expect(renderVideoPreview(join(dir, 'list.mp4'))).rejects.toThrow('a playlist');
  });

  it('follows no playlist to a server', async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(String(++requests)));
    await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.ts`;
    const playlist = `#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\n${url}\n#EXT-X-ENDLIST\n`;
    await expect(read(aFile('a.mp4', playlist)).finally(() => server.close())).rejects.toMatchObject({
      fault: 'DAMAGED',
    });
    expect(requests).toBe(0);
  });
});
