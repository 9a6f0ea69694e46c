import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { findAssets } from '../../../src/catalog/core/nodes.js';
import { viewOf } from '../../../src/catalog/core/view.js';
import { FingerprintSpaces } from '../../../src/catalog/scan/fingerprint-spaces.js';
import { sha256 } from '../../../src/model/digest.js';
import { openVectorIndex } from '../../../src/stores/open-stores.js';
import { aCatalog } from '../../support/catalogs.js';
import { aCli } from '../../support/cli.js';
import { aScene, black, cutTo } from '../../support/footage.js';
import { aFolder, scratchPath } from '../../support/scratch.js';
import { aVideo, ffmpeg, reencoded, stillOf } from '../../support/videos.js';

type Cli = ReturnType<typeof aCli>;
type Files = Record<string, string | Uint8Array>;

const nameOf = (id: string) => id.split('/').at(-1)!;

/** Ingests and scans one more delivery. */
async function deliver(unseen: Cli, files: Files, name = 'data') {
  await unseen('ingest', aFolder(files, name));
  return (await unseen('scan', '--json')).json;
}

/** By the names of their files: `a.mp4 b.mp4`. */
async function edgesOf(unseen: Cli): Promise<Record<string, any>> {
  const { lines } = await unseen('edges', '--json');
  return Object.fromEntries(lines.map((edge) => [`${nameOf(edge.a)} ${nameOf(edge.b)}`, edge]));
}

/** Each frame from `first` on, `step` apart, under names that say nothing, dealt to train and test in turn. */
function dealtFrames(
  { path }: { path: string },
  step: number,
  count: number,
  name = (i: number) => sha256(`${path}${i}`).slice(0, 9),
) {
  const { bytes } = ffmpeg(['-i', path, '-vf', `framestep=${step}`, '-frames:v', `${count}`, '-q:v', '3'], 'mjpeg');
  const frames = bytes.toString('latin1').split(/(?=\xff\xd8)/);
  return Object.fromEntries(
    frames.map((frame, i) => [`${i % 2 ? 'test' : 'train'}/${name(i)}.jpg`, Buffer.from(frame, 'latin1')]),
  );
}

const SURE_COPY = { kind: 'COPY', status: 'CONFIRMED' };
const moving = aVideo(aScene(1, { pan: true }), 6);

