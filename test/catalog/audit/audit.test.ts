import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import {
  type Audit,
  auditPath,
  auditSplit,
  createSplit,
  exportInventory,
  freezeSplit,
  ingest,
  link,
  listUses,
  recordUse,
  review,
  setLabelGuide,
} from '../../../src/index.js';
import { sha256 } from '../../../src/model/digest.js';
import { aCatalog } from '../../support/catalogs.js';
import { aPhoto, asJpeg, asPng, editing } from '../../support/pictures.js';
import { aFile, aFolder, scratchPath } from '../../support/scratch.js';

const table = (name: string, ...lines: string[]) => aFile(`${name}.csv`, lines.join('\n'));
const found = (audit: Audit, name: string) => audit.findings.filter(({ check }) => check === name);
const patients = (count: number) =>
  table('data', 'id,identity', ...Array.from({ length: count }, (_, i) => `a${i},P${i}`));

describe('auditPath', () => {
  it("judges the path's assets only, but follows paths through the whole catalog", async () => {
    const catalog = await aCatalog();
    await ingest(catalog, table('library', 'id,split,session,identity', 'x,train,s1,P1', 'y,test,s2,P1'));

    const audit = await auditPath(catalog, table('data', 'id,split,session', 'a,train,s1', 'b,test,s2', 'c,test,s3'));

    expect(audit.leaked).toEqual([{ id: 'b', partition: 'test' }]);
  });

  it('gives the same audit whatever the order of the rows', async () => {
    const rows = Array.from(
      { length: 40 },
      (_, i) => `f${i},${i % 3 ? 'train' : 'test'},r${i % 4},${i >> 2},c${i % 5}`,
    );
    const audits = [rows, rows.toReversed()].map(async (order) => ({
      ...(await auditPath(await aCatalog(), table('data', 'id,split,recording,frame,label', ...order))),
      next: [],
    }));
    const [first, second] = await Promise.all(audits);

    expect(found(first!, 'frame-adjacency')).toMatchObject([{ evidence: { figures: { within1: 14 } } }]);
    expect(second).toEqual(first);
  });

  it("shows a reviewer's verdict and reason, and the catalog as it stood before", async () => {
    const photo = aPhoto(1);
    const folder = aFolder({
      'train/a.jpg': await asJpeg(photo),
      'test/b.jpg': await editing(photo).flop().jpeg().toBuffer(),
    });
    const catalog = await aCatalog();
    const before = await auditPath(catalog, folder);
    const edge = found(before, 'copy')[0]!.evidence.pairs![0]!.edge!;

    await review(catalog, [{ subject: edge.id, verdict: 'reject', reason: 'another day' }], { reviewer: 'me' });

    const after = await auditSplit(catalog, 'data');
    expect(after.verdict).toBe('clean');
    expect(found(after, 'strongest-matches')[0]!.evidence.pairs).toMatchObject([
      { review: { verdict: 'reject', reason: 'another day' } },
    ]);
    expect(await auditSplit(catalog, 'data', { revision: before.revision })).toEqual(before);
  });
});

describe('auditSplit', () => {
  it("keeps a frozen split's waivers, and says when later evidence joins its sides", async () => {
    const catalog = await aCatalog();
    await ingest(catalog, patients(10));
    await createSplit(catalog, 'v', {
      pins: [
        { id: 'a0', partition: 'train' },
        { id: 'a1', partition: 'test' },
      ],
    });
    await freezeSplit(catalog, 'v', { require: ['consent'], allow: ['required-field'] });
    expect(await auditSplit(catalog, 'v@1')).toMatchObject({ verdict: 'clean', waivers: ['required-field'] });

    await link(catalog, [{ from: 'identity:P0', to: 'identity:P1', kind: 'same_as' }], { by: 'me' });

    expect(await auditSplit(catalog, 'v@1')).toMatchObject({ verdict: 'leaking', leaked: [{ id: 'a1' }] });
  });
});

describe('the use of a split', () => {
  it('is recorded and audited, as is a label guide that changed after it', async () => {
    const catalog = await aCatalog();
    await ingest(catalog, table('data', 'id,split', 'a,train', 'b,val', 'c,test'));
    await setLabelGuide(catalog, 'guide', { classes: [{ name: 'cat', definition: 'first' }] });
    await recordUse(catalog, 'data', { action: 'fit', what: 'scaler', assets: ['a', 'c'], seed: 0 });
    await recordUse(catalog, 'data', { action: 'select', what: 'threshold', partitions: ['Testing'] });
    await setLabelGuide(catalog, 'guide', { classes: [{ name: 'cat', definition: 'second' }] });

    const warnings = (await auditSplit(catalog, 'data')).findings.filter(({ severity }) => severity === 'warning');

    expect(warnings.map(({ check }) => check)).toEqual(['fitted-on-evaluation', 'test-reuse', 'label-guide']);
    expect(await listUses(catalog, 'data')).toMatchObject([{ assetCount: 2, seed: '0' }, { partitions: ['test'] }]);
  });

  it('lets each fold learn from the others, but not from the one that its run is scored on', async () => {
    const catalog = await aCatalog();
    await ingest(catalog, patients(9));
    await createSplit(catalog, 'cv', { folds: 3 });
    for (const [run, scored] of [
      ['honest', 'fold2'],
      ['careless', 'fold1'],
    ] as const) {
      await recordUse(catalog, 'cv', { action: 'fit', what: run, partitions: ['fold0', 'fold1'], run });
      await recordUse(catalog, 'cv', { action: 'evaluate', what: run, partitions: [scored], run });
    }

    expect(found(await auditSplit(catalog, 'cv'), 'fitted-on-evaluation')).toMatchObject([
      { summary: expect.stringMatching(/^1 fit .*"careless"/), assetCount: 3 },
    ]);
  });

  it('refuses a use of nothing, or of what the split lacks', async () => {
    const catalog = await aCatalog();
    await ingest(catalog, table('data', 'id,split', 'a,train', 'c,test'));
    const use = (more: object) => recordUse(catalog, 'data', { action: 'fit', what: 'x', ...more });

    await expect(use({})).rejects.toMatchObject({ code: 'INVALID_USE' });
    await expect(use({ partitions: ['tset'] })).rejects.toMatchObject({ code: 'UNKNOWN_PARTITION' });
    await expect(use({ assets: ['a', 'z'] })).rejects.toMatchObject({ code: 'UNKNOWN_ASSET' });
    expect(await listUses(catalog, 'data')).toEqual([]);
  });
});

