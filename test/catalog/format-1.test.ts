import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from '@jest/globals';
import * as unseen from '../../src/index.js';
import { REVIEW } from '../../src/model/review.js';
import { ALL, services } from '../stores/graph/stores.js';
import { aCatalog } from '../support/catalogs.js';
import { scratchPath } from '../support/scratch.js';

// What release 0.1.0 wrote. If a test here fails, mend the code: users have catalogs and manifests like these.
const FIXTURE = fileURLToPath(new URL('../fixtures/format-1', import.meta.url));
const MANIFEST = join(FIXTURE, 'manifest');
const [CROP, MASTER] = ['study/train/6.jpg', 'study/train/4.jpg'];

/** Opens a duplicate of its files, since even reading may fill caches. On the services, that is restored there. */
async function theCatalog() {
  const dir = scratchPath();
  cpSync(join(FIXTURE, 'catalog'), dir, { recursive: true });
  const embedded = await aCatalog(dir, null);
  return services ? aCatalog((await unseen.copyCatalog(embedded, scratchPath(), { services })).dir) : embedded;
}

describe('a catalog of format version 1', () => {
  it('gives its history, groups and explanations, and makes no revision for that', async () => {
    const catalog = await theCatalog();
    const revisions = await catalog.graph.listRevisions(ALL);
    const head = revisions.length;
    const sizesAt = async (revision: number) =>
      (await unseen.listGroups(catalog, { revision })).map(({ size }) => size);

    expect(revisions.slice(0, 5).map(({ action }) => action)).toEqual([
      'ingest study',
      'scan',
      'review',
      'review',
      'link',
    ]);
    expect(await sizesAt(1)).toEqual([2, 2, 2, 2, 2, 2, 2, 2]);
    expect(await sizesAt(3)).toEqual([4, 2, 2, 2, 2, 2, 2]);
    expect(await sizesAt(5)).toEqual([6, 4, 2, 2, 2]);
    expect(await sizesAt(head)).toEqual([6, 2, 2, 2, 2, 2, 1, 1]);

    const [copy] = await catalog.graph.listEdges(head, { kinds: ['COPY'] }, ALL);
    const [verdicts] = await catalog.graph.getDocumentHistories(head, REVIEW, [copy!.id]);
    expect(copy).toMatchObject({ status: 'CONFIRMED', reviewed: true });
    expect(verdicts!.map(({ value }) => value.reason)).toEqual(['a first look', 'a second look']);

    expect(await unseen.why(catalog, CROP, MASTER, { revision: 5 })).toMatchObject({
      sameGroup: true,
      steps: [{ sentence: expect.stringContaining('crop') }],
    });
    expect(await unseen.why(catalog, CROP, MASTER)).toMatchObject({ sameGroup: false });
    expect(await unseen.listClaims(catalog)).toContainEqual(expect.objectContaining({ name: 'sites' }));
    expect(await unseen.listTokens(catalog)).toMatchObject([{ name: 'a-program', revokedAt: expect.any(String) }]);
    expect(await unseen.listUses(catalog, 'v1')).toMatchObject([{ what: 'a-model' }]);
    expect(await unseen.similar(catalog, 'visit-1')).toMatchObject([{ id: 'visit-2' }]);
    expect(await catalog.graph.listRevisions(ALL)).toEqual(revisions);
  });

  it('audits its splits', async () => {
    const catalog = await theCatalog();

    const imported = await unseen.auditSplit(catalog, 'study', { scan: false });

    expect(imported.verdict).toBe('leaking');
    expect(imported.leaked.map(({ id }) => id).sort()).toEqual(['study/test/resaved.jpg', 'study/test/twin.jpg']);
    expect(await unseen.auditSplit(catalog, 'v1', { scan: false })).toMatchObject({
      verdict: 'clean',
      partitions: { train: 12, test: 4 },
    });
  });

  it('exports its frozen split as it did then, and that manifest verifies', async () => {
    const [catalog, out] = [await theCatalog(), scratchPath()];
    const { frozen } = await unseen.getSplit(catalog, 'v1');

    await unseen.exportSplit(catalog, 'v1', { format: 'manifest', out });

    expect(frozen!.labelGuide).toMatchObject({ name: 'shapes', version: 1 });
    expect(readFileSync(join(out, 'manifest.jsonl'), 'utf8')).toBe(
      readFileSync(join(MANIFEST, 'manifest.jsonl'), 'utf8'),
    );
    for (const dir of [MANIFEST, out])
      expect((await unseen.verifyExport(dir, { expect: frozen!.checksum })).problems).toEqual([]);
    const [crop, master] = await Promise.all([CROP, MASTER].map((id) => unseen.whyPlaced(catalog, id, 'v1')));
    expect(crop!.group).toBe(master!.group);
  });

  it('takes new revisions, keeps out what was forgotten, and exports its annotations once its pictures are found', async () => {
    const [catalog, out] = [await theCatalog(), scratchPath()];

    await unseen.ingest(catalog, join(FIXTURE, 'study'), { collection: 'study', table: join(FIXTURE, 'patients.csv') });
    await unseen.putAssets(catalog, 'visits', [{ id: 'withdrawn' }, { id: 'visit-3' }]);
    await unseen.exportSplit(catalog, 'v1', { format: 'coco', out });

    const { number: head } = await catalog.graph.getHead();
    expect(await catalog.graph.findNodes(head, 'asset', ['withdrawn', 'visit-3'])).toEqual([
      undefined,
      expect.any(Number),
    ]);
    expect(JSON.parse(readFileSync(join(out, 'annotations', 'instances_test.json'), 'utf8')).annotations).toHaveLength(
      4,
    );
    expect((await unseen.verifyExport(out)).problems).toEqual([]);
  });
});