describe('scanning videos', () => {
  const unseen = aCli();
  let result: any;
  let edges: Record<string, any>;

  beforeAll(async () => {
    const long = aVideo(aScene(2), 30);
    const dark = aVideo(aScene(3), 3, { args: ['-vf', 'lut=y=val*0.08'] });
    const intro = aScene(4, { pan: true });
    const episode = (seed: number) => aVideo(cutTo(intro, 2, aScene(seed)), 10).bytes;
    const take = (seed: number) => aVideo(cutTo(black, 1, aScene(seed, { room: 8 })), 4).bytes;
    result = await deliver(unseen, {
      'moving.mp4': moving.bytes,
      'mirror.mp4': reencoded(moving, 'hflip,fps=15'),
      'crop.mp4': reencoded(moving, 'crop=120:90:30:10'),
      'long.mp4': long.bytes,
      'cut.mp4': reencoded(long, 'scale=120:90', ['-ss', '7.3', '-t', '5']),
      'still.jpg': stillOf(long, 533),
      'dark.mp4': dark.bytes,
      'darker.mp4': reencoded(dark, 'scale=128:96'),
      ...{ 'ann.mp4': episode(5), 'bob.mp4': episode(6), 'cy.mp4': episode(7) },
      ...{ 'dawn.mp4': take(8), 'dusk.mp4': take(9) },
      ...{ 'black.mp4': aVideo(black, 1).bytes, 'blacker.mp4': aVideo(black, 2).bytes },
      'broken.mp4': long.bytes.subarray(0, 5_000),
    });
    edges = await edgesOf(unseen);
  }, 300_000);

  it('joins copies, and neither a shared intro, black frames nor one fixed camera', async () => {
    const { lines } = await unseen('groups', '--json');
    const groups = lines
      .map(({ assets }) => assets.map(nameOf).sort().join(' '))
      .filter((group) => group.includes(' '));
    expect(groups.sort()).toEqual([
      'crop.mp4 mirror.mp4 moving.mp4',
      'cut.mp4 long.mp4 still.jpg',
      'dark.mp4 darker.mp4',
    ]);
    const pending = Object.values(edges).filter(({ status }) => status === 'PENDING');
    expect(pending.map(({ kind }) => kind)).toEqual(['RELATED', 'RELATED', 'RELATED']);
    expect(pending[0].evidence).toMatch(/^the same [\d.]+ s opening/);
  });

  it('says how a copy was made', () => {
    expect((edges['moving.mp4 mirror.mp4'] ?? edges['mirror.mp4 moving.mp4']).evidence).toBe(
      'the same 6 s of video, mirrored',
    );
    expect(edges['moving.mp4 crop.mp4'].evidence).toMatch(/^the same 6 s of video, 5[5-7]% crop$/);
  });

  it('reports an excerpt with its offset', () => {
    const time = { aStartSeconds: expect.closeTo(7.3, 1), bStartSeconds: 0, durationSeconds: expect.closeTo(5, 1) };
    const evidence = 'an excerpt of 5 s from 7.3 s on, scaled to 75%';
    expect(edges['long.mp4 cut.mp4']).toMatchObject({ ...SURE_COPY, evidence, alignment: { time } });
  });

  it('gives a still the time of its very frame', () => {
    const time = { aStartSeconds: expect.closeTo(533 / 25, 1), bStartSeconds: 0, durationSeconds: 0 };
    const evidence = 'the frame at 21.32 s, same framing';
    expect(edges['long.mp4 still.jpg']).toMatchObject({ ...SURE_COPY, evidence, alignment: { time } });
  });

  it('names a damaged video, and counts the black ones', () => {
    const unreadable = [{ id: 'data/broken.mp4', reason: expect.stringContaining('the video is damaged') }];
    expect(result).toMatchObject({ blank: 2, unreadable, unchecked: [] });
  });

  it('records size and duration', async () => {
    const [asset] = await findAssets(await viewOf(await aCatalog(unseen.catalog)), ['data/long.mp4']);
    expect(asset!.scan).toMatchObject({ outcome: 'CHECKED', width: 160, height: 120, durationSeconds: 30 });
  });
});

describe('extracted frames', () => {
  it.each(['video', 'frames'])('are kept together through their video when the %s came first', async (first) => {
    const [unseen, frames] = [aCli(), dealtFrames(moving, 7, 21)];
    const deliveries: [Files, string][] = [
      [{ 'film.mp4': moving.bytes }, 'video'],
      [frames, 'frames'],
    ];
    for (const [files, name] of first === 'video' ? deliveries : deliveries.reverse())
      await deliver(unseen, files, name);
    const edges = await edgesOf(unseen);
    for (const [i, path] of Object.keys(frames).entries()) {
      const time = { aStartSeconds: expect.closeTo((7 * i) / 25, 1) };
      expect(edges[`film.mp4 ${nameOf(path)}`]).toMatchObject({ ...SURE_COPY, alignment: { time } });
    }
  });

  it('do not audit clean without their video', async () => {
    const { json } = await aCli()('audit', aFolder(dealtFrames(moving, 2, 20)), '--json');
    expect(['leaking', 'unresolved']).toContain(json.verdict);
  });

  it('warn that lineage is missing where two videos became bare numbers', async () => {
    const second = dealtFrames(aVideo(aScene(2), 1), 1, 12, (i) => `${12 + i}`);
    const { stderr } = await aCli()('ingest', aFolder({ ...dealtFrames(moving, 1, 12, String), ...second }));
    expect(stderr).toContain('lineage is missing');
  });
});

