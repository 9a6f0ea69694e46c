import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { review } from '../../../src/catalog/grouping/review.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { RECIPE } from '../../../src/catalog/scan/recipe.js';
import { scan } from '../../../src/catalog/scan/scan.js';
import { fingerprintOf } from '../../../src/matching/fingerprint.js';
import { sha256 } from '../../../src/model/digest.js';
import { FingerprintCache } from '../../../src/stores/fingerprint-cache.js';
import { openVectorIndex } from '../../../src/stores/open-stores.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFrame, aPhoto, asJpeg, editing } from '../../support/pictures.js';
import { aFolderOf, findingsIn, numberedFiles, scanned } from '../../support/scans.js';
import { aFile } from '../../support/scratch.js';

const photo = aPhoto(1);
const mirrored = () => editing(photo).flop().jpeg().toBuffer();

async function deliver(catalog: any, files: Parameters<typeof aFolderOf>[0], name = 'later') {
  await ingest(catalog, await aFolderOf(files, name), { infer: false });
  return { result: await scan(catalog), ...(await findingsIn(catalog)) };
}

describe('a later scan', () => {
  it('does nothing when nothing is new', async () => {
    const { catalog, result } = await scanned({ 'a.jpg': asJpeg(photo), 'b.jpg': mirrored() });
    expect(await scan(catalog)).toMatchObject({ scanned: 0, revision: result.revision });
  });

  it('matches a delivery against other collections, even against a file that is gone', async () => {
    const { catalog, folder } = await scanned({ 'a.jpg': asJpeg(photo), 'other.jpg': asJpeg(aPhoto(2)) });
    rmSync(join(folder, 'a.jpg'));
    await ingest(catalog, folder);
    const { result, lines } = await deliver(catalog, { 'b.jpg': mirrored(), 'twin.jpg': asJpeg(photo) });
    expect(result.scanned).toBe(2);
    expect(lines).toEqual(['a.jpg b.jpg COPY CONFIRMED', 'a.jpg twin.jpg IDENTICAL CONFIRMED']);
  });

  it('carries over what the first release kept of a file that is gone, and drops its index', async () => {
    const [catalog, bytes] = [await aCatalog(), await asJpeg(photo)];
    const folder = await aFolderOf({ 'a.jpg': bytes });
    await ingest(catalog, folder);
    rmSync(join(folder, 'a.jpg'));
    const { view, size } = fingerprintOf(photo)!;
    const kept = { scan: { recipe: 'pixels-1', outcome: 'CHECKED', ...size }, fingerprint: { view, size } };
    new FingerprintCache(catalog.dir, 'pixels-1').write(sha256(bytes), kept);
    const [index, space] = [await catalog.resource(openVectorIndex), { name: 'outlines-pixels-1', dimensions: 64 }];
    await index.put(space, [{ key: sha256(bytes), vector: new Float32Array(64).fill(1) }]);

    const crop = editing(photo).extract({ left: 40, top: 30, width: 220, height: 170 }).jpeg().toBuffer();
    expect((await deliver(catalog, { 'b.jpg': crop })).lines).toEqual(['a.jpg b.jpg COPY CONFIRMED']);
    expect(await index.count(space)).toBe(0);
  });

  it.each(['index', 'fingerprints', 'index and fingerprints'])('builds again its lost %s', async (lost) => {
    const { catalog } = await scanned({ 'a.jpg': asJpeg(photo) });
    if (lost.includes('fingerprints')) rmSync(join(catalog.dir, 'fingerprints'), { recursive: true });
    if (lost.includes('index')) {
      const index = await catalog.resource(openVectorIndex);
      await index.drop({ name: `keypoints-${RECIPE}`, dimensions: 'sparse' });
      await index.drop({ name: `outlines-${RECIPE}`, dimensions: 64 });
    }
    expect((await deliver(catalog, { 'b.jpg': mirrored() })).lines).toEqual(['a.jpg b.jpg COPY CONFIRMED']);
  });

  it('joins again the copies that had met only in a file that changed, and keeps a rejection', async () => {
    const files = { 'a.jpg': asJpeg(photo), 'b.jpg': asJpeg(photo), 'c.jpg': mirrored(), 'd.jpg': asJpeg(photo, 60) };
    const { catalog, folder, edges } = await scanned(files);
    const subject = edges.find(({ a, b }) => [a, b].sort().join() === 'c.jpg,d.jpg')!.id;
    await review(catalog, [{ subject, verdict: 'reject' }], { reviewer: 'tester' });
    writeFileSync(join(folder, 'a.jpg'), await asJpeg(aPhoto(2)));
    await ingest(catalog, folder);
    await scan(catalog);
    expect((await findingsIn(catalog)).lines).toEqual([
      'b.jpg c.jpg COPY CONFIRMED',
      'b.jpg d.jpg COPY CONFIRMED',
      'c.jpg d.jpg COPY REJECTED',
    ]);
  });

  it('tries again a file that had vanished or changed, and makes no revision until it is back', async () => {
    const catalog = await aCatalog();
    const folder = await aFolderOf({ 'a.jpg': asJpeg(photo), 'b.jpg': mirrored() });
    await ingest(catalog, folder);
    const [a, b] = ['a.jpg', 'b.jpg'].map((name) => ({
      path: join(folder, name),
      bytes: readFileSync(join(folder, name)),
    }));
    rmSync(a!.path);
    writeFileSync(b!.path, await asJpeg(aPhoto(2)));

    const first = await scan(catalog);
    expect(first.unreadable.map(({ reason }) => reason)).toEqual([
      'the file is gone',
      'the file has changed since it was ingested',
    ]);
    expect((await scan(catalog)).revision).toBe(first.revision);

    for (const { path, bytes } of [a!, b!]) writeFileSync(path, bytes);
    expect(await scan(catalog)).toMatchObject({ unreadable: [], edges: { COPY: 1 } });
  });

  it.each(['Fingerprinting', 'Matching', 'Storing edges'])('ends as if not stopped while %s', async (stage) => {
    const files = {
      ...numberedFiles('a', 4, (i) => asJpeg(aPhoto(20 + i))),
      ...numberedFiles('b', 4, (i) =>
        editing(aPhoto(20 + i))
          .rotate(8)
          .jpeg()
          .toBuffer(),
      ),
      ...numberedFiles('frame', 9, (i) => asJpeg(aFrame(photo, i))),
    };
    const catalog = await aCatalog();
    await ingest(catalog, await aFolderOf(files), { infer: false });
    const stop = new AbortController();
    const onProgress = (progress: { stage: string }) => progress.stage === stage && stop.abort();
    await expect(scan(catalog, { onProgress, signal: stop.signal, assetsPerRevision: 2 })).rejects.toThrow(/abort/i);
    await scan(catalog);

    const { edges, scenes, states } = await scanned(files);
    expect(edges).toHaveLength(4);
    expect(await findingsIn(catalog)).toMatchObject({ edges, scenes, states });
  });

  it('joins records that declare one checksum, to each other and to the file that has it', async () => {
    const { catalog, folder } = await scanned({ 'a.jpg': asJpeg(photo) });
    const { hash } = await import('node:crypto');
    const [known, unknown] = [hash('sha256', readFileSync(join(folder, 'a.jpg'))), 'ab'.repeat(32)];
    await ingest(catalog, aFile('rows.csv', `id,sha256\nr1,${known}\nr2,${unknown}\nr3,${unknown}\nr4,\n`));
    await scan(catalog);
    expect((await findingsIn(catalog)).lines).toEqual(['a.jpg r1 IDENTICAL CONFIRMED', 'r2 r3 IDENTICAL CONFIRMED']);
  });
});

