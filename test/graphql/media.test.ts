import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { aPhoto, asJpeg } from '../support/pictures.js';
import { aFolder } from '../support/scratch.js';
import { aServedCatalog, aServer, untilJob } from '../support/server.js';

const ODD_NAME = 'a <b>&c=%2F#é.jpg';

/** `media` is the root; `media-private` stands beside it, under a name that starts alike. */
async function aDisk() {
  const [one, two] = [await asJpeg(aPhoto(1, 320, 240)), await asJpeg(aPhoto(2, 64, 48))];
  const disk = aFolder({
    [`media/pets/${ODD_NAME}`]: one,
    'media/pets/b.jpg': two,
    'media/pets/broken.jpg': 'not a picture',
    'media-private/b.jpg': two,
    'media-private/rows.csv': 'id\na\n',
  });
  return { media: join(disk, 'media'), outside: join(disk, 'media-private') };
}

async function aPetServer(media: string, mediaRoots?: string[]) {
  const catalog = await aServedCatalog();
  await ingest(catalog, join(media, 'pets'));
  return aServer(catalog, { mediaRoots });
}

const codeOf = ({ status, json }) => [status, json.errors[0].extensions.code];

describe('previews', () => {
  it("are served by asset ID at the size asked, under the collections' own folders by default", async () => {
    const { ask, get } = await aPetServer((await aDisk()).media);
    const { asset } = await ask('query ($id: ID!) { asset(id: $id) { previewUrl } }', { id: `pets/${ODD_NAME}` });
    const [usual, small] = [await get(asset.previewUrl), await get(`${asset.previewUrl}&size=64`)];
    expect(usual.headers).toMatchObject({
      'content-type': 'image/jpeg',
      'cross-origin-resource-policy': 'same-origin',
    });
    expect(await sharp(usual.bytes).metadata()).toMatchObject({ width: 256, height: 192 });
    expect(await sharp(small.bytes).metadata()).toMatchObject({ width: 64, height: 48 });
    expect(codeOf(await get(`${asset.previewUrl}&size=100000`))).toEqual([400, 'BAD_REQUEST']);
  });

  it('are refused for a path, a broken file, and a file that is no longer the one ingested', async () => {
    const { media } = await aDisk();
    const { get } = await aPetServer(media);
    writeFileSync(join(media, 'pets/b.jpg'), await asJpeg(aPhoto(3, 64, 48)));
    for (const id of [join(media, 'pets/b.jpg'), 'pets/broken.jpg', 'pets/b.jpg']) {
      expect(codeOf(await get(`/preview?asset=${encodeURIComponent(id)}`))).toEqual([404, 'NO_PREVIEW']);
    }
  });

  it('follow a symbolic link only while it stays under a root', async () => {
    const { media, outside } = await aDisk();
    const { get } = await aPetServer(media, [media]);
    renameSync(join(media, 'pets/b.jpg'), join(media, 'moved.jpg'));
    symlinkSync(join(media, 'moved.jpg'), join(media, 'pets/b.jpg'));
    expect((await get('/preview?asset=pets/b.jpg')).status).toBe(200);
    symlinkSync(join(outside, 'b.jpg'), join(media, 'new-link'));
    renameSync(join(media, 'new-link'), join(media, 'pets/b.jpg'));
    expect(codeOf(await get('/preview?asset=pets/b.jpg'))).toEqual([403, 'OUTSIDE_MEDIA_ROOTS']);
  });
});

describe('media roots', () => {
  const INGEST = `mutation ($path: String!, $table: String) {
    ingestStart(path: $path, options: {table: $table}) { job { id } userErrors { code } }
  }`;

  it('refuse a path outside them at once, whether or not it exists', async () => {
    const { media, outside } = await aDisk();
    symlinkSync(outside, join(media, 'door'));
    const { ask } = await aServer(undefined, { mediaRoots: [media] });
    const paths = [outside, join(outside, 'nothing'), '../media-private', 'door', 'door/rows.csv', 'door/nothing'];
    for (const variables of [...paths.map((path) => ({ path })), { path: 'pets', table: join(outside, 'rows.csv') }]) {
      expect((await ask(INGEST, variables)).ingestStart).toEqual({
        job: null,
        userErrors: [{ code: 'OUTSIDE_MEDIA_ROOTS' }],
      });
    }
  });

  it('refuse a folder that holds a link out of them, and a table that names a file through one', async () => {
    const { media, outside } = await aDisk();
    mkdirSync(join(media, 'pets/deep'));
    symlinkSync(outside, join(media, 'pets/deep/door'));
    writeFileSync(join(media, 'rows.csv'), 'path\npets/deep/door/b.jpg\n');
    const server = await aServer(undefined, { mediaRoots: [media] });
    for (const path of ['pets', 'rows.csv']) {
      const { job } = (await server.ask(INGEST, { path })).ingestStart;
      expect((await untilJob(server, job.id, 'FAILED')).error.code).toBe('OUTSIDE_MEDIA_ROOTS');
    }
    expect(await server.ask('{ revision }')).toEqual({ revision: 0 });
  });

  it('keep a scan from reading a collection that lies outside them', async () => {
    const { media, outside } = await aDisk();
    const { ask } = await aPetServer(media, [outside]);
    const { splitCreate } = await ask('mutation { splitCreate(name: "v") { revision userErrors { code } } }');
    expect(splitCreate).toEqual({ revision: 1, userErrors: [{ code: 'OUTSIDE_MEDIA_ROOTS' }] });
  });
});
