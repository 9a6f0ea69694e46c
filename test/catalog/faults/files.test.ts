import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import { auditPath } from '../../../src/catalog/audit/audit.js';
import type { Catalog } from '../../../src/catalog/core/catalog.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { scan } from '../../../src/catalog/scan/scan.js';
import { openVectorIndex } from '../../../src/stores/open-stores.js';
import { aCatalog } from '../../support/catalogs.js';
import { writeStudy } from '../../support/made-up-study.js';
import { aPhoto, asJpeg, asPng, editing } from '../../support/pictures.js';
import { aFolder, scratchPath } from '../../support/scratch.js';

const LEAKS = ['study/test/resaved.jpg', 'study/test/twin.jpg'];

async function aStudy() {
  const [catalog, { root }] = [await aCatalog(), await writeStudy(scratchPath(), 4)];
  await ingest(catalog, root);
  return { catalog, root };
}

async function leaksIn(catalog: Catalog, root: string) {
  return (await auditPath(catalog, root)).leaked.map(({ id }) => id).sort();
}

async function loseIndex(catalog: Catalog) {
  if (!catalog.location.services) return rmSync(join(catalog.dir, 'index'), { recursive: true });
  const other = await openVectorIndex(catalog.location);
  await other.clear();
  await other.close();
}

describe('files that vanish', () => {
  it.each(['before it', 'Fingerprinting'])('hide no leak once they are back (the scan is at: %s)', async (moment) => {
    const { catalog, root } = await aStudy();
    let isAway = false;
    const vanish = ({ stage }: { stage: string }) => {
      if (stage === moment && !isAway) renameSync(root, `${root}-away`);
      isAway ||= stage === moment;
    };

    vanish({ stage: 'before it' });
    const { unreadable } = await scan(catalog, { onProgress: vanish });
    renameSync(`${root}-away`, root);

    expect(new Set(unreadable.map(({ reason }) => reason))).toEqual(new Set(['the file is gone']));
    expect(await leaksIn(catalog, root)).toEqual(LEAKS);
  });
});

describe('a lost vector index', () => {
  it.each([false, true])(
    'is built again, so a new copy of an old picture is found (fingerprints lost too: %s)',
    async (both) => {
      const { catalog } = await aStudy();
      await scan(catalog);
      await loseIndex(catalog);
      const reopened = await aCatalog(catalog.dir);
      if (both) rmSync(join(catalog.dir, 'fingerprints'), { recursive: true });

      await ingest(
        reopened,
        aFolder({
          'late.jpg': await editing(aPhoto(1, 200, 150))
            .flop()
            .jpeg()
            .toBuffer(),
        }),
      );

      expect((await scan(reopened)).edges.COPY).toBe(1);
    },
  );

  it('hides no leak when it is lost between being filled and being searched', async () => {
    const { catalog, root } = await aStudy();
    const index = await catalog.resource(openVectorIndex);
    const search = index.search.bind(index);
    let loss: Promise<void> | undefined;
    index.search = async (...args) => {
      loss ??= loseIndex(catalog);
      await loss;
      return search(...args);
    };

    const outcome = await scan(catalog).catch(({ code }) => code);

    // An open file outlives its name, so the embedded index goes on.
    expect(outcome).toEqual(catalog.location.services ? 'STORE_UNAVAILABLE' : expect.objectContaining({ scanned: 8 }));
    expect(await leaksIn(catalog, root)).toEqual(LEAKS);
  });
});

describe('a folder with hazards', () => {
  const aSplitFolder = async (hazards: Record<string, Uint8Array> = {}) =>
    aFolder({ 'train/a/0.jpg': await asJpeg(aPhoto(0)), 'test/a/1.jpg': await asJpeg(aPhoto(1)), ...hazards });

  it('is read once despite loops of symbolic links, which are listed', async () => {
    const root = await aSplitFolder();
    const links = {
      'train/a/up': '..',
      'test/a/root': root,
      'test/a/self.jpg': 'self.jpg',
      'test/a/x': 'y',
      'test/a/y': 'x',
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));

    const audit = await auditPath(await aCatalog(), root);

    expect(audit.partitions).toEqual({ train: 1, test: 1 });
    expect(audit.skipped.map(({ path }) => path.replace(/^data\/|\/$/g, '')).sort()).toEqual(Object.keys(links).sort());
  });

  it('is never clean with truncated, empty or oversized pictures, which are each listed', async () => {
    const [jpeg, png] = [await asJpeg(aPhoto(2)), await asPng(aPhoto(3))];
    // A header that claims ten billion pixels.
    const huge = Buffer.from(png);
    huge.writeUInt32BE(100_000, 16);
    huge.writeUInt32BE(100_000, 20);
    huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
    const hazards = {
      'test/a/empty.jpg': Buffer.alloc(0),
      'test/a/half.jpg': jpeg.subarray(0, jpeg.length / 2),
      'test/a/half.png': png.subarray(0, png.length / 2),
      'test/a/huge.png': huge,
    };

    const audit = await auditPath(await aCatalog(), await aSplitFolder(hazards));

    expect(audit.verdict).toBe('unresolved');
    expect(audit.skipped.map(({ path }) => path.replace(/^data\//, '')).sort()).toEqual(Object.keys(hazards));
    expect(audit.skipped.find(({ path }) => path.endsWith('huge.png'))!.reason).toContain('pixels');
  });
});