describe('scenes', () => {
  const frames = (prefix: string, count: number, from = 0) =>
    numberedFiles(prefix, count, (i) => asJpeg(aFrame(photo, from + i)));

  it('makes one of a fixed camera, with edges only for the true copies in it', async () => {
    const { scenes, lines } = await scanned({
      ...frames('frame', 40),
      'copy.jpg': editing(aFrame(photo, 7)).flop().jpeg({ quality: 70 }).toBuffer(),
      'crop.jpg': editing(aFrame(photo, 9)).extract({ left: 20, top: 15, width: 270, height: 210 }).jpeg().toBuffer(),
      'other.jpg': asJpeg(aPhoto(2)),
    });
    expect(scenes).toMatchObject([{ members: { length: 42 }, statuses: ['PENDING'] }]);
    expect(lines).toEqual(['copy.jpg frame7.jpg COPY CONFIRMED', 'crop.jpg frame9.jpg COPY PENDING']);
  });

  it.each([
    ['accept', 'CONFIRMED'],
    ['reject', 'REJECTED'],
  ] as const)('adds newcomers under its standing verdict: %s', async (verdict, status) => {
    const { catalog, scenes: before } = await scanned(frames('frame', 10));
    await review(catalog, [{ subject: `scene:${before[0]!.key}`, verdict }], { reviewer: 'tester' });
    const { scenes, lines } = await deliver(catalog, {
      ...frames('new', 1, 50),
      'copy.jpg': asJpeg(aFrame(photo, 4), 60),
    });
    expect(scenes).toMatchObject([{ key: before[0]!.key, members: { length: 12 }, statuses: [status] }]);
    expect(lines).toEqual(['copy.jpg frame4.jpg COPY CONFIRMED']);
  });

  it.each([
    [4, 1, 0],
    [6, 0, 1],
  ])(
    'of one picture under %i patients makes %i groups and %i placeholders',
    async (patients, groupCount, sceneCount) => {
      const catalog = await aCatalog();
      const files = Array.from({ length: patients }, (_, i) => [`p${i}_none.jpg`, asJpeg(photo, i === 1 ? 60 : 90)]);
      await ingest(catalog, await aFolderOf(Object.fromEntries(files)), { patterns: ['{identity}_{*}.jpg'] });
      await scan(catalog);
      const { groups, scenes } = await findingsIn(catalog);
      expect(groups).toHaveLength(groupCount);
      const placeholder = {
        key: expect.stringMatching(/^placeholder-/),
        members: { length: patients },
        statuses: ['PENDING'],
      };
      expect(scenes).toMatchObject(Array(sceneCount).fill(placeholder));
    },
  );
});