describe('videos that arrive later', () => {
  const excerpt = reencoded(moving, 'null', ['-ss', '2', '-t', '3']);

  it('are checked by the first scan that has ffmpeg', async () => {
    const catalog = scratchPath();
    const before = await deliver(aCli(catalog, { ...process.env, PATH: aFolder() }), {
      'a.mp4': moving.bytes,
      'b.mp4': excerpt,
    });
    expect(before.unchecked).toHaveLength(2);
    expect((await aCli(catalog)('scan', '--json')).json).toMatchObject({ unchecked: [], edges: { COPY: 1 } });
  });

  it('are matched from the cache with a video whose file has gone', async () => {
    const [unseen, dir] = [aCli(), aFolder({ 'cut.mp4': excerpt }, 'first')];
    await unseen('ingest', dir);
    await unseen('scan');
    rmSync(dir, { recursive: true });
    await deliver(unseen, { 'source.mp4': moving.bytes });
    expect(await edgesOf(unseen)).toMatchObject({ 'source.mp4 cut.mp4': SURE_COPY });
  });

  it('are matched after the cache was deleted', async () => {
    const unseen = aCli();
    await deliver(unseen, { 'source.mp4': moving.bytes }, 'first');
    rmSync(join(unseen.catalog, 'fingerprints'), { recursive: true });
    await deliver(unseen, { 'cut.mp4': excerpt });
    expect(await edgesOf(unseen)).toMatchObject({ 'source.mp4 cut.mp4': SURE_COPY });
  });

  it('put in doubt an intro that was confirmed as part of one video', async () => {
    const [unseen, intro] = [aCli(), aScene(4)];
    const episode = (seed: number) => aVideo(cutTo(intro, 2, aScene(seed)), 6).bytes;
    await deliver(unseen, { 'intro.mp4': aVideo(intro, 2).bytes, 'ann.mp4': episode(5) }, 'first');
    expect(await edgesOf(unseen)).toMatchObject({ 'ann.mp4 intro.mp4': SURE_COPY });
    await deliver(unseen, { 'bob.mp4': episode(6) });
    const doubted = { status: 'PENDING', evidence: expect.stringContaining('other recordings show it too') };
    expect(await edgesOf(unseen)).toMatchObject({ 'ann.mp4 intro.mp4': doubted, 'bob.mp4 intro.mp4': doubted });
  });
});

it('forgets the frames of a video', async () => {
  const [unseen, key] = [aCli(), sha256(moving.bytes)];
  await deliver(unseen, { 'a.mp4': moving.bytes });
  const traces = async () => {
    const cached = readdirSync(join(unseen.catalog, 'fingerprints'), { recursive: true }) as string[];
    const spaces = new FingerprintSpaces(await (await aCatalog(unseen.catalog)).resource(openVectorIndex), 'frame-');
    return [cached.some((path) => path.includes(key.slice(2))), (await spaces.size()) > 0];
  };
  expect(await traces()).toEqual([true, true]);
  expect((await unseen('forget', 'data/a.mp4')).status).toBe(0);
  expect(await traces()).toEqual([false, false]);
});

it('places clips and frames in their recordings as the documented table says', async () => {
  const page = readFileSync(new URL('../../../docs/video.md', import.meta.url), 'utf8');
  const table = /```csv\n(.*?)```/s.exec(page)![1]!;
  const other = aVideo(aScene(2), 2);
  const files = {
    'serve.mp4': reencoded(moving, 'null', ['-t', '2']),
    'rally.mp4': other.bytes,
    'ball.jpg': stillOf(moving, 140),
  };
  const [unseen, dir] = [aCli(), aFolder({ ...files, 'clips.csv': table }, 'match')];
  await unseen('ingest', dir, '--table', join(dir, 'clips.csv'));
  await unseen('scan');
  const { stdout } = await unseen('why', 'match/serve.mp4', 'match/rally.mp4');
  expect(page).toContain(stdout);
});
