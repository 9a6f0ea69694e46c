import { mkdirSync, realpathSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { MediaRoots } from '../../src/catalog/access/media-roots.js';
import { allOf, assetPages } from '../../src/catalog/core/paging.js';
import { viewOf } from '../../src/catalog/core/view.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { scan } from '../../src/catalog/scan/scan.js';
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

  it('refuse what a file leads to before any of that is parsed, and follow a table into another root', async () => {
    const disk = aFolder({
      'private/labels.json': '{ "not": JSON',
      'private/b.jpg': 'x',
      'media/yolo/data.yaml': 'train: train.txt\nnames: [cat]\n',
      'media/export/manifest.jsonl': '{"id": "a", "group": "g", "exclusion": null}\n',
      'media/outside.csv': 'path\n../private/b.jpg\n',
      'media/foreign.csv': 'path\n/home/someone/b.jpg\n',
      'media/neighbour.csv': 'path\n../more/b.jpg\n',
      'more/b.jpg': await asJpeg(aPhoto(1, 64, 48)),
      'annotations/val.json': '{"images": [{"file_name": "private/b.jpg"',
    });
    symlinkSync(join(disk, 'private/labels.json'), join(disk, 'media/yolo/train.txt'));
    symlinkSync(join(disk, 'private/labels.json'), join(disk, 'media/export/manifest.header.json'));
    const roots = new MediaRoots(['media', 'more', 'annotations'].map((name) => realpathSync(join(disk, name))));
    const catalog = roots.confine(await aServedCatalog());

    // Parsed first, the broken files would be refused as broken.
    const leaving = ['yolo/data.yaml', 'export', 'export/manifest.jsonl', 'outside.csv', '../annotations/val.json'];
    for (const path of leaving) {
      const code = await ingest(catalog, join(disk, 'media', path)).catch((error) => error.code);
      expect([path, code]).toEqual([path, 'OUTSIDE_MEDIA_ROOTS']);
    }
    for (const name of ['foreign', 'neighbour']) await ingest(catalog, join(disk, `media/${name}.csv`));
    const assets = await allOf(assetPages(await viewOf(catalog)));
    expect(assets.map(({ type }) => type)).toEqual(['RECORD', 'IMAGE']);
  });

  it('keep a scan from reading a collection that lies outside them', async () => {
    const { media, outside } = await aDisk();
    const { ask } = await aPetServer(media, [outside]);
    const { splitCreate } = await ask('mutation { splitCreate(name: "v") { revision userErrors { code } } }');
    expect(splitCreate).toEqual({ revision: 1, userErrors: [{ code: 'OUTSIDE_MEDIA_ROOTS' }] });
  });
});

describe('a file that has changed since it was ingested', () => {
  it('stops an audit job and a freeze, unless it lies outside the roots, where it is not read', async () => {
    const [one, two, three] = await Promise.all([1, 2, 3].map((seed) => asJpeg(aPhoto(seed, 96, 72))));
    const root = aFolder({ 'train/cat/a.jpg': one!, 'test/cat/b.jpg': two! });
    const catalog = await aServedCatalog();
    await ingest(catalog, root, { collection: 'pets' });
    await scan(catalog);
    writeFileSync(join(root, 'test/cat/b.jpg'), three!);
    const FREEZE = 'mutation { splitFreeze(name: "pets") { userErrors { code } } }';

    const server = await aServer(catalog);
    const { job } = (await server.ask('mutation { auditStart(split: "pets") { job { id } } }')).auditStart;
    expect((await untilJob(server, job.id, 'FAILED')).error.code).toBe('SOURCE_CHANGED');
    expect((await server.ask(FREEZE)).splitFreeze.userErrors).toEqual([{ code: 'SOURCE_CHANGED' }]);

    const elsewhere = await aServer(catalog, { mediaRoots: [aFolder({ 'a.txt': '' })] });
    expect((await elsewhere.ask(FREEZE)).splitFreeze.userErrors).toEqual([]);
  });
});
