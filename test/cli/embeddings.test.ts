import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { dump } from 'npyjs';
import { aCli } from '../support/cli.js';
import { aServer } from '../support/http-server.js';
import { aPhoto, asJpeg, asPng } from '../support/pictures.js';
import { aFolder, scratchPath, writeFiles } from '../support/scratch.js';
import { tinyModelFiles } from '../support/tiny-model.js';

/** Patches of colour, each with its own fine texture: equal layouts are alike to the tiny model, and no copies. */
function aLayout(layout: number, texture: number) {
  const [colours, picture] = [aPhoto(layout, 64, 64).data, aPhoto(texture, 64, 64)];
  const patchOf = (i: number) => 3 * (Math.floor(i / (192 * 16)) * 16 * 64 + Math.floor((i % 192) / 48) * 16) + (i % 3);
  return asPng({ ...picture, data: picture.data.map((sample, i) => 0.6 * colours[patchOf(i)] + 0.4 * sample) });
}

async function aCliWithPictures(env = process.env) {
  const files: Record<string, Uint8Array | string> = { 'other-view.png': await aLayout(0, 99) };
  for (let i = 0; i < 6; i++) files[`p${i}.png`] = await aLayout(i, 50 + i);
  const [unseen, dir] = [aCli(scratchPath(), env), aFolder(files)];
  await unseen('ingest', dir);
  return { unseen, dir };
}

describe('scan --model', () => {
  it('embeds each picture once, lists what it cannot read, and keeps versions apart', async () => {
    const { unseen, dir } = await aCliWithPictures();
    const model = aFolder(tinyModelFiles(), 'tiny');
    const [first] = (await unseen('scan', '--model', model, '--json')).json.related;
    expect(first).toMatchObject({ embedded: 7, dimensions: 192, skipped: [] });
    expect((await unseen('similar', join(dir, 'p0.png'), '--json')).json).toMatchObject({
      id: 'data/other-view.png',
      edge: {},
    });

    writeFiles(dir, { 'new.jpg': await asJpeg(aPhoto(8)), 'cut.jpg': (await asJpeg(aPhoto(9))).subarray(0, 900) });
    await unseen('ingest', dir);
    const [second] = (await unseen('scan', '--model', model, '--json')).json.related;
    expect(second).toMatchObject({ space: first.space, embedded: 1, vectors: 8, skipped: [{ id: 'data/cut.jpg' }] });

    writeFiles(model, tinyModelFiles({ image_mean: 0.4 }));
    expect((await unseen('scan', '--model', model)).stdout).toMatch(/tiny@\w+: 8 assets embedded/);
  });

  it('downloads a model once, and says when the hub lacks it', async () => {
    const files = new Map(
      Object.entries(tinyModelFiles()).map(([path, bytes]) => [`/owner/tiny/resolve/v1/${path}`, bytes]),
    );
    const hub = await aServer(({ url }, response) =>
      response.writeHead(files.has(url!) ? 200 : 404).end(files.get(url!)),
    );
    const { unseen } = await aCliWithPictures({
      ...process.env,
      HF_ENDPOINT: hub,
      HF_TOKEN: '',
      XDG_CACHE_HOME: scratchPath(),
    });
    expect((await unseen('scan', '--model', 'owner/tiny@v1')).stdout).toMatch(/owner\/tiny@\w+: 7 assets embedded/);

    files.clear();

    expect((await unseen('scan', '--model', 'owner/tiny@v1')).stdout).toContain('0 assets embedded, 7 in all');
    expect((await unseen('scan', '--model', '--json')).json.error).toMatchObject({
      code: 'MODEL_UNAVAILABLE',
      message: expect.stringContaining('dinov2-small'),
    });
  });

  it('refuses a model that it cannot run, with the cause', async () => {
    const { unseen } = await aCliWithPictures();
    const messageFor = async (files: Parameters<typeof aFolder>[0]) =>
      (await unseen('scan', '--model', aFolder(files), '--json')).json.error.message;

    expect(await messageFor({ 'model.onnx': tinyModelFiles()['onnx/model.onnx'] })).toContain(
      'it has no preprocessor_config.json',
    );
    expect(await messageFor(tinyModelFiles({ size: 32 }))).toContain('invalid dimensions');
    expect(await messageFor({ ...tinyModelFiles(), 'onnx/model.onnx': 'half a download' })).toContain('cannot be used');
  });
});

describe('scan --vectors', () => {
  it('takes the list of IDs, the space and the threshold from its options', async () => {
    const { unseen } = await aCliWithPictures();
    const dir = aFolder({
      'v.npy': Buffer.from(dump([1, 0, 3, 4], [2, 2], { dtype: 'f4' })),
      'rows.txt': 'p1.png\np2.png',
    });
    const flags = ['--vector-ids', join(dir, 'rows.txt'), '--space', 'clip@b32', '--min-related-score', '0.5'];

    expect((await unseen('scan', '--vectors', join(dir, 'v.npy'), ...flags)).stdout).toContain(
      'clip@b32: 2 assets embedded, 2 in all; 1 new RELATED edge',
    );
    expect((await unseen('scan', ...flags, '--json')).json.error.code).toBe('INVALID_OPTIONS');
  });
});