describe('an outside corpus', () => {
  const [same, resaved, edited, apart, trained] = [1, 2, 3, 4, 5].map((seed) => aPhoto(seed, 160, 120));
  const ours = async () =>
    aFolder({
      'test/same.png': await asPng(same!),
      'test/resaved.png': await editing(resaved!).png({ compressionLevel: 9 }).toBuffer(),
      'test/edited.jpg': await editing(edited!).flop().resize(100).jpeg().toBuffer(),
      'test/apart.png': await asPng(apart!),
      'train/trained.png': await asPng(trained!),
    });
  const theirs = async () =>
    aFolder(
      Object.fromEntries(
        await Promise.all(
          [same, resaved, edited, trained].map(async (photo, i) => [`private${i}.png`, await asPng(photo!)]),
        ),
      ),
      'web',
    );
  const overlapsIn = (audit: Audit) =>
    found(audit, 'outside-corpus').map(({ assets }) => assets.map((id) => id.slice('data/test/'.length)));

  it('is compared as a collection', async () => {
    const catalog = await aCatalog();
    await ingest(catalog, await theirs());

    expect(
      overlapsIn(await auditPath(catalog, await ours(), { against: ['web'] }))
        .flat()
        .sort(),
    ).toEqual(['edited.jpg', 'resaved.png', 'same.png']);
    await expect(auditSplit(catalog, 'data', { against: ['wbe'] })).rejects.toMatchObject({ code: 'UNKNOWN_CORPUS' });
  });

  it('is compared by an inventory that names nothing, or by bare checksums', async () => {
    const [elsewhere, catalog] = [await aCatalog(), await aCatalog()];
    await ingest(elsewhere, await theirs());
    await exportInventory(elsewhere, 'web', { out: scratchPath() });
    rmSync(join(elsewhere.dir, 'fingerprints'), { recursive: true });
    const inventory = join((await exportInventory(elsewhere, 'web', { out: scratchPath() })).out, 'inventory.jsonl');
    const checksums = aFile('SHA256SUMS', `${sha256(await asPng(same!)).toUpperCase()}  any.png\r\n`);

    const audit = await auditPath(catalog, await ours(), { inventories: [inventory, checksums] });

    expect(overlapsIn(audit)).toEqual([['resaved.png', 'same.png'], ['edited.jpg'], ['same.png']]);
    expect(readFileSync(inventory, 'utf8')).not.toMatch(/private|\.png/);
    await expect(auditSplit(catalog, 'data', { inventories: [aFile('ids.txt', 'a\nb')] })).rejects.toMatchObject({
      code: 'BAD_INVENTORY',
    });
  });

  it('is recognised by the pixels of a JPEG, whichever side saved them as PNG', async () => {
    const jpegs = await Promise.all([21, 22, 23].map((seed) => asJpeg(aPhoto(seed))));
    const png = (i: number) => sharp(jpegs[i]).png().toBuffer();
    const [elsewhere, catalog] = [await aCatalog(), await aCatalog()];
    await ingest(elsewhere, aFolder({ 'a.jpg': jpegs[0]!, 'b.png': await png(1) }, 'web'));
    const inventory = join((await exportInventory(elsewhere, 'web', { out: scratchPath() })).out, 'inventory.jsonl');
    const data = aFolder({ 'test/a.png': await png(0), 'test/b.jpg': jpegs[1]!, 'train/c.jpg': jpegs[2]! }, 'data');

    expect(overlapsIn(await auditPath(catalog, data, { inventories: [inventory] }))).toEqual([['a.png', 'b.jpg']]);
  });

  it('is recognised by a fingerprint that the first release wrote', async () => {
    const fingerprint =
      'outline1:AMg+Yp7syYEG9dnR4BfvDAkv9v9FDuIN8Q4MacwxZqTaGRt70BfCAPYes0ABJgAOejPikVE85hEeSxO7NPUYVQ==';
    const inventory = aFile('old.jsonl', JSON.stringify({ sha256: sha256(''), contentHash: null, fingerprint }));

    expect(overlapsIn(await auditPath(await aCatalog(), await ours(), { inventories: [inventory] }))).toEqual([
      ['apart.png'],
    ]);
  });
});
