import { appendFileSync, cpSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { openCatalog } from '../../../src/catalog/core/catalog.js';
import { writeRevision } from '../../../src/catalog/core/draft.js';
import { exportSplit } from '../../../src/catalog/export/export-split.js';
import { review } from '../../../src/catalog/grouping/review.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { createSplit, diffExports, freezeSplit, verifyExport, whyPlaced } from '../../../src/catalog/splits/index.js';
import { manifestJsonSchemas } from '../../../src/formats/manifest-schema.js';
import { sha256 } from '../../../src/model/digest.js';
import { edgeId, type SimilarityEdge } from '../../../src/model/edge.js';
import { aCatalog } from '../../support/catalogs.js';
import { delivered } from '../../support/deliveries.js';
import { aPhoto, asPng } from '../../support/pictures.js';
import { aFile, aFolder, scratchPath } from '../../support/scratch.js';
import { aCatalogOf, manifestOf, patients } from '../../support/split-tables.js';

const LINEAGE = [
  ...patients(20, 0, (patient) => ({ site: `s${patient % 3}`, license: 'CC0', consent: 'yes' })),
  { id: 'clip', recording: 'r', session: 'shoot', identity: 'p0', start: 1.5, end: 4 },
  { id: 'crop', derived_from: 'lost', operation: 'crop', identity: 'p1' },
];

const TWO_SIDES = patients(4, 0, (patient) => ({ split: patient < 2 ? 'train' : 'test' }));

async function withEdge(kind: SimilarityEdge['kind'], status: SimilarityEdge['status']) {
  const catalog = await aCatalogOf(TWO_SIDES);
  const id = edgeId({ id: 'p0-0' }, { id: 'p3-0' });
  await writeRevision(catalog, { action: 'test' }, async (draft) => {
    await draft.putEdges([
      { id, a: 0, b: 6, kind, status, score: 0.9, method: 'test', version: '1', evidence: 'alike' },
    ]);
    return {};
  });
  return { catalog, id };
}

describe('the manifest', () => {
  it('has no byte that depends on the order of rows', async () => {
    const exported = [];
    for (const rows of [LINEAGE, LINEAGE.toReversed()]) {
      const catalog = await aCatalogOf(rows);
      await createSplit(catalog, 'main', { balance: ['site'] });
      await freezeSplit(catalog, 'main');
      const { text, dir } = await manifestOf(catalog, 'main');
      exported.push(text + readFileSync(join(dir, 'manifest.header.json'), 'utf8'));
    }
    expect(exported[1]).toBe(exported[0]);
  });

  it('holds provenance, time ranges, licence and consent, sorted by ID', async () => {
    const catalog = await aCatalogOf(LINEAGE);
    await createSplit(catalog, 'main');
    const { lines, header, text } = await manifestOf(catalog, 'main');
    expect(lines.map(({ id }) => id)).toEqual(LINEAGE.map(({ id }) => id).sort());
    expect(Object.keys(lines[0]).slice(0, 6)).toEqual(['id', 'group', 'partition', 'exclusion', 'sha256', 'labels']);
    expect(lines[0].links).toEqual(
      expect.arrayContaining([
        { kind: 'recording', to: 'recording:r', start: 1.5, end: 4 },
        { from: 'recording:r', kind: 'session', to: 'session:shoot' },
      ]),
    );
    expect(lines[1].links).toContainEqual({ kind: 'derived_from', to: 'lost', operation: 'crop' });
    expect(lines[2]).toMatchObject({ license: 'CC0', consent: 'yes', exclusion: null, rule: 'balance' });
    expect(header.manifestSha256).toBe(sha256(text));
  });

  it('gives a partition a checksum that follows its content and labels, not its paths or IDs', async () => {
    const checksums = async (prefix: string, label: string) => {
      const rows = ['train', 'test'].map((split) => ({
        id: `${prefix}${split}`,
        path: `${prefix}/${split}.png`,
        sha256: sha256(split),
        split,
        label: split === 'test' ? label : 'cat',
      }));
      return (await manifestOf(await aCatalogOf(rows), 'data')).header.partitions.map(({ checksum }) => checksum);
    };
    const [train, test] = await checksums('a', 'cat');
    expect(test).toBe(sha256(`["${sha256('test')}",["cat"],null,null]\n`));
    expect(await checksums('b', 'cat')).toEqual([train, test]);
    expect(await checksums('a', 'dog')).toEqual([train, expect.not.stringContaining(test!)]);
  });

  it('writes the bytes of format version 1, on which frozen checksums rest', async () => {
    const facts = { label: 'cat', license: 'CC0', consent: 'yes', captured_at: '2024-01-02', sha256: sha256('a') };
    const rows = [
      { id: 'a', split: 'train', recording: 'r', frame: 3, session: 's', ...facts },
      { id: 'b', split: 'test' },
    ];
    const { text } = await manifestOf(await aCatalogOf(rows), 'data');
    expect(text.split('\n')).toEqual([
      `{"id":"a","group":"gca978112ca1bbdca","partition":"train","exclusion":null,"sha256":"${sha256('a')}","labels":["cat"],"type":"RECORD","collection":"data","capturedAt":"2024-01-02","license":"CC0","consent":"yes","links":[{"kind":"recording","to":"recording:r","frame":3},{"from":"recording:r","kind":"session","to":"session:s"}]}`,
      '{"id":"b","group":"g3e23e8160039594a","partition":"test","exclusion":null,"sha256":null,"labels":[],"type":"RECORD","collection":"data"}',
      '',
    ]);
  });

  it('keeps awkward text as text', async () => {
    const id = 'a "b" \\ é 😀,"file":"x';
    const catalog = await aCatalog();
    const rows = [
      { id, label: '__proto__', identity: id, split: 'train' },
      { id: 'z', label: 'constructor', identity: 'z', split: 'test' },
    ];
    await ingest(catalog, aFile('data.jsonl', rows.map((row) => JSON.stringify(row)).join('\n')));
    const { lines, text, dir } = await manifestOf(catalog, 'data');
    expect(lines[0]).toMatchObject({ id, labels: ['__proto__'], links: [{ to: `identity:${id}` }] });
    expect(text).toBe(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    expect((await verifyExport(dir)).valid).toBe(true);
  });

  it('is described by the published JSON Schemas', () => {
    for (const [name, schema] of Object.entries(manifestJsonSchemas())) {
      expect(JSON.parse(readFileSync(new URL(`../../../schema/manifest/${name}`, import.meta.url), 'utf8'))).toEqual(
        schema,
      );
    }
  });
});

describe('verifyExport', () => {
  const original = scratchPath();
  let frozen: Awaited<ReturnType<typeof freezeSplit>>;
  let testFile: string;
  beforeAll(async () => {
    const files = await Promise.all(
      [1, 2, 3, 4].map(async (seed) => [`cat/${seed}.png`, await asPng(aPhoto(seed, 64, 48))]),
    );
    const catalog = await openCatalog({ dir: scratchPath() });
    await ingest(catalog, aFolder(Object.fromEntries(files)));
    await createSplit(catalog, 'main');
    frozen = await freezeSplit(catalog, 'main');
    await exportSplit(catalog, 'main', { format: 'huggingface', out: original });
    await catalog.close();
    testFile = /"file":"(test\/[^"]+)"/.exec(readFileSync(join(original, 'manifest.jsonl'), 'utf8'))![1]!;
  });
  const aCopy = () => {
    const dir = scratchPath();
    cpSync(original, dir, { recursive: true });
    return dir;
  };
  const edit = (file: string, from: string | RegExp, to: string) =>
    writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));

  it("accepts an export by the checksum that the freeze gave, or by one partition's", async () => {
    expect(await verifyExport(original, { expect: frozen.checksum })).toMatchObject({ valid: true, notes: [] });
    const { valid, notes } = await verifyExport(original, { expect: frozen.split.frozen!.partitions[2]!.checksum });
    expect([valid, notes]).toEqual([true, [expect.stringContaining('partition test')]]);
    expect((await verifyExport(original, { expect: '0'.repeat(64) })).problems).toMatchObject([{ check: 'expected' }]);
  });

  it.each<[string, (dir: string) => void, RegExp]>([
    ['a changed picture', (dir) => appendFileSync(join(dir, testFile), 'x'), /png has been changed/],
    [
      'a moved picture',
      (dir) => renameSync(join(dir, testFile), join(dir, 'train/moved.png')),
      /is missing.*train\/moved.png is not in the manifest/s,
    ],
    [
      'a hidden copy',
      (dir) => cpSync(join(dir, testFile), join(dir, 'train/.a.png')),
      /\.a.png is not in the manifest/,
    ],
    ['a link to test', (dir) => symlinkSync('../test', join(dir, 'train/more')), /more is not in the manifest/],
    [
      'changed labels',
      (dir) => appendFileSync(join(dir, 'test/metadata.jsonl'), '\n'),
      /metadata.jsonl has been changed/,
    ],
    [
      'a changed line',
      (dir) => edit(join(dir, 'manifest.jsonl'), '"partition":"test"', '"partition":"train"'),
      /manifest.jsonl has been changed.*partition test/s,
    ],
    ['a cut line', (dir) => edit(join(dir, 'manifest.jsonl'), /}\n$/, ''), /line 4 is damaged/],
    [
      'a changed claim',
      (dir) => edit(join(dir, 'manifest.header.json'), '"identity"', '"site"'),
      /header.json has been changed.*split's checksum/s,
    ],
    ['a lost header', (dir) => rmSync(join(dir, 'manifest.header.json')), /There is no .*header/],
    ['a lost list of files', (dir) => rmSync(join(dir, 'manifest.files.jsonl')), /There is no .*files/],
  ])('notices %s', async (_, damage, message) => {
    const dir = aCopy();
    damage(dir);
    const { valid, problems } = await verifyExport(dir);
    expect([valid, problems.map((problem) => problem.message).join('\n')]).toEqual([
      false,
      expect.stringMatching(message),
    ]);
  });

  it('fails or refuses any damage to a manifest, and ingest reads it or says what is wrong', async () => {
    const dir = aCopy();
    const files = fc.constantFrom('manifest.jsonl', 'manifest.header.json', 'manifest.files.jsonl');
    const values = fc.constantFrom('null', '-1', '1e999', '""', '"../x"', '"__proto__"', '[]', '[null]', '{}', 'true');
    const splice = fc.tuple(fc.nat(), fc.nat(40), fc.string({ maxLength: 4 })).map(
      ([at, cut, put]) =>
        (text: string) =>
          text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut),
    );
    // Most splices only break the JSON. This keeps it whole, and gives one field a value of another kind.
    const retype = fc.tuple(fc.nat(), values).map(([nth, value]) => (text: string) => {
      const found = [...text.matchAll(/(?<=": ?)("[^"]*"|[\w.]+|\[[^[\]{]*\])/g)];
      const { index, 0: old } = found[nth % found.length]!;
      return text.slice(0, index) + value + text.slice(index + old.length);
    });
    const refusal = (error) => expect(error.stack).toMatch(/^UserError/);

    const property = fc.asyncProperty(files, fc.oneof(splice, retype), async (name, damage) => {
      const text = readFileSync(join(original, name), 'utf8');
      fc.pre(damage(text).replace(/\s/g, '') !== text.replace(/\s/g, ''));
      writeFileSync(join(dir, name), damage(text));
      await verifyExport(dir).then(({ valid }) => expect(valid).toBe(false), refusal);
      await delivered(dir).catch(refusal);
      writeFileSync(join(dir, name), text);
    });
    await fc.assert(property, { seed: 1, numRuns: 200, endOnFailure: true });
  });

  it("forgives a trainer's cache, and line ends that a checkout changed", async () => {
    const dir = aCopy();
    writeFileSync(join(dir, 'train/labels.cache'), '');
    edit(join(dir, 'manifest.jsonl'), /\n/g, '\r\n');
    expect(await verifyExport(dir, { expect: frozen.checksum })).toMatchObject({
      valid: true,
      notes: [expect.stringContaining('labels.cache')],
    });
  });

  it('refuses a newer format, and a folder that is no export', async () => {
    const dir = aCopy();
    edit(join(dir, 'manifest.header.json'), '"formatVersion": 1', '"formatVersion": 2');
    await expect(verifyExport(dir)).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
    await expect(diffExports(original, dir)).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
    await expect(verifyExport(aFolder())).rejects.toMatchObject({ code: 'NO_MANIFEST' });
  });

  it('lets diff see changed annotations', async () => {
    const dir = aCopy();
    edit(join(dir, 'manifest.jsonl'), '"type"', '"annotationHash":"boxes","type"');
    expect(await diffExports(original, dir)).toMatchObject({ reannotated: [{ id: 'data/cat/1.png' }], unchanged: 3 });
  });

  it.each([
    ['an identity', [{ id: 'x', identity: 'p0', split: 'test' }]],
    ['an asset', [{ ...TWO_SIDES[0]!, split: 'test' }]],
    ['bytes that were never scanned', ['train', 'test'].map((split) => ({ id: split, split, sha256: sha256('same') }))],
  ])('fails a faithful export of a split that shares %s', async (_, rows) => {
    const { dir } = await manifestOf(await aCatalogOf([...TWO_SIDES, ...rows]), 'data');
    expect((await verifyExport(dir)).problems).toMatchObject([{ check: 'crossing' }]);
  });

  it('fails a confirmed containment across the boundary', async () => {
    const { dir } = await manifestOf((await withEdge('CONTAINS', 'CONFIRMED')).catalog, 'data');
    expect((await verifyExport(dir)).problems).toEqual([
      { check: 'crossing', message: expect.stringContaining('one contains the other') },
    ]);
  });

  it('passes identical blank pictures on both sides, which join nothing', async () => {
    const blank = await asPng({ width: 32, height: 32, channels: 3, data: Buffer.alloc(32 * 32 * 3) });
    const catalog = await aCatalog();
    await ingest(catalog, aFolder({ 'train/a.png': blank, 'test/b.png': blank }));
    await createSplit(catalog, 'main', { from: 'data' });
    expect((await verifyExport((await manifestOf(catalog, 'main')).dir)).valid).toBe(true);
  });
});

describe('whyPlaced', () => {
  it('shows the pending edge that left an asset out, and who reviewed it, then or since', async () => {
    const { catalog, id } = await withEdge('COPY', 'PENDING');
    await createSplit(catalog, 'before', { from: 'data' });
    await review(catalog, [{ subject: id, verdict: 'reject', reason: 'another mole' }], { reviewer: 'tester' });
    await createSplit(catalog, 'after', { from: 'data' });

    expect(await whyPlaced(catalog, 'p0-0', 'before')).toMatchObject({
      reasons: [{ code: 'pending_copy', steps: [{ edge: { id, status: 'PENDING' } }] }],
      reviews: [],
      changes: [{ kind: 'review', sentence: expect.stringContaining('tester') }],
    });
    expect(await whyPlaced(catalog, 'p0-0', 'after')).toMatchObject({
      reasons: [{ code: 'kept' }, { code: 'imported' }],
      reviews: [{ review: { reviewer: 'tester', reason: 'another mole' } }],
    });
  });
});
